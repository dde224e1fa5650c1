import assert from "node:assert/strict";
import { Harness } from "../support/harness.ts";
import { Scratch } from "../support/scratch.ts";
import { connect, runCommand } from "../support/server.ts";

const CODE = `def total(items):
    subtotal = sum(item.price for item in items)
    tax = subtotal * 0.2
    return subtotal + tax

def other(items):
    tax = subtotal * 0.2
    return None
`;
const RAISED = CODE.replace(
  "    tax = subtotal * 0.2",
  "    # The rate went up in May\n    tax = subtotal * 0.25",
);

async function confirmAfter(
  edited,
  { lines = "3", repo = Scratch.repo({ "a.py": CODE }), between = () => {} } = {},
) {
  using _ = repo;
  await using tools = new Harness(repo);
  const { fact_id: id } = await tools.json("add_fact", { claim: "Tax", file: "a.py", lines });
  between();
  repo.write({ "a.py": edited });
  const stored = repo.read(".ai-memory/facts.jsonl");
  const [{ seen }] = await tools.json("list_facts");
  const { text, error } = await tools.call("update_fact", { id, action: "confirm", seen });
  if (!error) return text.replace(`confirmed ${id} at `, "");
  assert.equal(repo.read(".ai-memory/facts.jsonl"), stored);
  assert.match(text, /Confirm again with lines/);
  assert.match(await tools.text("get_repo_memory"), /perhaps a\.py:/);
  assert.match(
    await tools.text("update_fact", { id, action: "confirm", lines: "1", seen }),
    /a\.py:1\n```\n/,
  );
  return "asks";
}

Deno.test("confirming follows an edited line past a new comment, and quotes it", async () => {
  assert.equal(await confirmAfter(RAISED), "a.py:4\n```\n    tax = subtotal * 0.25\n```");
  assert.match(await confirmAfter(`import os\n\n${RAISED}`, { lines: "2-4" }), /^a\.py:4-7\n/);
});

Deno.test("a comment that quotes the old line is not taken for it", async () => {
  const edited = CODE.replace(
    "    tax = subtotal * 0.2",
    "    # tax = subtotal * 0.2\n    tax = subtotal * RATE",
  );
  assert.match(await confirmAfter(edited), /^a\.py:4\n/);
});

Deno.test("confirming asks for lines when the code was deleted, rewritten or doubled", async () => {
  for (
    const line of [
      "",
      "    levy = rate_for(country)\n",
      "    tax = subtotal * 0.3\n    tax = subtotal * 0.4\n",
    ]
  ) {
    assert.equal(await confirmAfter(CODE.replace("    tax = subtotal * 0.2\n", line)), "asks");
  }
});

Deno.test("the old text may come from a later commit, and without git confirming asks", async () => {
  const repo = Scratch.repo({ "a.py": "" });
  repo.write({ "a.py": CODE });
  assert.match(await confirmAfter(RAISED, { repo, between: () => repo.commit("Add it") }), /^a\.py:4\n/);
  assert.equal(await confirmAfter(RAISED, { repo: new Scratch({ "a.py": CODE }) }), "asks");
});

Deno.test("a twin of an edited line is not taken for it, with or without history", async () => {
  const block = "    if ready:\n        send(item)\n        done()\n", code = `def f():\n${block}${block}`;
  const edited = `# moved\n\n\n${code.replace(/send\(item\)(?![^]*send)/, "send(items)")}`;
  assert.match(
    await confirmAfter(edited, { lines: "6", repo: Scratch.repo({ "a.py": code }) }),
    /^a\.py:9\n/,
  );
  assert.equal(await confirmAfter(edited, { lines: "6", repo: new Scratch({ "a.py": code }) }), "asks");
});

Deno.test("over MCP and the command line, a confirmation holds for the code that was shown", async () => {
  using repo = Scratch.repo({ "a.py": CODE });
  await using server = await connect({ cwd: repo.root });
  const overMcp = async (args) => (await server.call("update_fact", { action: "confirm", ...args })).text;
  const byCommand = async ({ id, ...flags }) => {
    const words = Object.entries(flags).flatMap(([name, value]) => [`--${name}`, value]);
    const { stdout, stderr } = await runCommand(["update-fact", id, "confirm", ...words], { cwd: repo.root });
    return stdout + stderr;
  };
  const seenIn = (text) => /seen=(\w+)/.exec(text)[1];
  for (const confirm of [overMcp, byCommand]) {
    repo.write({ "a.py": CODE });
    const [, id] = /=(\w+)/.exec(
      (await server.call("add_fact", { claim: "Tax", file: "a.py", lines: "3" })).text,
    );
    assert.match(await confirm({ id }), /^confirmed/);
    const stored = repo.read(".ai-memory/facts.jsonl");
    assert.match(await confirm({ id, lines: "2" }), /was not confirmed/);

    repo.write({ "a.py": RAISED });
    const unseen = await confirm({ id });
    assert.match(unseen, /was not confirmed[^]*subtotal \* 0\.25/);
    assert.equal(seenIn((await server.call("get_repo_memory")).text), seenIn(unseen));

    repo.write({ "a.py": "import os\n".repeat(12) + RAISED });
    const stale = await confirm({ id, lines: "4", seen: seenIn(unseen) });
    assert.match(stale, /has changed since you saw it/);
    assert.equal(repo.read(".ai-memory/facts.jsonl"), stored);
    assert.match(await confirm({ id, seen: seenIn(stale) }), /^confirmed \w+ at a\.py:16\n/);
  }
});
