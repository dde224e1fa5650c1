import assert from "node:assert/strict";
import { Harness } from "../support/harness.ts";
import { type Files, Scratch } from "../support/scratch.ts";

const PISTON = "def push():\n    return 1\n\n\ndef pull():\n    return 2\n";
const KINDS = ["folder of clones", "nested clone", "submodule"] as const;

function addClone(tree: Scratch, folder: string, files: Files) {
  using origin = Scratch.repo();
  origin.commit(`Start ${folder}`, files);
  tree.git("clone", "-q", origin.root, folder);
}

/** `engine/` is a repository of Bea's and Cy's; `app/` is Ada's, and is the host's or a clone beside it. */
function treeOf(kind: (typeof KINDS)[number]) {
  using engine = Scratch.repo();
  engine.commit("Cast the piston", { "piston.py": PISTON.replace("2", "0"), ".gitignore": "*.tmp\n" }, {
    author: "Bea",
  });
  Deno.mkdirSync(engine.path("src"));
  engine.git("mv", "piston.py", "src");
  engine.commit("Move it", {}, { author: "Bea" });
  const fix = engine.commit("Fix the stroke\n\nIt stalled when cold.", { "src/piston.py": PISTON }, {
    author: "Cy",
  });
  const main = "def main():\n    return 0\n";
  const tree = kind === "folder of clones" ? new Scratch() : Scratch.repo({ "app/main.py": main });
  if (kind === "folder of clones") addClone(tree, "app", { "main.py": main });
  if (kind !== "submodule") tree.git("clone", "-q", engine.root, "engine");
  else {
    tree.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", engine.root, "engine");
    tree.commit("Add the engine");
  }
  return Object.assign(tree, { fix });
}

const FILE = "engine/src/piston.py";
const factsIn = (tree: Scratch, folder: string) =>
  tree.read(`${folder}/.ai-memory/facts.jsonl`).trim().split("\n").map((line) => JSON.parse(line));

