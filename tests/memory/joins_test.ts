import assert from "node:assert/strict";
import { Harness } from "../support/harness.ts";
import { Scratch } from "../support/scratch.ts";
import { SHOP } from "../support/shop.ts";

Deno.test("the history tools bring in the memory that bears on their question", async (t) => {
  using repo = Scratch.repo(SHOP);
  await using tools = new Harness(repo);
  await tools.text("add_fact", { claim: "Tax is a fifth", file: "shop/cart.py", lines: "13" });
  await tools.text("add_fact", { claim: "Items are keyed by name", file: "shop/cart.py", lines: "9" });
  await tools.text("add_fact", { claim: "Receipts show cents", file: "shop/receipt.py", lines: "6" });
  await tools.text("add_gotcha", { note: "cart.py is imported before the settings load" });
  repo.commit("Remember");
  const claims = async (tool: string, args = {}) =>
    (await tools.json(tool, args)).memory.facts.map(({ claim }) => claim).sort();

  await t.step("why, for a file and for some lines", async () => {
    assert.deepEqual(await claims("why_is_this_weird", { file_path: "cart.py" }), [
      "Items are keyed by name",
      "Tax is a fifth",
    ]);
    assert.deepEqual(await claims("why_is_this_weird", { symbol: "Cart.total" }), ["Tax is a fifth"]);
    assert.match(
      await tools.text("why_is_this_weird", { file_path: "cart.py" }),
      /> cart\.py is imported before/,
    );
  });

  await t.step("the summary and questions", async () => {
    assert.match(await tools.text("repo_summary"), /## From memory[^]*> Receipts show cents/);
    const answer = await tools.text("ask_repo", { question: "How high is the tax?" });
    assert.match(answer, /> Tax is a fifth/);
    assert.doesNotMatch(answer, /> Receipts/);
  });

  await t.step("impact, planned, uncommitted and committed", async () => {
    assert.deepEqual(await claims("get_impact", { symbol: "add_item" }), ["Items are keyed by name"]);
    repo.write({ "shop/cart.py": SHOP["shop/cart.py"].replace("0.2", "0.25") });
    Deno.removeSync(repo.path("shop/receipt.py"));
    assert.deepEqual(await claims("get_impact"), ["Receipts show cents", "Tax is a fifth"]);
    repo.commit("Raise the tax");
    assert.match(
      await tools.text("get_impact", { commit: "HEAD" }),
      /## Facts that the change puts in doubt[^]*> Tax is a fifth/,
    );
  });
});
