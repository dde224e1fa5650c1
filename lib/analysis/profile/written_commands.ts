/** The commands that a guide or a CI file spells out. */
import { folderOf, joinPath } from "../../base/paths.ts";
import { blocksOf } from "./document.ts";
import type { DeclaredCommand, TaskGoal } from "../../manifests/manifest.ts";

export interface ProjectCommand extends DeclaredCommand {
  /** The file that gives or implies it. */
  readonly path: string;
  /** Where to run it. */
  readonly folder: string;
}

const RUNNER = String.raw`(?:(?:uv|poetry|pdm|pipenv) run |python3? -m |bundle exec |npx |bunx )?`;
const BUILDER = String
  .raw`(?:make|just|cargo|go|dotnet|mvn|\./mvnw|gradle|\./gradlew|bazel|mix|swift|zig|sbt|rake|deno(?: task)?|(?:npm|pnpm|yarn|bun)(?: run)?)`;
const OPTIONS = String.raw`(?: (?:clean|-\S+))*`;
const DJANGO = String.raw`(?:python3? |\./)manage\.py`;
const RAILS = String.raw`(?:bin/)?rails`;
const script = (names: string) => String.raw`(?:(?:ba)?sh |\./)(?:[\w.-]+/)*(?:${names})\.sh`;
const anyOf = (...forms: string[]) => new RegExp(`^${RUNNER}(?:${forms.join("|")})( |$)`);
const GOALS: readonly (readonly [TaskGoal, RegExp])[] = [
  [
    "test",
    anyOf(
      `${BUILDER}${OPTIONS} (?:test|verify)`,
      "pytest|tox|nox|rspec|ctest|playwright test",
      `(?:${DJANGO}|${RAILS}|php artisan) test`,
      script("(?:run[-_]?)?tests?"),
    ),
  ],
  ["build", anyOf("make$", `${BUILDER}${OPTIONS} (?:build|package|assemble)`, script("build"))],
  [
    "run",
    anyOf(
      `${DJANGO} runserver|${RAILS} s(?:erver)?|php artisan serve|bin/dev`,
      `${BUILDER} (?:spring-boot:run|bootRun|quarkus:dev|phx\\.server)|dotnet run`,
      "fastapi dev|flask run|uvicorn",
      "docker[ -]compose (?:up|watch)(?: -\\S+)*$",
    ),
  ],
];
/** tox and nox run more than tests, and a debugger waits for a person. */
const OTHER_SESSION = /\b[tn]ox -[es] ?(?:docs?|lint|style|format|typ|mypy|release|build)| --pdb\b/;
/** A prompt, a list mark or the key of a CI step. */
const LEAD = /^\s*(?:- )?(?:(?:run|script|command): +|[$%>] +)?/;
const LONGEST_COMMAND = 80;
const NAMED_FOLDER =
  /\b(?:from|in|inside) (?:the )?(?:`([\w./-]+)`|(?:project|repo(?:sitory)?)(?:'s)? root|root\b)/gi;

export const withoutRunner = (command: string) => command.replace(new RegExp(`^${RUNNER}`), "");

const bare = (written: string) => written.replace(LEAD, "").replace(/\s#.*/, "").trim();

/** One with a variable cannot be copied, and has none. */
function goalOf(command: string): TaskGoal | undefined {
  if (command.length > LONGEST_COMMAND || /[$`<\\]|[,:]$|[a-z]\.$/.test(command)) return undefined;
  return OTHER_SESSION.test(command) ? undefined : GOALS.find(([, pattern]) => pattern.test(command))?.[0];
}

/** The plainest command for each goal and folder. */
function plainest(commands: readonly ProjectCommand[]): ProjectCommand[] {
  return [...Map.groupBy(commands, ({ goal, folder }) => `${goal} ${folder}`).values()].map((group) =>
    group.reduce((best, each) =>
      each.command.length < best.command.length && each.goal !== "run" ? each : best
    )
  );
}

export function pipelineCommands(path: string, text: string): ProjectCommand[] {
  return plainest(
    text.split("\n").map(bare).flatMap((command, i) => {
      const goal = goalOf(command);
      return goal && goal !== "run" ? [{ goal, command, path, line: i + 1, folder: "" }] : [];
    }),
  );
}

/**
 * Those in a guide's code blocks. Each runs in `home`, unless a `cd` or the words before it in its section
 * name another folder.
 */
export function guideCommands(
  path: string,
  text: string,
  home: string,
  isFolder: (path: string) => boolean,
  packages: ReadonlySet<string>,
): ProjectCommand[] {
  const found: ProjectCommand[] = [];
  const resolve = (from: string, name: string) =>
    [
      joinPath(from, name),
      joinPath(name),
      joinPath(folderOf(path), name),
      joinPath(name.replace(/^[^/]+/, ".")),
    ]
      .find((each) => each !== undefined && isFolder(each) && (each !== "" || name.startsWith(".")));
  let folder: string | undefined = home;
  for (const block of blocksOf(path, text)) {
    if (block.kind === "heading") folder = home;
    if (block.kind !== "code") {
      for (const [, name] of block.text.matchAll(NAMED_FOLDER)) {
        folder = name ? resolve(home, name) ?? folder : "";
      }
      continue;
    }
    const before: string | undefined = folder;
    let hasCloned = false;
    block.text.split("\n").forEach((written, i) => {
      const [, target, command] = /^(?:cd +"?([^\s"&;]+)"? *(?:&&|;|$) *)?(.*)/.exec(bare(written))!;
      const outer = folder;
      // A folder that the repository lacks is the clone itself, or one that the steps made.
      if (target) {
        folder = hasCloned && !target.replace(/\/$/, "").includes("/") ? "" : resolve(folder ?? home, target);
      }
      hasCloned = /^(git|gh repo) clone /.test(command) || (hasCloned && !target);
      const goal = goalOf(command);
      if (goal && folder !== undefined) found.push({ goal, command, path, line: block.line + i, folder });
      if (command !== "" && !packages.has(folder ?? ".")) folder = outer;
    });
    // A reader is taken to stay in a package, and to come back from any other folder.
    if (!packages.has(folder ?? ".")) folder = before;
  }
  return plainest(found);
}
