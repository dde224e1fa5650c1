/** How to build, test and run a project. The commands are quoted or customary, and none has been run. */
import { folderOf, isWithin } from "../../base/paths.ts";
import { type Manifest, TASK_GOALS } from "../../manifests/manifest.ts";
import { type ProjectCommand, withoutRunner } from "./written_commands.ts";

const MOST_PER_GOAL = 2;
/** Their tools build and test every member from the top. */
const BUILT_AS_ONE: readonly string[] = ["Cargo", "Maven", "Gradle", ".NET", "CMake", "Make", "sbt"];

/** A member's manifest, without what the one above it does for it. */
function declaredCommands(manifests: readonly Manifest[]): ProjectCommand[] {
  const withTasks = manifests.filter(({ tasks }) => tasks?.length);
  return withTasks.flatMap(({ path, ecosystem, tasks = [] }) => {
    const folder = folderOf(path);
    const above = manifests.filter((each) =>
      each.ecosystem === ecosystem && folderOf(each.path) !== folder && isWithin(folder, folderOf(each.path))
    );
    if (BUILT_AS_ONE.includes(ecosystem) && above.some(({ tasks }) => tasks !== undefined)) return [];
    const isInstalledAbove = above.some(({ members }) => members?.length);
    return tasks.filter(({ goal }) => goal !== "install" || !isInstalledAbove)
      .map((task) => ({ ...task, path, folder }));
  });
}

/** Two ways to write one command, or a script and what it runs. */
function isSame(a: ProjectCommand, b: ProjectCommand): boolean {
  const core = ({ command }: ProjectCommand) =>
    withoutRunner(command).replace(/^(python3? |\.\/)/, "").replace(/^(pnpm|yarn|bun) /, "npm ").replace(
      / run | -\S+/g,
      " ",
    ).trim();
  const covers = (one: ProjectCommand, other: ProjectCommand) =>
    `${core(one)} `.startsWith(`${core(other)} `) || one.runs?.endsWith(other.command);
  return Boolean(covers(a, b) || covers(b, a));
}

/**
 * The root's commands, then each member's, the largest member first. For one goal, what people wrote down
 * comes before what a tool implies.
 */
export function findCommands(
  manifests: readonly Manifest[],
  documented: readonly ProjectCommand[],
  automated: readonly ProjectCommand[],
  sizeOf: (folder: string) => number,
): ProjectCommand[] {
  const { named = [], implied = [] } = Object.groupBy(
    declaredCommands(manifests),
    ({ line }) => line === undefined ? "implied" : "named",
  );
  // A framework's README shows how its users run their own programs.
  const ownNames = new Set(manifests.map(({ name }) => name?.toLowerCase()));
  const written = documented.filter(({ goal, command }) =>
    goal !== "run" || !ownNames.has(withoutRunner(command).split(" ")[0])
  );
  const known = [...named, ...written, ...implied];
  // A CI step may depend on the steps and the folder around it, so it is the last resort.
  const lastResort = TASK_GOALS.flatMap((goal) =>
    known.some((each) => each.goal === goal) ? [] : automated.find((each) => each.goal === goal) ?? []
  );
  return [...Map.groupBy([...known, ...lastResort], ({ folder }) => folder)]
    .map(([folder, commands]) => ({
      commands,
      size: folder === "" ? Number.MAX_SAFE_INTEGER : sizeOf(folder),
    }))
    .sort((a, b) => b.size - a.size)
    .flatMap(({ commands }) =>
      TASK_GOALS.flatMap((goal) =>
        commands.filter((each) => each.goal === goal)
          .filter((each, i, all) => !all.slice(0, i).some((earlier) => isSame(earlier, each)))
          .slice(0, commands[0].folder === "" || goal === "test" ? MOST_PER_GOAL : 1)
      )
    );
}