for (const kind of KINDS) {
  Deno.test(`${kind}: a file has its own repository's history`, async () => {
    using tree = treeOf(kind);
    await using tools = new Harness(tree);
    // This comes first, since it needs no index.
    const authors = await tools.text("get_history", { section: "authors", format: "markdown" });
    for (const name of ["Ada", "Bea", "Cy"]) assert.ok(authors.includes(name), authors);
    assert.ok(authors.includes(`${tree.fix.slice(0, 8)} in engine`), authors);

    const why = await tools.text("why_is_this_weird", { file_path: FILE });
    assert.match(why, /Cast the piston[^]*Fix the stroke[^]*It stalled when cold/);
    assert.doesNotMatch(why, /Ada|Warning/);
    const story = await tools.json("why_is_this_weird", { file_path: "engine/piston.py" });
    assert.partialDeepStrictEqual(story, { path: FILE, commits: 3, formerNames: ["engine/piston.py"] });
    assert.doesNotMatch(await tools.text("why_is_this_weird", { file_path: "app/main.py" }), /Bea|Cy/);

    tree.write({ [FILE]: `# One\n# Two\n${PISTON}` });
    assert.match(await tools.text("why_is_this_weird", { symbol: "pull" }), /Fix the stroke/);
    const push = await tools.text("why_is_this_weird", { file_path: FILE, lines: "3-4" });
    assert.match(push, /Cast the piston/);
    assert.doesNotMatch(push, /Fix the stroke/);

    const inside = await tools.json("get_history", { path: "engine", section: "churn", file_path: "src" });
    const outside = await tools.json("get_history", { section: "churn", file_path: "engine/src" });
    const rowsOf = ({ _citation, ...rest }) => JSON.stringify(rest).replaceAll("engine/", "");
    assert.equal(rowsOf(outside), rowsOf(inside));
    assert.match(await tools.text("get_history", { section: "ownership", file_path: FILE }), /Bea/);

    tree.git("-C", "engine", "commit", "-qam", "Fix the notes");
    assert.match(await tools.text("why_is_this_weird", { file_path: FILE }), /Fix the notes/);
    await tools.restart();
    assert.match(await tools.text("why_is_this_weird", { file_path: FILE }), /Fix the notes/);
  });

  Deno.test(`${kind}: the diff and the impact have every repository's work, and find a commit by its hash`, async () => {
    using tree = treeOf(kind);
    await using tools = new Harness(tree);
    tree.write({
      [FILE]: PISTON.replace("return 2", "return 3"),
      "engine/a.tmp": "ignored",
      "app/a.tmp": "not ignored",
    });
    assert.deepEqual((await tools.json("project_diff")).data.changed_files, ["app/a.tmp", FILE]);
    const impact = await tools.text("get_impact", { full: true });
    assert.match(impact, /pull/);
    assert.doesNotMatch(impact, /push/);

    const commit = tree.fix.slice(0, 8);
    assert.match(
      await tools.text("project_diff", { commit }),
      /in engine: 1 file[^]*- engine\/src\/piston\.py \(\+1 -1\)/,
    );
    assert.match(
      await tools.text("get_impact", { commit, full: true }),
      /Fix the stroke.* in engine[^]*pull/,
    );
  });

  Deno.test(`${kind}: a fact is stored with the file's repository, and is seen from both`, async () => {
    using tree = treeOf(kind);
    await using tools = new Harness(tree);
    const { fact_id: id } = await tools.json("add_fact", { claim: "Pull gives two", file: FILE, lines: "6" });
    assert.partialDeepStrictEqual(factsIn(tree, "engine"), [
      { id, v: 1, evidence: { file: "src/piston.py", lines: "6" }, anchor: { commit: tree.fix } },
    ]);
    assert.throws(() => tree.read(".ai-memory/facts.jsonl"));
    assert.partialDeepStrictEqual(await tools.json("list_facts", { path: "engine" }), [
      { status: "fresh", current: { file: "src/piston.py" } },
    ]);
    assert.partialDeepStrictEqual(await tools.json("list_facts"), [
      { status: "fresh", repository: "engine", evidence: { file: FILE }, current: { file: FILE } },
    ]);
    await tools.text("add_gotcha", { path: "engine", note: "piston.py and main.py jam" });
    assert.match(
      await tools.text("why_is_this_weird", { file_path: FILE }),
      /Pull gives two[^]*in engine[^]*jam/,
    );
    assert.doesNotMatch(await tools.text("why_is_this_weird", { file_path: "app/main.py" }), /jam/);

    tree.write({ [FILE]: PISTON.replace("return 2", "return 3") });
    tree.git("-C", "engine", "commit", "-qam", "Three");
    assert.match(
      await tools.text("get_repo_memory"),
      /changed: may no longer hold[^]*Changed by \w+ "Three"/,
    );
    const [{ seen }] = await tools.json("list_facts", { status: "changed" });
    await tools.text("update_fact", { id, action: "confirm", lines: "6", seen });
    assert.partialDeepStrictEqual(factsIn(tree, "engine")[1], {
      target: id,
      evidence: { file: "src/piston.py" },
    });
    assert.equal((await tools.json("list_facts"))[0].status, "fresh");

    await tools.text("add_fact", { claim: "It is the app's now", file: "app/main.py", supersedes: id });
    assert.deepEqual((await tools.json("list_facts")).map(({ claim }) => claim), ["It is the app's now"]);
    assert.deepEqual(await tools.json("list_facts", { path: "engine" }), []);
  });
}

