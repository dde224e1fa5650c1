import assert from "node:assert/strict";
import { LIMITS } from "../../lib/model/limits.ts";
import { Harness } from "../support/harness.ts";
import { throughGitHub } from "../support/remote.ts";
import { Scratch } from "../support/scratch.ts";

const PNG = "iVBORw0KGgo".repeat(4000);

function code(source: string, png?: string) {
  const outputs = png ? [{ output_type: "display_data", data: { "image/png": png }, metadata: {} }] : [];
  return { cell_type: "code", metadata: {}, outputs, source: source.split(/(?<=\n)/) };
}

function notebook(cells: object[], language = "python") {
  return JSON.stringify({ cells, metadata: { kernelspec: { language } }, nbformat: 4 }, null, 1);
}

function rain({ scale = 2, png = PNG, first = [] as object[] } = {}) {
  return notebook([
    ...first,
    { cell_type: "markdown", source: `# Monsoon totals\n\n![](data:image/png;base64,${PNG})` },
    code("%matplotlib inline\n!pip install 'pandas\nfrom gauges import load_gauges"),
    code(`def plot_rain(days):\n    return load_gauges(days) * ${scale}`, png),
    code("%time plot_rain(7)"),
  ]);
}

const CELLS = `# %% [markdown]
# # Monsoon totals
#
# ![](data:image/png;base64,…)

# %%
%matplotlib inline
!pip install 'pandas
from gauges import load_gauges

# %%
def plot_rain(days):
    return load_gauges(days) * 2

# %%
%time plot_rain(7)
`;
const FILES = { "rain.ipynb": rain(), "gauges.py": "def load_gauges(days):\n    return days\n" };

Deno.test("every tool sees a notebook's cells, at the same lines, and none its outputs", async () => {
  using repo = Scratch.repo(FILES);
  await using tools = new Harness(repo);
  for (
    const [tool, args, expected] of [
      ["project_get_file", { file_path: "rain.ipynb" }, CELLS],
      ["project_get_file", { file_path: "rain.ipynb", lines: "12" }, "```\ndef plot_rain(days):\n```"],
      ["project_overview", {}, CELLS],
      ["get_repo_map", {}, "def plot_rain(days)"],
      ["find_symbol", { name: "plot_rain" }, "rain.ipynb:12"],
      ["find_symbol", { name: "plot_rain" }, "16: %time plot_rain(7)"],
      ["find_symbol", { name: "load_gauges" }, " 13 in plot_rain: "],
      ["project_search", { query: "Monsoon" }, "2: # # Monsoon totals"],
      ["find_code", { query: "plot_rain" }, "rain.ipynb:12"],
    ] as const
  ) {
    const text = await tools.text(tool, { ...args, format: "markdown" });
    assert.ok(text.includes(expected), `${tool}: ${text}`);
    assert.doesNotMatch(text, /iVBOR/);
    assert.equal(text.split("A notebook's lines are those of its cells").length, 2, `${tool}: ${text}`);
  }
  assert.doesNotMatch(await tools.text("project_search", { query: "w0KGgo" }), /rain\.ipynb/);
});

Deno.test("a diff, an impact, a story and a fact go by the cells", async () => {
  using repo = Scratch.repo(FILES);
  await using tools = new Harness(repo);
  await tools.text("add_fact", { claim: "It doubles", file: "rain.ipynb", lines: "13" });
  repo.commit("Learn");
  repo.write({ "rain.ipynb": rain({ png: "AAAA" }) });
  assert.match(
    await tools.text("project_diff"),
    /rain\.ipynb \(\+0 -0\)[^]*Only its outputs or its metadata changed/,
  );
  assert.equal((await tools.json("list_facts"))[0].status, "fresh");
  repo.write({ "rain.ipynb": rain({ first: [code("x = 1")] }) });
  assert.equal((await tools.json("list_facts"))[0].current.lines, "16");

  repo.write({ "rain.ipynb": rain({ scale: 3, png: "AAAA" }), "new.ipynb": notebook([code("y = 1", PNG)]) });
  assert.partialDeepStrictEqual(await tools.json("list_facts"), [{
    status: "changed",
    uncommitted_change: true,
  }]);
  for (const args of [{}, { commit: "HEAD" }]) {
    if (args.commit) repo.commit("Triple it");
    const diff = await tools.text("project_diff", args);
    assert.match(diff, /\+y = 1[^]*@@ -10,7 \+10,7 @@[^]*\+ {4}return load_gauges\(days\) \* 3/);
    assert.doesNotMatch(diff, /iVBOR|cell_type/);
    assert.match(await tools.text("get_impact", { ...args, full: true }), /plot_rain/);
  }
  assert.match(await tools.text("list_facts", { format: "markdown" }), /Changed by \w+ "Triple it"/);
  assert.match(
    await tools.text("why_is_this_weird", { symbol: "plot_rain" }),
    /Triple it[^]*the commits are the whole file's, not the lines'/,
  );
});

