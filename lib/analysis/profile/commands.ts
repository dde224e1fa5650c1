/** How to build, test and run a project. The commands are quoted or customary, and none has been run. */
import { folderOf } from "../../base/paths.ts";
import { type DeclaredCommand, type Manifest, TASK_GOALS, type TaskGoal } from "./manifests/manifest.ts";
import { depthOf } from "./places.ts";

export interface ProjectCommand extends DeclaredCommand {
  /** The file that gives or implies it. */
  readonly path: string;
  /** Where to run it. */
  readonly folder: string;
}

const RUNNER = String.raw`(?:(?:uv|poetry|pdm|pipenv) run |python3? -m |bundle exec |npx )?`;
const BUILDER = String
  .raw`(?:make|just|cargo|go|dotnet|mvn|\./mvnw|gradle|\./gradlew|bazel|mix|swift|zig|sbt|rake|deno(?: task)?|(?:npm|pnpm|yarn|bun)(?: run)?)`;
const OPTIONS = String.raw`(?: (?:clean|-\S+))*`;
const WRITTEN_COMMANDS: readonly (readonly [TaskGoal, RegExp])[] = [
  [
    "test",
    new RegExp(
      String.raw`^${RUNNER}(?:${BUILDER}${OPTIONS} (?:test|verify)|pytest|tox|nox|rspec|ctest)( |$)`,
    ),
  ],
  ["build", new RegExp(String.raw`^(?:make$|${BUILDER}${OPTIONS} (?:build|package|assemble)( |$))`)],
];
/** tox and nox run more than tests, and a debugger waits for a person. */
const OTHER_SESSION = /\b[tn]ox -[es] ?(?:docs?|lint|style|format|typ|mypy|release|build)| --pdb\b/;
/** A prompt, a list mark or the key of a CI step. */
const LEAD = /^\s*(?:- )?(?:(?:run|script|command): +|[$%>] +)?/;
const LONGEST_COMMAND = 80;
const MOST_PER_GOAL = 3;

/** Commands that a document or a CI file spells out. One with a variable cannot be copied, and is passed over. */
function writtenCommands(path: string, text: string): ProjectCommand[] {
  const found = new Map<TaskGoal, ProjectCommand>();
  text.split("\n").forEach((written, i) => {
    const command = written.replace(LEAD, "").replace(/\s#.*/, "").trim();
    if (command.length > LONGEST_COMMAND || /[$`<\\]|[,:]$|[a-z]\.$/.test(command)) return;
    if (OTHER_SESSION.test(command)) return;
    const goal = WRITTEN_COMMANDS.find(([, pattern]) => pattern.test(command))?.[0];
    if (goal && command.length < (found.get(goal)?.command.length ?? Infinity)) {
      found.set(goal, { goal, command, path, line: i + 1, folder: "" });
    }
  });
  return [...found.values()];
}

/** `guides` and `pipelines` are paths with their texts. What people wrote down comes before what a tool implies. */
export function findCommands(
  manifests: readonly Manifest[],
  guides: readonly (readonly [string, string])[],
  pipelines: readonly (readonly [string, string])[],
): ProjectCommand[] {
  const withTasks = manifests.filter(({ tasks }) => tasks?.length);
  const declared = withTasks.filter(({ path }) => depthOf(path) === depthOf(withTasks[0].path))
    .flatMap(({ path, tasks = [] }) => tasks.map((task) => ({ ...task, path, folder: folderOf(path) })));
  const [documented, automated] = [guides, pipelines].map((texts) =>
    texts.flatMap(([path, text]) => writtenCommands(path, text))
  );
  return TASK_GOALS.flatMap((goal) => {
    const ofGoal = (commands: readonly ProjectCommand[]) => commands.filter((each) => each.goal === goal);
    const known = [
      ...ofGoal(declared).filter(({ line }) => line !== undefined),
      ...ofGoal(documented),
      ...ofGoal(declared).filter(({ line }) => line === undefined),
    ];
    // A CI step may depend on the steps and the folder around it, so it is the last resort.
    const atRoot = known.filter(({ folder }) => folder === "");
    const commands = [atRoot, known, ofGoal(automated).slice(0, 1)].find((each) => each.length > 0) ?? [];
    const isSame = (a: ProjectCommand, b: ProjectCommand) =>
      a.folder === b.folder && `${a.command} `.startsWith(`${b.command} `);
    return commands.filter((each, i) =>
      !commands.slice(0, i).some((earlier) => isSame(earlier, each) || isSame(each, earlier))
    )
      .slice(0, MOST_PER_GOAL);
  });
}
