import type { CommitFilter } from "../../analysis/ask/commit_filter.ts";
import type { Report } from "../../render/report.ts";
import type { View } from "../../render/view.ts";
import type { ToolContext } from "../frame/context.ts";
import type { ProfiledRepository } from "../profile/open_profile.ts";
import type { Subject } from "./subject.ts";

export interface Asked extends ProfiledRepository {
  readonly question: string;
  /** The file, folder or symbol that it is about. Absent for a question about the whole. */
  readonly subject?: Subject;
  /** What it is about, where no file or definition has that name. */
  readonly topic?: string;
  readonly filter?: CommitFilter;
  /** True when the reply already says that nothing has the name. */
  readonly isMissTold?: boolean;
  readonly context: ToolContext;
}

/** Answers one kind of question. */
export interface Handler {
  readonly title: string;
  /**
   * "named": a name in the question is its subject, and must exist.
   * "scope": a name may narrow the answer, and other words are passed over.
   */
  readonly subject?: "named" | "scope";
  /** Whether it can do without a subject, given the topic. */
  readonly takesTopic?: boolean;
  /** Undefined when it has nothing to say, and a search should answer. */
  answer(asked: Asked): Body | undefined | Promise<Body | undefined>;
}

/** A report, or the means to draw one that depends on the budget. Without a title it gets the handler's. */
export type Body = Report | ((view: View) => Report);

/** The paths of the subject, or of the whole repository. */
export function pathsInScope({ state: { files }, subject }: Asked): string[] {
  return subject ? subject.files.map((file) => files[file].path) : files.map(({ path }) => path);
}