Deno.test("a notebook on GitHub is read, searched and compared by its cells", async () => {
  using repo = Scratch.repo(FILES);
  repo.commit("Triple it", { "rain.ipynb": rain({ scale: 3 }) });
  await using remote = throughGitHub(repo);
  const { tools } = remote;
  assert.ok(
    (await tools.text("project_get_file", { file_path: "rain.ipynb" })).includes(CELLS.replace("* 2", "* 3")),
  );
  assert.match(await tools.text("project_search", { query: "def plot" }), /12: def plot_rain/);
  assert.match(await tools.text("project_diff", { commit: "HEAD" }), /@@ -10,7 \+10,7 @@/);
});

Deno.test("a notebook behind a filter that strips outputs is compared by its cells", async () => {
  using repo = Scratch.repo({ "rain.ipynb": rain({ png: "" }), ".gitattributes": "*.ipynb filter=strip\n" });
  repo.git("config", "filter.strip.clean", "false");
  await using tools = new Harness(repo);
  repo.write({ "rain.ipynb": rain() });
  assert.deepEqual((await tools.json("project_diff")).data.changed_files, []);
  repo.write({ "rain.ipynb": rain({ scale: 3 }) });
  assert.match(await tools.text("project_diff"), /rain\.ipynb \(\+1 -1\)/);
});

Deno.test("a notebook that is large by its outputs is indexed, and an old or another kernel's is read", async () => {
  using repo = new Scratch({
    "big.ipynb": rain({ png: "A".repeat(LIMITS.fileBytes + 1) }),
    "old.ipynb": JSON.stringify({
      worksheets: [{ cells: [{ cell_type: "code", input: ["def old_rain(): pass"] }] }],
    }),
    "r.ipynb": notebook([code("wet_days = function(x) sum(x > 0)")], "R"),
  });
  await using tools = new Harness(repo);
  const map = await tools.map();
  assert.match(map, /def plot_rain/);
  assert.match(map, /def old_rain/);
  assert.doesNotMatch(map, /wet_days/);
  assert.match(await tools.text("project_search", { query: "wet_days" }), /2: wet_days = function/);
  assert.match(await tools.text("project_search", { query: "Monsoon" }), /big\.ipynb/);
});

Deno.test("a broken notebook is named, with the reason, and its JSON never passes for its lines", async () => {
  using repo = Scratch.repo(FILES);
  await using tools = new Harness(repo);
  for (
    const [text, reason] of [
      [rain().slice(0, 500), "it is not valid JSON"],
      [rain().replace("\n", "\n<<<<<<< HEAD\n"), "it holds merge conflict markers"],
      ["null", "it has no list of cells"],
      [notebook([{ cell_type: "code", source: [1] }]), "cell 1 has no type, or its source is no text"],
    ]
  ) {
    repo.write({ "rain.ipynb": text });
    for (
      const [tool, args] of [["get_repo_map", {}], ["project_get_file", { file_path: "rain.ipynb" }], [
        "project_diff",
        {},
      ]] as const
    ) {
      const answer = (await tools.call(tool, args)).text;
      assert.ok(answer.includes(`broken notebook: ${reason}`), answer);
      assert.doesNotMatch(answer, /@@/);
    }
  }
});
