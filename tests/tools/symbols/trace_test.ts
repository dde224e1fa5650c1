import assert from "node:assert/strict";
import { Harness } from "../../support/harness.ts";
import { Scratch } from "../../support/scratch.ts";

const FILES = {
  "go.mod": "module example.test/shop\n",
  "main.go": `package main
import "other.test/lib"
func main() {
	checkOut(&Card{})
}

func checkOut(p Payer) {
	p.Pay()
	hooks := lib.First(load())
	hooks.audit()
}
`,
  "pay.go": `package main

type Payer interface{ Pay() }

type Card struct{}

func (c *Card) Pay() { charge() }

func charge() {}

type Log struct{}

func (l Log) audit() {}

func load() []Log { return nil }
`,
  "pay_test.go": "package main\n\nfunc TestCharge() { charge() }\n",
};

async function trace(args) {
  using repo = Scratch.repo(FILES);
  await using tools = new Harness(repo);
  const { paths } = await tools.json("trace_calls", args);
  const names = paths.map((path) => path.map(({ name, by }) => by ? `${name} by ${by}` : name).join(" > "));
  return { paths, names, text: await tools.text("trace_calls", args) };
}

Deno.test("a trace gives the shortest path, and marks the step that goes by dispatch", async () => {
  const { paths, names, text } = await trace({ from: "main", to: "charge" });
  assert.deepEqual(names, ["main > checkOut > Card.Pay by dispatch > charge"]);
  assert.deepEqual(paths[0][1], { name: "checkOut", path: "main.go", line: 7, called_at: 4 });
  assert.match(text, /\n {4}8: Card\.Pay pay\.go:7 \(by dispatch\)\n/);
});

Deno.test("with one end, a trace gives the tree of calls or the ways in", async () => {
  assert.deepEqual((await trace({ from: "checkOut" })).names, [
    "checkOut > Payer.Pay",
    "checkOut > Card.Pay by dispatch > charge",
    "checkOut > load",
  ]);
  assert.deepEqual((await trace({ to: "charge" })).names, [
    "main > checkOut > Card.Pay by dispatch > charge",
    "TestCharge > charge",
  ]);
});

Deno.test("with no path, a trace says which calls it could not follow", async () => {
  const { paths, text } = await trace({ from: "main", to: "Log.audit" });
  assert.deepEqual(paths, []);
  assert.match(text, /No path was found[^]*Not followed[^]*audit main\.go:10/);
});

Deno.test("a trace needs an end that exists", async () => {
  await assert.rejects(trace({}), /from, to or both/);
  await assert.rejects(trace({ to: "chrage" }), /Nearest: charge/);
});
