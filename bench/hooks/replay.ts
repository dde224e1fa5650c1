/**
 * `deno run -A bench/hooks/replay.ts CLONE…`: how often hooks speak, and how often rightly.
 * Each of the newest commits is made again on its parent, a file at a time, with its subject as the prompt.
 */
import { basename, join } from "node:path";
import type { Hint } from "../../lib/render/hints.ts";
import { ToolContext } from "../../lib/tools/frame/context.ts";
import { hintsFor, type Moment } from "../../lib/tools/hints/hints.ts";
import { checkOut, git, moveTo, temporaryFolder } from "../support/checkout.ts";
import { openTools } from "../support/in_process.ts";
import { printTable } from "../support/measure.ts";
import { SMALL_TALK } from "./small_talk.ts";

const COMMITS = 100;
const MOST_FILES = 12;

/** The oldest first. */
function commitsOf(clone: string) {
  return git(clone, "log", "--no-merges", "--no-renames", "--name-status", "--format=%x00%H %s", "-1000")
    .split("\0").slice(1).map((record) => {
      const [head, ...lines] = record.split("\n").filter(Boolean), [hash, ...subject] = head.split(" ");
      const files = lines.map((line) => ({ isDeleted: line[0] === "D", path: line.slice(2) }));
      return { hash, subject: subject.join(" "), files };
    })
    .filter(({ files }) => files.length > 0 && files.length <= MOST_FILES).slice(0, COMMITS).reverse();
}

class Score {
  spoke = 0;
  right = 0;

  add(isRight: boolean, what: string): void {
    this.spoke++;
    this.right += +isRight;
    if (!isRight) console.error(what);
  }

  toString(): string {
    return `${this.right} of ${this.spoke}`;
  }
}

const rows: (string | number)[][] = [];
for (const clone of Deno.args) {
  using scratch = temporaryFolder();
  const commits = commitsOf(clone), root = checkOut(clone, `${commits[0].hash}^`, join(scratch.path, "repo"));
  await using tools = openTools(root, join(scratch.path, "cache"));
  const ask = (moment: Moment) => hintsFor(moment, new ToolContext(tools.session, {}));
  const scores = { code: new Score(), broken: new Score() };
  let edits = 0, editsSpokenOf = 0;
  for (const { hash, subject, files } of commits) {
    moveTo(root, `${hash}^`);
    git(root, "clean", "-fdq");
    const told = new Set<string>();
    const judge = (hints: readonly Hint[]) =>
      hints.filter(({ key }) => !told.has(key) && told.add(key)).map(({ key, text, paths = [] }) =>
        scores[key.split(" ")[0] as keyof typeof scores]?.add(
          paths.some((named) => files.some(({ path }) => path === named)),
          `${hash.slice(0, 8)} ${subject}: ${text.split("\n", 2).at(-1)}`,
        )
      );
    judge(await ask({ kind: "prompt", prompt: subject }));
    for (const { path, isDeleted } of files) {
      git(root, ...isDeleted ? ["rm", "-q"] : ["checkout", hash], "--", path);
      edits++;
      editsSpokenOf += +(judge(await ask({ kind: "edit", files: [join(root, path)] })).length > 0);
    }
  }
  const silent: string[] = [];
  for (const [name, list] of Object.entries(SMALL_TALK)) {
    const score = new Score();
    for (const prompt of list.split(/[|\n]/)) {
      score.add((await ask({ kind: "prompt", prompt })).length === 0, `${name}: spoke on "${prompt}"`);
    }
    silent.push(`${score}`);
  }
  const { code, broken } = scores;
  rows.push([
    basename(clone),
    ...silent,
    `${code}`,
    `${editsSpokenOf} of ${edits}`,
    `${broken}`,
  ]);
}
printTable(
  [
    "Repository",
    "Silent, design",
    "Silent, measure",
    "Right code",
    "Edits spoken of",
    "Right callers",
  ],
  rows,
);
