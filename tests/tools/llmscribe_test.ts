import assert from "node:assert/strict";
import { basename } from "node:path";
import { callTool } from "../../lib/tools/frame/call.ts";
import { asLlmScribe } from "../../lib/tools/llmscribe/tools.ts";
import { TOOLS } from "../../lib/tools/registry.ts";
import { throughGitHub } from "../support/remote.ts";
import { Scratch } from "../support/scratch.ts";
import { connect, runCommand } from "../support/server.ts";

const FILES = {
  "README.md": "# Cart 🛒\r\n",
  "cart.txt": "none\n",
  "cart/total.py": "def total(cart):\n    return sum(Cart)\n",
  "logo.png": Uint8Array.of(137, 80, 0, 1),
  ".env": "TOKEN=abcdefgh12345678\n",
};
const TEXTS = ["README.md", "cart/total.py", "cart.txt"];
const treeOf = (name: string) =>
  `${name}/\n├── cart\n│   └── total.py\n├── cart.txt\n├── logo.png\n└── README.md`;
const CONTENTS = `\n--- README.md ---\n# Cart 🛒\n\n--- cart/total.py ---\n${
  FILES["cart/total.py"]
}\n--- cart.txt ---\nnone\n`;

async function scribe(repo: Scratch) {
  const server = await connect({ cwd: repo.root }, ["serve", "--compat", "llmscribe"]);
  async function text(tool: string, args = {}) {
    const { text, isError } = await server.call(tool, args);
    assert.equal(isError, false, text);
    return text;
  }
  const json = async (tool: string, args = {}) => JSON.parse(await text(tool, { ...args, format: "json" }));
  return { ...server, text, json };
}

Deno.test("--compat llmscribe answers in LLMScribe's shapes, and leaves the other tools alone", async () => {
  using repo = Scratch.repo(FILES);
  await using server = await scribe(repo);
  const tree = treeOf(basename(repo.root));
  const answers = async (tool: string, args: object, data: object, metadata: object, markdown: string) => {
    assert.deepEqual(await server.json(tool, args), { ok: true, tool, path: repo.root, data, metadata });
    assert.equal(await server.text(tool, args), `### llmscribe: ${tool}\nPath: ${repo.root}\n\n${markdown}`);
  };
  const heading = `Selected Files Directory Structure:\n\n${tree}`;
  const contents = ["# Cart 🛒\n", FILES["cart/total.py"], "none\n"];
  await answers(
    "project_map",
    { path: " ", ref: "ignored", format: "xml" },
    { tree, files: TEXTS.map((path) => ({ path })) },
    { file_count: 3 },
    heading,
  );
  await answers(
    "project_overview",
    { path: null },
    { tree, files: TEXTS.map((path, i) => ({ path, content: contents[i] })) },
    { file_count: 3, character_count: [...contents.join("") + tree].length },
    `${heading}\n\nFile Contents:\n${CONTENTS}`,
  );
  await answers(
    "project_list_files",
    {},
    { files: TEXTS, extension_filter: null },
    { file_count: 3 },
    TEXTS.join("\n"),
  );
  await answers(
    "project_list_files",
    { extension: "PY" },
    { files: ["cart/total.py"], extension_filter: "PY" },
    { file_count: 1 },
    "cart/total.py",
  );
  await answers(
    "project_search",
    { query: "cart" },
    {
      query: "cart",
      matches: [
        { file: "README.md", path_match: false, line_matches: [{ line: 1, content: "# Cart 🛒" }] },
        {
          file: "cart/total.py",
          path_match: true,
          line_matches: [{ line: 1, content: "def total(cart):" }, { line: 2, content: "return sum(Cart)" }],
        },
        { file: "cart.txt", path_match: true, line_matches: [] },
      ],
    },
    { match_count: 3 },
    "Search results for 'cart':\n\nFile: README.md\n  Line 1: # Cart 🛒\n\nFile: cart/total.py\n" +
      "  Line 1: def total(cart):\n  Line 2: return sum(Cart)\n\nFile: cart.txt\n  (Filename match)",
  );
  await answers(
    "project_get_file",
    { file_path: "./README.md" },
    { file_path: "README.md", content: contents[0] },
    { character_count: 9 },
    "--- README.md ---\n# Cart 🛒\n",
  );
  const { data, metadata } = await server.json("project_get_files", {
    file_paths: ["cart.txt", "", "gone.py", "cart"],
  });
  assert.deepEqual(data.results[0], { file_path: "cart.txt", ok: true, content: "none\n" });
  assert.deepEqual(
    data.results.slice(1).map(({ file_path, ok, error }) => [file_path, ok, error.code]),
    [["", false, "invalid_argument"], ["gone.py", false, "file_not_found"], ["cart", false, "not_a_file"]],
  );
  assert.deepEqual(metadata, { file_count: 4, success_count: 1, error_count: 3, character_count: 5 });

  const { tools } = await server.client.listTools();
  assert.deepEqual(tools.map(({ name }) => name), TOOLS.map(({ name }) => name));
  const { properties, required } = tools.find(({ name }) => name === "project_search")!.inputSchema;
  assert.deepEqual([Object.keys(properties), required], [["query", "path", "repo", "ref", "format"], [
    "query",
  ]]);
  assert.equal((await server.call("find_symbol", {})).isError, true);
});

