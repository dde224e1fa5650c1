import assert from "node:assert/strict";
import { headings } from "../../support/harness.ts";
import { Scratch } from "../../support/scratch.ts";
import { runCommand } from "../../support/server.ts";
import { SHOP } from "../../support/shop.ts";

Deno.test("map prints data on stdout and messages on stderr", async () => {
  using repo = Scratch.repo(SHOP);
  const flags = ["--role", "implementer", "--focus", "receipt.py", "--focus=nope.py", "--budget", "60"];
  const { code, stdout, stderr } = await runCommand(["map", ".", ...flags], { cwd: repo.root });
  assert.equal(code, 0);
  assert.equal(headings(stdout)[0], "shop/receipt.py");
  assert.match(stderr, /^Warning: nope\.py is not among/);

  const written = await runCommand([
    "map",
    repo.root,
    "--json",
    "--no-line-numbers",
    "--output",
    repo.path("map.json"),
  ]);
  assert.equal(written.stdout, "");
  assert.match(JSON.parse(repo.read("map.json")).repo_map, /^ {2}class Cart:/m);
});

Deno.test("exit codes tell a wrong command line from a failure", async () => {
  using folder = new Scratch();
  const cases = [
    [["mpa"], 2, /Did you mean map/],
    [["map", "--budgt", "9"], 2, /Did you mean --budget/],
    [["map", "--task"], 2, /--task needs a value/],
    [["map", "--budget", "0"], 2, /at least 1/],
    [["map", "missing"], 1, /Error \[not_found\]/],
    [["map", ".", "--output", "missing/map.txt"], 1, /Error \[write_failed\]/],
  ] as const;
  for (const [args, expected, message] of cases) {
    const { code, stdout, stderr } = await runCommand([...args], { cwd: folder.root });
    assert.deepEqual([code, stdout], [expected, ""], stderr);
    assert.match(stderr, message);
  }
});

Deno.test("help and version", async () => {
  assert.match((await runCommand(["--help"])).stdout, /^ {2}map +Get a ranked map[^]*Exit codes/m);
  assert.match((await runCommand(["map", "--help"])).stdout, /--budget N +Default: 4000/);
  assert.match((await runCommand(["--version"])).stdout, /^repolore \d+\.\d+\.\d+\n$/);
});

Deno.test("a root folder reached by default is refused with advice", async () => {
  const { code, stderr } = await runCommand(["map"], { cwd: "/" });
  assert.equal(code, 2);
  assert.match(stderr, /home or root folder. Pass the project's path/);
});
