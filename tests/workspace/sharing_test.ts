import assert from "node:assert/strict";
import { join } from "node:path";
import { cacheFolder } from "../../lib/cache/location.ts";
import { DATABASE_NAME } from "../../lib/cache/open_store.ts";
import { callTool } from "../../lib/tools/frame/call.ts";
import { Session } from "../../lib/tools/frame/session.ts";
import { TOOLS } from "../../lib/tools/registry.ts";
import { Workspaces } from "../../lib/workspace/workspaces.ts";
import { Scratch } from "../support/scratch.ts";

const step = (n: number, body = "") =>
  `import { step${n + 1} } from "./step${n + 1}.ts";\nexport function step${n}() { ${body}return step${
    n + 1
  }(); }\n`;
const FILES = Object.fromEntries(Array.from({ length: 12 }, (_, n) => [`step${n}.ts`, step(n)]));

/** What a new process on `cache` parses in `root`, and all that it then knows. */
async function visit(root: string, cache: Scratch, full = false) {
  const workspaces = new Workspaces(cache.root);
  try {
    const session = new Session(workspaces, TOOLS, { repo: root }), workspace = await session.open();
    const { parsed, state } = await workspace.refresh({ full }), history = await workspace.history();
    const tool = TOOLS.find(({ name }) => name === "get_history")!;
    const known = {
      files: state.files.map(({ path, role, parsed }) => [path, role, [...parsed.words]]),
      links: state.graph.links,
      commits: history.commits.map((commit) => [commit.hash, commit.subject, history.filesOf(commit)]),
      authors: (await callTool(tool, { section: "authors" }, session)).text,
      problems: [...history.problems, ...workspace.cacheProblems],
    };
    return { parsed: [...parsed].sort(), known };
  } finally {
    await workspaces.close();
  }
}

async function assertParses(root: string, cache: Scratch, expected: string[]) {
  using empty = new Scratch();
  const { parsed, known } = await visit(root, cache);
  assert.deepEqual(parsed, expected);
  assert.deepEqual(known, (await visit(root, empty)).known);
}

/** A branch `side`, with an edit, a new file and a deleted one. `main` moves on too. */
function forkedRepository() {
  const repo = Scratch.repo(FILES);
  repo.commit("Second", { "step1.ts": step(1, "1; ") });
  repo.git("checkout", "-q", "-b", "side");
  repo.git("rm", "-q", "step7.ts");
  repo.commit("Side", { "step3.ts": step(3, "step9(); "), "extra.ts": "export function step7() {}\n" });
  repo.git("checkout", "-q", "main");
  repo.commit("Main", { "step5.ts": step(5, "2; ") });
  return repo;
}
const DIFFERENT = ["extra.ts", "step3.ts", "step5.ts"];

function removeObject(repo: Scratch, gitDir: string, revision: string) {
  const hash = repo.git("rev-parse", revision).trim();
  Deno.removeSync(join(gitDir, "objects", hash.slice(0, 2), hash.slice(2)));
}

Deno.test("a worktree, a clone and a shallow clone parse only what differs, and equal a rebuild", async () => {
  using repo = forkedRepository(), others = new Scratch();
  repo.git("worktree", "add", "-q", others.path("tree"), "side");
  repo.git("clone", "-q", "-b", "side", repo.root, others.path("clone"));
  repo.git("clone", "-q", "-b", "side", "--depth=1", `file://${repo.root}`, others.path("shallow"));
  for (const name of ["tree", "clone", "shallow"]) {
    using cache = new Scratch();
    await visit(repo.root, cache);
    await assertParses(others.path(name), cache, DIFFERENT);
    await assertParses(repo.root, cache, []);
    // What was borrowed is now its own.
    Deno.removeSync(cacheFolder(repo.root, cache.root), { recursive: true });
    await assertParses(others.path(name), cache, []);
  }
});

