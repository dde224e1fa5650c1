import { RepoloreError } from "../../base/errors.ts";
import { GONE, type LeftOut, Project } from "../project.ts";
import { type Answers, type Asker, read, TEXT } from "./asker.ts";

const TICKED = {
  place: TEXT,
  paths: { type: "list", required: true },
  skipGone: { type: "boolean" },
} as const;

export function packAnswers({ session, options }: Asker): Answers<"project" | "tokens" | "pack"> {
  /** The project last chosen for packing, which keeps its files' token counts. */
  let chosen: { place: string; project: Project } | undefined;
  async function choose(place: string): Promise<Project> {
    const project = await Project.open(place || session.options.repo!, session, options);
    chosen = { place, project };
    return project;
  }

  async function withTicked<R extends { leftOut: readonly LeftOut[] }>(
    given: Readonly<Record<string, unknown>>,
    work: (project: Project, paths: readonly string[]) => Promise<R | undefined>,
  ): Promise<R> {
    const { place, paths, skipGone } = read(TICKED, given);
    const project = chosen?.place === place ? chosen.project : await choose(place);
    const result = await work(project, paths);
    if (result === undefined) throw new RepoloreError("cancelled", "The count was cancelled.");
    const gone = result.leftOut.find(({ why }) => why === GONE);
    if (skipGone || !gone) return result;
    throw new RepoloreError("not_found", `${gone.path} is not in ${project.label}. Open the project again.`);
  }

  return {
    async project(given) {
      const { label, paths, isLocal } = await choose(read({ place: TEXT }, given).place);
      return { label, paths, isLocal };
    },
    tokens: (given, waiting) =>
      withTicked(given, (project, paths) => project.weigh(paths, () => !waiting?.aborted)),
    pack: (given) => withTicked(given, (project, paths) => project.pack(paths)),
  };
}
