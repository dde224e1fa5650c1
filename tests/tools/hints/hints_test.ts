import assert from "node:assert/strict";
import { fitHints } from "../../../lib/render/hints.ts";
import { loadTokenizer } from "../../../lib/render/tokens.ts";
import { ToolContext } from "../../../lib/tools/frame/context.ts";
import { hintsFor } from "../../../lib/tools/hints/hints.ts";
import { Harness } from "../../support/harness.ts";
import { Scratch } from "../../support/scratch.ts";

const PRICING = "def apply_discount(price, percent):\n    return price * (100 - percent) / 100\n";
const FILES = {
  "pricing.py": PRICING,
  "cart.py":
    "from pricing import apply_discount\n\n\ndef total(items):\n    return apply_discount(sum(items), 5)\n",
  "mail.py": 'def say_thanks(user):\n    """Thanks, and commit this order."""\n    return user\n',
};

async function hints(tools: Harness, moment) {
  return (await hintsFor(moment, new ToolContext(tools.session, {}))).map(({ text }) => text).join("\n");
}

function edit(tools: Harness, repo: Scratch, files: Record<string, string>) {
  repo.write(files);
  return hints(tools, { kind: "edit", files: Object.keys(files).map((path) => repo.path(path)) });
}

Deno.test("a prompt about code gets its lines, and small talk gets nothing", async () => {
  using repo = Scratch.repo(FILES);
  await using tools = new Harness(repo);
  const text = await hints(tools, { kind: "prompt", prompt: "apply_discount gives a negative price" });
  assert.match(text, /a guess[^]*pricing.py:1-2 apply_discount[^]*2\t {4}return price/);
  for (
    const prompt of ["thanks", "commit this", "", "/review apply_discount", "<notice>apply_discount</notice>"]
  ) {
    assert.equal(await hints(tools, { kind: "prompt", prompt }), "", prompt);
  }
});

Deno.test("an edit names the calls that it breaks, until they are edited too", async () => {
  using repo = Scratch.repo(FILES);
  await using tools = new Harness(repo);
  const taking = (more: string) => ({ "pricing.py": PRICING.replace("percent)", `percent, ${more})`) });
  assert.equal(await edit(tools, repo, taking("floor=0")), "");
  assert.match(await edit(tools, repo, taking("floor")), /cart.py:5: `apply_discount` .* needs 3 arguments/);
  assert.equal(await edit(tools, repo, { "mail.py": "def say_thanks(user):\n    pass\n" }), "");
  repo.write({ "cart.py": FILES["cart.py"].replace("5)", "5, 0)") });
  assert.equal(await edit(tools, repo, taking("floor")), "");
  assert.match(
    await edit(tools, repo, { "pricing.py": PRICING.replace("apply_discount", "reduce") }),
    /cart.py:1: `apply_discount` is gone from pricing.py.* Also at 5/,
  );
  Deno.removeSync(repo.path("pricing.py"));
  assert.match(
    await hints(tools, { kind: "edit", files: [repo.path("pricing.py")] }),
    /cart.py:1: pricing.py is deleted/,
  );
  assert.equal(await hints(tools, { kind: "edit", files: ["/elsewhere/pricing.py"] }), "");
});

Deno.test("what is only likely waits for the finish", async () => {
  using repo = Scratch.repo({ "Cargo.toml": '[package]\nname = "x"\n', "src/lib.rs": "\n" });
  await using tools = new Harness(repo);
  assert.equal(await edit(tools, repo, { "src/young.rs": "pub struct Young;\n" }), "");
  assert.match(await hints(tools, { kind: "finish" }), /\[likely\] src\/lib.rs:1/);
});

Deno.test("an edit names the facts that it puts in doubt, and no others", async () => {
  using repo = Scratch.repo(FILES);
  await using tools = new Harness(repo);
  await tools.text("add_fact", { claim: "Discounts are in percent", file: "pricing.py", lines: "1-2" });
  assert.equal(await edit(tools, repo, { "pricing.py": `import math\n\n\n${PRICING}` }), "");
  assert.match(
    await edit(tools, repo, { "pricing.py": PRICING.replace("(100 - percent) / 100", "(1 - percent)") }),
    /Fact \w+ may no longer hold .*"Discounts are in percent"/,
  );
});

Deno.test("at the finish, a companion is named while the two have changed together of late, and it is untouched", async () => {
  using repo = Scratch.repo(FILES);
  await using tools = new Harness(repo);
  for (let i = 0; i < 10; i++) {
    repo.commit(`Step ${i}`, { "schema.sql": `-- ${i}\n`, "model.py": `N = ${i}\n` });
  }
  const finish = (files) => (repo.write(files), hints(tools, { kind: "finish" }));
  assert.equal(await edit(tools, repo, { "model.py": "N = 10\n" }), "", "it may be edited next");
  assert.match(await finish({}), /schema.sql.* 10 of the last 10 commits of model.py/);
  assert.equal(await finish({ "schema.sql": "-- 10\n" }), "");
  repo.git("checkout", "schema.sql");
  repo.commit("Alone");
  assert.equal(await finish({ "model.py": "N = 11\n" }), "");
});

Deno.test("the start gives the gotchas of the uncommitted work first, and counts the rest", async () => {
  using repo = Scratch.repo(FILES);
  await using tools = new Harness(repo);
  assert.equal(await hints(tools, { kind: "start" }), "");
  for (const note of ["cart.py counts in cents", ..."abcdef"]) {
    await tools.text("add_gotcha", { note: `${note} always` });
  }
  repo.commit("Remember");
  repo.write({ "cart.py": "\n" });
  assert.match(
    await hints(tools, { kind: "start" }),
    /^- Gotcha: "cart.py counts[^]*\(2 more: get_repo_memory\)$/,
  );
});

Deno.test("however many hints there are, their text stays under 600 tokens and counts what it left out", async () => {
  const tokenizer = await loadTokenizer();
  const many = Array.from(
    { length: 90 },
    (_, i) => ({ key: `${i}`, text: `- ${"語 ".repeat(i)}`, isQuoted: true }),
  );
  const { text, shown } = fitHints(many, tokenizer);
  assert.ok(tokenizer.count(text) < 600 && shown.length > 10);
  assert.ok(text.includes(`(${90 - shown.length} more`));
});
