import assert from "node:assert/strict";
import { Harness } from "../../support/harness.ts";
import { Scratch } from "../../support/scratch.ts";

const FILES = {
  "src/cart.ts":
    "export class Cart {\n  addItem() { return checkStock(); }\n}\nexport function checkStock() {}\n",
  "src/css.ts": "",
  "src/middleware/cors/index.ts": "export function cors() {}\n",
  ...Object.fromEntries(Array.from({ length: 40 }, (_, n) => [`docs/${n}/index.ts`, ""])),
};

Deno.test("a miss names the nearest thing or the next call, under its old code", async () => {
  using repo = Scratch.repo(FILES);
  repo.git("tag", "2.1.0");
  await using tools = new Harness(repo);
  await tools.text("add_fact", { claim: "Stock is checked first", tags: ["stock"] });
  for (
    const [tool, args, advice, code] of [
      ["find_symbol", { name: "checkStok" }, "Nearest: checkStock (src/cart.ts:4)", "not_found"],
      ["find_symbol", { name: "Cart.emptyEverything" }, "Cart is in src/cart.ts", "not_found"],
      ["trace_calls", { from: "additem_" }, "Nearest: Cart.addItem", "not_found"],
      ["trace_calls", { from: "checkStock", to: "addItem" }, "Swap from and to"],
      ["project_get_file", { file_path: "lib/Cart.ts" }, "Nearest: src/cart.ts", "not_found"],
      [
        "project_get_file",
        { file_path: "src/middleware/cors.ts" },
        "Nearest: src/middleware/cors/",
        "not_found",
      ],
      [
        "project_get_file",
        { file_path: "src/middlewares/cors/index.ts" },
        "Nearest: src/middleware/cors/index.ts",
        "not_found",
      ],
      ["project_get_file", { file_path: "src" }, "It has src/cart.ts, src/css.ts", "unreadable"],
      ["find_code", { query: "cors", files: ["src/midleware"] }, "Nearest: src/middleware/", "not_found"],
      ["find_code", { query: "zzqxv" }, "project_search"],
      ["project_search", { query: "checkStok" }, "Nearest names: checkStock"],
      ["project_search", { query: "stock of the cart" }, "find_code"],
      ["project_search", { query: "addItem", glob: "docs" }, "Try without glob"],
      ["project_search", { query: "cors", glob: "cors/*.ts" }, "**/cors/*.ts matches 1 file"],
      ["project_list_files", { glob: "src/*.py" }, "The extensions here: .ts"],
      ["project_list_files", { extension: "rb" }, "The extensions here: .ts"],
      ["project_overview", { include: ["src/midleware/**"] }, "Nearest: src/middleware/"],
      ["project_diff", { commit: "v2.1.0" }, "Nearest: 2.1.0", "not_found"],
      ["get_impact", { commit: "deadbeef" }, "Branches: main", "not_found"],
      ["get_history", { section: "commits", author: "Adda" }, "Did you mean Ada?"],
      ["get_history", { section: "commits", query: "zzqxv" }, "Use fewer words"],
      ["get_repo_memory", { task: "zzqxv" }, "Nothing recorded bears on this"],
    ] as const
  ) {
    for (const format of ["markdown", "json"]) {
      // A trace's JSON is its paths alone.
      if (format === "json" && tool === "trace_calls" && !code) continue;
      const { text, error } = await tools.call(tool, { ...args, format });
      assert.ok(text.includes(advice), `${tool} ${JSON.stringify(args)}: ${text}`);
      assert.equal(error, code);
    }
  }
  assert.match(
    await tools.text("list_facts", { tag: "stok", format: "markdown" }),
    /Did you mean the tag stock\?/,
  );
  assert.deepEqual(await tools.json("list_facts", { tag: "stok" }), []);
  assert.match(await tools.text("get_repo_memory", { task: "stock" }), /^Most relevant first/m);
});

Deno.test("a file's fault is told where the file bears on the answer, and by refresh_cache", async () => {
  using repo = Scratch.repo({
    "old.py": Uint8Array.from("# caf\xe9\ndef brew(): pass\n", (letter) => letter.charCodeAt(0)),
    "other.py": "def alone(): pass\n",
  });
  repo.write({ "huge.py": `def giant(): pass\n${"x = 1\n".repeat(3_000_000)}` });
  await using tools = new Harness(repo);
  const named = async (tool: string, args = {}) =>
    (await tools.call(tool, args)).text.match(
      /\w+\.py(?=: (larger|Not searched|It is not))|(?<=not parsed: )\w+\.py/g,
    );
  await tools.map();
  // A file that is too large to search may use any name.
  assert.deepEqual(await named("find_symbol", { name: "alone" }), ["huge.py"]);
  assert.deepEqual(await named("find_symbol", { name: "brew" }), ["huge.py", "old.py"]);
  assert.deepEqual(await named("find_symbol", { name: "giant" }), ["huge.py"]);
  assert.deepEqual(await named("project_search", { query: "giant" }), ["huge.py"]);
  assert.deepEqual(await named("refresh_cache"), ["huge.py", "old.py"]);
});
