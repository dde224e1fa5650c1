import assert from "node:assert/strict";
import { Harness } from "../../support/harness.ts";
import { Scratch } from "../../support/scratch.ts";
import { manyModules, SHOP } from "../../support/shop.ts";

Deno.test("uncommitted work names renames, binary and untracked files; staged work only what is staged", async () => {
  using repo = Scratch.repo(SHOP);
  await using tools = new Harness(repo);
  assert.match(await tools.text("project_diff"), /work tree: no changes$/);
  repo.git("mv", "shop/money.py", "shop/cash.py");
  repo.write({ "README.md": "New\n", "logo.png": new Uint8Array([0, 1, 0, 0, 255]), "中 文.txt": "hi\n" });
  assert.deepEqual((await tools.text("project_diff")).split("\n").slice(1, 5), [
    "- README.md (+1 -3)",
    "- logo.png (untracked, binary)",
    "- shop/cash.py (renamed from shop/money.py, +0 -0)",
    "- 中 文.txt (untracked, +1 -0)",
  ]);
  assert.deepEqual((await tools.json("project_diff", { staged: true })).data.changed_files, ["shop/cash.py"]);
  assert.deepEqual((await tools.json("project_diff", { glob: "*.md" })).data.changed_files, ["README.md"]);
  using plain = new Scratch({ a: "" });
  assert.equal((await tools.call("project_diff", { path: plain.root })).error, "git_unavailable");
});

Deno.test("a cut falls between hunks, lists every file, and pages past a hunk that is too large", async () => {
  const rows = (edited) =>
    Array.from({ length: 200 }, (_, i) => `${edited && i % 10 === 0 ? "edited" : "row"} ${i}\n`).join("");
  using repo = Scratch.repo({ "a.txt": rows(false), "c.txt": rows(false) });
  repo.write({ "a.txt": rows(true), "b.txt": "large\n".repeat(5000), "c.txt": rows(true) });
  await using tools = new Harness(repo);
  const hunksOf = (diff) => diff.split(/^(?=@@ |diff --git)/m).filter((part) => part.startsWith("@@"));
  const seen = [], notes = [];
  for (let offset = "0"; offset;) {
    const { data, metadata } = await tools.json("project_diff", { token_budget: 600, offset });
    assert.deepEqual(data.changed_files, ["a.txt", "b.txt", "c.txt"]);
    seen.push(...hunksOf(data.diff));
    notes.push(metadata.truncation_note);
    offset = /offset=(\d+)/.exec(metadata.truncation_note)?.[1];
  }
  assert.deepEqual(seen, hunksOf(repo.git("diff")));
  assert.match(notes.join(), /too large to show, in b.txt/);
});

Deno.test("a list of files that is itself over the budget is paged", async () => {
  using repo = Scratch.repo(manyModules(100, 1));
  await using tools = new Harness(repo);
  const { data, metadata } = await tools.json("project_diff", { commit: "HEAD", token_budget: 400 });
  assert.match(metadata.truncation_note, new RegExp(`of 100 files: offset=${data.changed_files.length}`));
});