Deno.test("a failure has LLMScribe's code, and is an ordinary answer", async () => {
  using repo = Scratch.repo(FILES), plain = new Scratch({ "a.py": "" });
  await using server = await scribe(repo);
  for (
    const [tool, args, code] of [
      ["project_map", { path: repo.path("absent") }, "invalid_path"],
      ["project_map", { path: repo.path("cart.txt") }, "not_a_directory"],
      ["project_map", { path: ".", repo: "octo/shop" }, "invalid_argument"],
      ["project_search", { query: "" }, "empty_query"],
      ["project_get_file", { file_path: "" }, "invalid_argument"],
      ["project_get_file", { file_path: "../outside.txt" }, "path_traversal"],
      ["project_get_file", { file_path: "absent.py" }, "file_not_found"],
      ["project_get_file", { file_path: "cart" }, "not_a_file"],
      ["project_get_file", { file_path: "logo.png" }, "not_text_file"],
      ["project_get_files", { file_paths: [] }, "invalid_argument"],
      ["project_diff", { commit: "--output=x" }, "invalid_ref"],
      ["project_diff", { commit: "absent" }, "invalid_ref"],
      ["project_diff", { path: plain.root }, "git_unavailable"],
    ] as const
  ) {
    const reply = await server.json(tool, args), { message } = reply.error;
    assert.deepEqual(reply, { ok: false, tool, error: { code, message } });
    assert.equal(await server.text(tool, args), `### llmscribe: ${tool}\nError [${code}]: ${message}`);
  }
});

Deno.test("only LLMScribe's caps cut an answer", async () => {
  const long = "a line of words\n".repeat(15_000);
  using repo = Scratch.repo({ "a.txt": long, "b.txt": long, "c.txt": "c" });
  await using server = await scribe(repo);
  assert.equal((await server.json("project_get_file", { file_path: "a.txt" })).data.content, long);
  const cut = `${long.slice(0, 400_000 - long.length)}\n[Content truncated]`;
  const overview = await server.json("project_overview");
  assert.deepEqual([overview.data.files.map(({ content }) => content), overview.metadata.truncated], [[
    long,
    cut,
  ], true]);
  const many = await server.json("project_get_files", { file_paths: Array(51).fill("c.txt") });
  assert.deepEqual([many.data.results.length, many.metadata.file_count, many.metadata.truncated], [
    50,
    51,
    true,
  ]);
  repo.write({ "a.txt": "" });
  const { data } = await server.json("project_diff");
  assert.deepEqual([data.diff.slice(200_000), data.truncated], [
    "\n\n[Diff truncated after 200,000 characters]",
    true,
  ]);
});

Deno.test("commit is compared with the working tree, and the files are git's status", async () => {
  using repo = Scratch.repo({ "a.txt": "first\n", "old.txt": "moved\n" });
  repo.commit("Second", { "a.txt": "second\n" });
  repo.git("mv", "old.txt", "new name.txt");
  repo.write({ "a.txt": "third\n", "notes/untracked.txt": "draft\n" });
  await using server = await scribe(repo);
  for (
    const [args, lines] of [[{}, ["-second", "+third"]], [{ commit: "HEAD~1" }, ["-first", "+third"]], [
      { commit: "HEAD~1..HEAD" },
      ["-first", "+second"],
    ], [{ staged: true }, null]] as const
  ) {
    const { data: { diff, ...data }, metadata } = await server.json("project_diff", args);
    assert.deepEqual(diff.match(/^[-+]\w+$/gm), lines);
    assert.deepEqual(data, {
      staged: false,
      commit: null,
      ...args,
      changed_files: ["a.txt", "new name.txt", "notes/"],
      status_lines: repo.git("status", "--porcelain").trimEnd().split("\n"),
      truncated: false,
    });
    assert.deepEqual(metadata, { changed_file_count: 3, character_count: diff.length, truncated: false });
  }
});

Deno.test("on GitHub, commit is the base of ref, and a missing repository is not a missing file", async () => {
  using repo = Scratch.repo(FILES);
  const first = repo.git("rev-parse", "HEAD").trim();
  repo.commit("Second", { "cart.txt": "one\n" });
  repo.commit("Third", { "README.md": "# Shop\n" });
  await using remote = throughGitHub(repo);
  const json = async (name: string, args: object) => {
    const tool = asLlmScribe(TOOLS).find((each) => each.name === name)!;
    return JSON.parse(
      (await callTool(tool, { repo: "octo/shop", format: "json", ...args }, remote.tools.session)).text,
    );
  };
  const map = await json("project_map", {});
  assert.deepEqual([map.path, map.data.tree], ["github.com/octo/shop", treeOf("shop")]);
  const diff = await json("project_diff", { commit: first, ref: "main" });
  assert.deepEqual([diff.path, diff.data.status_lines], ["github.com/octo/shop@main", [
    "M README.md",
    "M cart.txt",
  ]]);
  assert.equal((await json("project_diff", {})).error.code, "invalid_ref");
  assert.equal((await json("project_get_file", { file_path: "absent.py" })).error.code, "file_not_found");
  assert.equal(
    (await json("project_get_file", { file_path: "a.py", repo: "octo/gone" })).error.code,
    "repo_not_found",
  );
});

Deno.test("LLMScribe's command writes project_overview.txt, or the tree alone", async () => {
  using repo = Scratch.repo(FILES);
  const heading = `Selected Files Directory Structure:\n\n${treeOf(basename(repo.root))}`;
  const run = (...args: string[]) => runCommand(args, { cwd: repo.root });
  assert.equal(
    (await run("--path", ".", "--tree-only")).stdout,
    "Done. 7 lines written to: project_overview.txt\n",
  );
  assert.equal(repo.read("project_overview.txt"), `${heading}\n`);
  await run("llmscribe");
  assert.equal(repo.read("project_overview.txt"), `${heading}\n\nFile Contents:\n${CONTENTS}`);
  await run("llmscribe", "--path", "cart", "--tree-only", "--output", "new/tree.txt");
  assert.match(repo.read("new/tree.txt"), /cart\/\n└── total.py\n$/);
  assert.equal((await run("llmscribe", "--path", "cart.txt")).code, 1);
});
