/**
 * `deno run -A bench/speed/scale.ts CLONE...`: maps 10,000 and 100,000 files, drawn from the clones, with 30,000 and
 * 300,000 generated commits. With no clone, it times the bad shapes instead.
 */
import { dirname, join } from "node:path";
import { languageOf } from "../../lib/languages/mod.ts";
import { stage } from "../../scripts/build.ts";
import { git, temporaryFolder } from "../support/checkout.ts";
import { listAndStat } from "../support/floors.ts";
import { median, printTable, showMs, timed } from "../support/measure.ts";
import { sample } from "../support/random.ts";
import { startServer, untilIdle } from "../support/server.ts";

type Tree = Map<string, string>;

/** Larger files would make the run long without making it more telling. */
const LARGEST_FILE = 6000;
const FILES_PER_COPY = 5000;
const RUNS = 5;
const COMMITS_PER_FILE = 3;

/** Copies of one sample of real files. A last line makes each copy's content new to the cache. */
function copiesOf(clones: readonly string[], files: number): Tree {
  const real = clones.flatMap((clone, i) =>
    listAndStat(clone).filter(({ path, size }) =>
      size <= LARGEST_FILE && /^(java|go|typescript|c|rust|csharp)$/.test(languageOf(path)?.id ?? "")
    )
      .map(({ path }) => ({ path, name: `repo${i}${path.slice(clone.length)}` }))
  );
  const chosen = sample(real, FILES_PER_COPY, ({ name }) => name).map((
    { path, name },
  ) => [name, Deno.readTextFileSync(path)]);
  return new Map(Array.from({ length: files }, (_, i) => {
    const [copy, [name, text]] = [Math.floor(i / chosen.length), chosen[i % chosen.length]];
    return [`copy${copy}/${name}`, `${text}\n// copy ${copy}\n`];
  }));
}

/** One commit that adds every file, `commits` that each touch one to three, and one that touches them all. */
async function build(root: string, tree: Tree, commits: number): Promise<void> {
  const paths = [...tree.keys()].sort();
  Deno.mkdirSync(root);
  git(root, "init", "-q", "-b", "main");
  const importer = new Deno.Command("git", { args: ["fast-import", "--quiet"], cwd: root, stdin: "piped" })
    .spawn();
  const input = importer.stdin.getWriter();
  const data = (text: string) => `data ${new TextEncoder().encode(text).length}\n${text}\n`;
  let pending = Array.from({ length: 97 }, (_, i) => `blob\nmark :${i + 1}\n${data(`version ${i}`)}`).join(
    "",
  );
  for (let n = 0; n <= commits + 1; n++) {
    const first = Math.floor(paths.length * (n * 0.618034 % 1) ** 2);
    const touched = n === 0 || n > commits ? paths : paths.slice(first, first + 1 + n % 3);
    const subject = `${n % 4 === 0 ? "Fix" : "Improve"} ${touched[0].split("/").at(-1)} case ${n % 1000}`;
    pending += `commit refs/heads/main\ncommitter Author ${n % 200} <a${n % 200}@example.com> ${
      1_400_000_000 + n * 1000
    } +0000\n${data(subject)}`;
    pending += touched.map((path) => `M 100644 :${1 + n % 97} ${path}\n`).join("");
    if (pending.length < 1e6 && n <= commits) continue;
    await input.write(new TextEncoder().encode(pending));
    pending = "";
  }
  await input.close();
  if (!(await importer.status).success) throw new Error("git fast-import failed");
  git(root, "read-tree", "HEAD");
  for (const folder of new Set(paths.map(dirname))) Deno.mkdirSync(join(root, folder), { recursive: true });
  for (const [path, text] of tree) Deno.writeTextFileSync(join(root, path), text);
}

function generated(count: number, pathOf: (i: number) => string, textOf: (i: number) => string): Tree {
  return new Map(Array.from({ length: count }, (_, i) => [pathOf(i), textOf(i)]));
}

const clones = Deno.args.map((clone) => Deno.realPathSync(clone));
const cases: [label: string, tree: () => Tree, commits: number][] = clones.length > 0
  ? [10_000, 100_000].map((
    files,
  ) => [
    `${files} files, ${files * COMMITS_PER_FILE} commits`,
    () => copiesOf(clones, files),
    files * COMMITS_PER_FILE,
  ])
  : [
    [
      "One name defined in 5,000 files",
      () =>
        generated(
          5000,
          (i) => `p${i % 50}/m${i}.py`,
          (i) => `def handle_request(x):\n    return x.handle_request(${i})\n`,
        ),
      0,
    ],
    [
      "50,000 files in one folder and package",
      () =>
        generated(
          50_000,
          (i) => `p/C${i}.java`,
          (i) => `package p;\nclass C${i} { C${i >> 1} runStep() { return null; } }\n`,
        ),
      0,
    ],
    [
      "A 200,000-line source file",
      () =>
        generated(
          1,
          () => "big.c",
          () =>
            Array.from(
              { length: 50_000 },
              (_, i) => `int step_${i}(int x)\n{\n  return step_${i >> 1}(x);\n}\n`,
            ).join(""),
        ),
      0,
    ],
  ];

using built = temporaryFolder();
await stage(built.path);
printTable([
  "Repository",
  "First map",
  "Next map",
  "Next map with a task",
  "Filling in syntax",
  "Peak memory",
], []);
for (const [label, tree, commits] of cases) {
  using scratch = temporaryFolder();
  const root = join(scratch.path, "repo");
  await build(root, tree(), commits);
  await using server = await startServer(join(built.path, "main.js"), root, join(scratch.path, "cache"));
  const map = (task?: string) => timed(() => server.call("get_repo_map", { task }));
  const first = await timed(() =>
    Promise.all([server.call("refresh_cache"), server.call("get_history", { section: "timeline" })])
  ) + await map();
  await map("handle a request step");
  const next = [], withTask = [];
  for (let run = 0; run < RUNS; run++) {
    next.push(await map());
    withTask.push(await map(`run step ${run}`));
  }
  const times = [
    first,
    median(next),
    median(withTask),
    await timed(() =>
      untilIdle(server)
    ),
  ];
  console.log(
    `| ${[label, ...times.map(showMs), `${Math.round(server.peakMemory() ?? NaN)} MB`].join(" | ")} |`,
  );
}