Deno.test("a clone reads only the commits that the other lacks, though it lacks the other's tip", async () => {
  using repo = forkedRepository(), others = new Scratch(), cache = new Scratch(), empty = new Scratch();
  repo.git("clone", "-q", "-b", "side", repo.root, others.path("clone"));
  repo.commit("Never pushed", { "step0.ts": step(0, "3; ") });
  await visit(repo.root, cache);
  const { known } = await visit(others.path("clone"), empty);
  // Without this tree, git cannot tell what the first two commits changed.
  removeObject(repo, others.path("clone/.git"), "side~2^{tree}");
  assert.deepEqual((await visit(others.path("clone"), cache)).known, known);
  assert.equal(known.commits.length, 3);
});

Deno.test("a log that lacks detail is not lent to a clone that has the objects", async () => {
  using repo = forkedRepository(), others = new Scratch(), cache = new Scratch();
  repo.git("clone", "-q", repo.root, others.path("clone"));
  removeObject(repo, repo.path(".git"), "side~2^{tree}");
  assert.notDeepEqual((await visit(repo.root, cache)).known.problems, []);
  await assertParses(others.path("clone"), cache, []);
});

Deno.test("the nearest of several folders lends, while others write", async () => {
  using repo = forkedRepository(), others = new Scratch(), cache = new Scratch();
  const add = (name: string, branch: string) => {
    repo.git("worktree", "add", "-q", "--detach", others.path(name), branch);
    return others.path(name);
  };
  await Promise.all([visit(repo.root, cache), visit(add("first", "side"), cache)]);
  await Promise.all([
    assertParses(add("second", "side"), cache, []),
    assertParses(add("third", "main"), cache, []),
    assertParses(others.path("first"), cache, []),
  ]);
});

Deno.test("nothing is taken from a damaged cache or another version's, nor by a full refresh", async () => {
  using repo = Scratch.repo(FILES), others = new Scratch();
  const [tree, all] = [others.path("tree"), Object.keys(FILES).sort()];
  repo.git("worktree", "add", "-q", "--detach", tree);
  const spoil = (name: string, change: (text: string) => string) => (folder: string) =>
    Deno.writeTextFileSync(join(folder, name), change(Deno.readTextFileSync(join(folder, name))));
  for (
    const damage of [
      spoil(DATABASE_NAME, () => "garbage".repeat(1000)),
      spoil("offers.json", () => '[["index", 7], null'),
      spoil("offers.json", (text) => text.replace(/(?<="index",\[")\w+/, "older")),
      (folder: string) => Deno.removeSync(join(folder, DATABASE_NAME)),
    ]
  ) {
    using cache = new Scratch();
    await visit(repo.root, cache);
    damage(cacheFolder(repo.root, cache.root));
    await assertParses(tree, cache, all);
  }
  using cache = new Scratch();
  await visit(repo.root, cache);
  assert.deepEqual((await visit(tree, cache, true)).parsed, all);
});

Deno.test("a worktree takes syntax from its neighbour, and builds only what differs", async () => {
  const padding = "// A line that makes the file worth borrowing.\n".repeat(400);
  using repo = Scratch.repo(
    Object.fromEntries(Object.entries(FILES).map(([path, text]) => [path, text + padding])),
  );
  using cache = new Scratch(), place = new Scratch();
  repo.git("worktree", "add", "-q", "--detach", place.path("tree"));
  place.write({ "tree/step3.ts": step(3, "step9(); ") });
  const built = async (root: string, full = false) => {
    const workspaces = new Workspaces(cache.root), workspace = await workspaces.local(root);
    try {
      const { state: { files } } = await workspace.refresh({ full }), { source } = workspace;
      const readListed = source.readListed.bind(source), paths = [];
      source.readListed = (file, signal) => (paths.push(file.path), readListed(file, signal));
      const syntaxes = await workspace.syntaxes.read(files);
      assert.deepEqual(
        syntaxes.map(({ declarations }) => `${declarations[0].name}.ts`),
        files.map(({ path }) => path),
      );
      return paths;
    } finally {
      await workspaces.close();
    }
  };
  assert.equal((await built(repo.root)).length, 12);
  assert.deepEqual(await built(place.path("tree")), ["step3.ts"]);
  assert.equal((await built(place.path("tree"), true)).length, 12);
});
