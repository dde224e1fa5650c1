import type { Report } from "../../render/report.ts";
import type { AnswerView } from "../../render/view.ts";
import type { ToolContext } from "../frame/context.ts";
import type { ProfiledRepository } from "../profile/open_profile.ts";
import type { Subject } from "./subject.ts";

export interface Asked extends ProfiledRepository {
  readonly question: string;
  /** The file, folder or symbol that it is about. Absent for a question about the whole. */
  readonly subject?: Subject;
  readonly context: ToolContext;
}

/** Answers one kind of question. */
export interface Handler<D = unknown> {
  readonly title: string;
  /**
   * "named": a name in the question is its subject, and must exist.
   * "scope": a name may narrow the answer, and other words are passed over.
   */
  readonly subject?: "named" | "scope";
  gather(asked: Asked): D | Promise<D>;
  /** A report without a title gets the handler's. */
  render(data: D, view: AnswerView): Report;
}

export function defineHandler<D>(handler: Handler<D>): Handler<D> {
  return handler;
}

/** The paths of the subject, or of the whole repository. */
export function pathsInScope({ state: { files }, subject }: Asked): string[] {
  return subject ? subject.files.map((file) => files[file].path) : files.map(({ path }) => path);
}
