import assert from "node:assert/strict";
import { zipSync } from "fflate";
import { TOOLS } from "../../lib/tools/registry.ts";
import { stage } from "../../scripts/build.ts";
import { Scratch } from "../support/scratch.ts";
import { connect, runCommand } from "../support/server.ts";
import { SHOP } from "../support/shop.ts";

const ADVISORY = {
  id: "A-1",
  severity: [{ type: "CVSS_V3", score: "CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H" }],
  affected: ["PyPI", "npm"].map((ecosystem) => ({
    package: { ecosystem, name: "old" },
    ranges: [{ type: "ECOSYSTEM", events: [{ introduced: "0" }, { fixed: "2.0.0" }] }],
  })),
};

/** Something for each library that is loaded late. */
const FILES = {
  ...SHOP,
  "pyproject.toml": '[project]\nname = "shop"\ndependencies = ["old"]\n',
  "package.json": '{"name": "shop"}',
  "pom.xml": "<project><artifactId>shop</artifactId></project>",
  ".github/workflows/ci.yml": "on: push\njobs:\n  test:\n    steps:\n      - run: pytest\n",
  "requirements.txt": "old==1.0\n",
  "pnpm-lock.yaml": "packages:\n  old@1.0.0: {}\n",
  "coverage.xml":
    '<coverage><packages><package><classes><class filename="shop/cart.py"><lines><line number="9" hits="0"/></lines></class></classes></package></packages></coverage>',
  "all.zip": zipSync({ "A-1.json": new TextEncoder().encode(JSON.stringify(ADVISORY)) }),
};

const ARGUMENTS = {
  get_repo_map: { task: "cart total", format: "markdown" },
  find_symbol: { name: "Cart", include_references: true },
  find_code: { query: "cart total" },
  trace_calls: { to: "Cart" },
  get_snapshot: { section: "configs" },
  why_is_this_weird: { file_path: "cart.py" },
  ask_repo: { question: "How do I run the tests?" },
  risk_report: { osv_archive: "all.zip" },
  get_impact: { commit: "HEAD" },
  project_overview: { include: "shop/*.py" },
  project_search: { query: "ca.t", regex: true, glob: "**/*.py" },
  project_get_file: { file_path: "README.md" },
  project_get_files: { file_paths: ["README.md"] },
  project_diff: { commit: "HEAD" },
};

Deno.test("the staged bundle gives the source's answer to every question", async () => {
  using repo = Scratch.repo(FILES), staged = new Scratch();
  await stage(staged.root);
  const bundle = {
    cwd: repo.root,
    command: [Deno.execPath(), "run", "-A", "--deny-net", "--cached-only", staged.path("main.js")],
  };
  await using source = await connect({ cwd: repo.root }), built = await connect(bundle);
  for (const { name } of TOOLS.filter(({ name, writes }) => !writes && name !== "refresh_cache")) {
    const [expected, actual] = await Promise.all(
      [source, built].map((server) => server.call(name, ARGUMENTS[name])),
    );
    assert.equal(expected.isError, false, expected.text);
    assert.deepEqual(actual, expected, name);
  }
  const graph = await runCommand(["graph", "--format", "json"], bundle);
  assert.match(graph.stdout, /shop\/cart\.py/, graph.stderr);
});