Deno.test("a name that several repositories have is refused with their folders", async () => {
  using tree = treeOf("folder of clones");
  await using tools = new Harness(tree);
  for (const tool of ["project_diff", "get_impact"]) {
    const { error, text } = await tools.call(tool, { commit: "HEAD" });
    assert.equal(error, "invalid_argument");
    assert.match(text, /several repositories here: app, engine\. Pass one of these folders as path/);
    assert.match((await tools.call(tool, { commit: "nowhere" })).text, /not_found.*app, engine/);
  }
  const line = '{"id":"abcd","claim":"Copied"}\n';
  using copies = treeOf("folder of clones");
  copies.write({ "app/.ai-memory/facts.jsonl": line, "engine/.ai-memory/facts.jsonl": line });
  const retraction = await tools.call("update_fact", { id: "abcd", action: "retract", path: copies.root });
  assert.match(retraction.text, /several repositories here: app, engine/);
  assert.match(await tools.text("project_diff", { commit: "HEAD", path: "engine" }), /- src\/piston\.py/);
  assert.match(await tools.text("project_diff"), /each repository's HEAD → work tree: no changes/);
});

Deno.test("a clone that comes later, has the same commits as another, is cut or is broken spoils no other", async () => {
  using tree = treeOf("folder of clones");
  await using tools = new Harness(tree);
  await tools.text("get_history");
  tree.git("clone", "-q", "engine", "fork");
  tree.git("clone", "-q", "--depth=1", `file://${tree.path("engine")}`, "cut");
  tree.write({ "broken/.git": "gitdir: nowhere\n", "broken/a.py": "x = 1\n" });
  for (const folder of ["engine", "fork"]) {
    const story = await tools.json("why_is_this_weird", { file_path: `${folder}/src/piston.py`, lines: "6" });
    assert.partialDeepStrictEqual(story, { commits: 2, isOriginCertain: true, companions: [] });
  }
  const why = await tools.text("why_is_this_weird", { file_path: "cut/src/piston.py" });
  assert.match(why, /Warning: broken: git cannot read[^]*Warning: cut: History is cut/);
  assert.match(await tools.text("project_diff"), /broken: Its changes are unknown/);
});

Deno.test("a fact without an anchor gets one from its own repository, and does not move to a copy in another", async () => {
  using tree = treeOf("folder of clones");
  await using tools = new Harness(tree);
  const fact = { id: "abcd", claim: "Two", evidence: { file: "src/piston.py", lines: "5-6" } };
  tree.write({ "engine/.ai-memory/facts.jsonl": `${JSON.stringify(fact)}\n`, "app/piston.py": PISTON });
  tree.git("-C", "engine", "add", "-A");
  tree.git("-C", "engine", "commit", "-qm", "Learn");
  tree.write({ [FILE]: `# One\n${PISTON}` });
  assert.partialDeepStrictEqual(await tools.json("list_facts"), [{ current: { file: FILE, lines: "6-7" } }]);
  Deno.removeSync(tree.path(FILE));
  assert.equal((await tools.json("list_facts"))[0].status, "gone");
});

Deno.test("imports by package name link one clone to another", async () => {
  using tree = new Scratch();
  addClone(tree, "kit", {
    "package.json": '{ "name": "@acme/kit", "main": "src/index.ts" }',
    "src/index.ts": "export function tidyJs() {}\n",
    "go.mod": "module example.com/acme/kit\n",
    "tidy/tidy.go": "package tidy\n\nfunc TidyGo() {}\n",
    "Cargo.toml": '[package]\nname = "acme-kit"\n',
    "src/lib.rs": "pub fn tidy_rs() {}\n",
    "pyproject.toml": '[project]\nname = "acme-kit"\n',
    "src/acme_kit/__init__.py": "def tidy_py():\n    pass\n",
  });
  addClone(tree, "app", {
    "package.json": '{ "name": "app", "dependencies": { "@acme/kit": "^1.0.0" } }',
    "main.ts": 'import { tidyJs } from "@acme/kit";\ntidyJs();\n',
    "go.mod": "module example.com/acme/app\n\nrequire example.com/acme/kit v1.0.0\n",
    "main.go": 'package main\n\nimport "example.com/acme/kit/tidy"\n\nfunc main() { tidy.TidyGo() }\n',
    "Cargo.toml": '[package]\nname = "app"\n\n[dependencies]\nacme-kit = "1"\n',
    "src/main.rs": "use acme_kit::tidy_rs;\n\nfn main() { tidy_rs(); }\n",
    "main.py": "from acme_kit import tidy_py\n\ntidy_py()\n",
  });
  await using tools = new Harness(tree);
  const state = await tools.state();
  for (
    const [symbol, user] of [["tidyJs", "main.ts"], ["TidyGo", "main.go"], ["tidy_rs", "src/main.rs"], [
      "tidy_py",
      "main.py",
    ]]
  ) {
    const impact = await tools.text("get_impact", { symbol });

    assert.ok(impact.includes(`app/${user}`), impact);
    assert.doesNotMatch(impact, /possibl/i);
    // A name alone could make that link too.
    const { imports } = state.graph.links[state.indexOf(`app/${user}`)];
    assert.ok(imports.some(({ file }) => state.files[file]?.path.startsWith("kit/")), user);
  }
});

Deno.test("a call lists the tree at most once, and one repository's history is not wrapped", async () => {
  using repo = Scratch.repo({ "a.py": PISTON });
  await using tools = new Harness(repo);
  await tools.text("add_fact", { claim: "One", file: "a.py", lines: "2" });
  const workspace = await tools.workspace(), { source } = workspace, list = source.list.bind(source);
  const listings = new Set();
  source.list = async (...args) => {
    const listing = await list(...args);
    listings.add(listing);
    return listing;
  };
  for (const tool of ["get_repo_map", "get_repo_memory", "risk_report", "get_history"]) {
    listings.clear();
    await tools.text(tool);
    assert.equal(listings.size, 1, tool);
  }
  listings.clear();
  await tools.text("get_history", { section: "authors" });
  assert.equal(listings.size, 0);
  assert.equal((await workspace.history()).members, undefined);
});
