import assert from "node:assert/strict";
import * as fc from "fast-check";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { FileTree } from "../../../lib/render/tree.ts";
import { packProject } from "../../../lib/tools/files/pack.ts";
import { ToolContext } from "../../../lib/tools/frame/context.ts";
import { Harness } from "../../support/harness.ts";
import { Scratch } from "../../support/scratch.ts";
import { runCommand } from "../../support/server.ts";
import { manyModules, SHOP } from "../../support/shop.ts";

const KEY = `-----BEGIN RSA PRIVATE KEY-----\n${"hush".repeat(16)}\n-----END RSA PRIVATE KEY-----\n`;

Deno.test("every answer is valid and within any budget", async () => {
  const files = manyModules(60);
  using repo = Scratch.repo(files);
  await using tools = new Harness(repo);
  for (
    const [name, args] of Object.entries({
      project_overview: {},
      project_map: {},
      project_list_files: {},
      project_search: { query: "step", context: 1 },
      project_get_file: { file_path: "app/part1.py" },
      project_get_files: { file_paths: Object.keys(files) },
      project_diff: { commit: "HEAD" },
      find_symbol: { name: "step_1_0", include_body: true },
    })
  ) {
    for (const format of ["markdown", "json"]) {
      for (const token_budget of [5, 60, "540", 2500, 1e9]) {
        const text = await tools.text(name, { ...args, format, token_budget });
        assert.ok(countTokens(text) <= token_budget, `${name} ${format} ${token_budget}`);
        if (format === "json") assert.ok(JSON.parse(text).ok || token_budget < 540 || name === "find_symbol");
      }
    }
    for (const token_budget of [0, -1]) {
      assert.equal((await tools.call(name, { ...args, token_budget })).error, "invalid_argument");
    }
  }
});

Deno.test("a read and a listing start no index", async () => {
  using repo = Scratch.repo(SHOP);
  await using tools = new Harness(repo);
  assert.deepEqual(
    await tools.json("project_get_file", { file_path: repo.path("shop/utils.py"), lines: "2" }),
    {
      ok: true,
      tool: "project_get_file",
      path: repo.root,
      data: { path: "shop/utils.py", content: "    return table[key]\n" },
      metadata: {
        file_count: 1,
        character_count: 22,
        truncated: false,
        start_line: 2,
        end_line: 2,
        total_lines: 2,
      },
    },
  );
  await Promise.all([
    tools.text("project_map"),
    tools.text("project_list_files"),
    tools.text("project_diff"),
  ]);
  assert.deepEqual([...Deno.readDirSync(tools.cache.root)], []);
  for (const lines of ["banana", "0", "9-3", "3"]) {
    assert.equal(
      (await tools.call("project_get_file", { file_path: "shop/utils.py", lines })).error,
      "invalid_argument",
    );
  }
});

Deno.test("a cut file goes on where its note says, and the caps hold whatever the budget", async () => {
  const content = Array.from({ length: 400 }, (_, i) => `row ${i} 🍪\n`).join("");
  using repo = new Scratch({
    "a.txt": content,
    "huge.txt": "some words\n".repeat(50_000),
    ...manyModules(52, 1),
  });
  await using tools = new Harness(repo);
  let seen = "";
  for (let lines = "1-"; lines;) {
    const { data, metadata } = await tools.json("project_get_file", {
      file_path: "a.txt",
      lines,
      token_budget: 700,
    });
    seen += data.content;
    lines = /lines="(.*)"/.exec(metadata.truncation_note)?.[1];
  }
  assert.equal(seen, content);
  const { data, metadata } = await tools.json("project_get_file", {
    file_path: "huge.txt",
    token_budget: 1e9,
  });
  assert.ok(metadata.truncated && data.content.length <= 400_000 && data.content.length > 380_000);
  const many = await tools.json("project_get_files", { file_paths: Object.keys(manyModules(52, 1)) });
  assert.equal(many.data.files.length, 50);
  assert.match(many.metadata.truncation_note, /last 2/);
  const mixed = await tools.json("project_get_files", { file_paths: ["huge.txt", "app/part1.py"] });
  assert.equal(mixed.data.files[1].content, repo.read("app/part1.py"));
});

Deno.test("files are chosen by extension and by glob", async () => {
  using repo = new Scratch({
    "a.PY": "",
    "happy": "",
    "app/[id].ts": "",
    "app/i.ts": "",
    "app/x/b.py": "",
    "lib/app/c.ts": "",
  });
  await using tools = new Harness(repo);
  for (
    const [args, expected] of [
      [{ extension: "py" }, "a.PY app/x/b.py"],
      [{ extension: ".py", glob: "app" }, "app/x/b.py"],
      [{ glob: "*.ts" }, "app/[id].ts app/i.ts lib/app/c.ts"],
      [{ glob: ".\\app\\*.ts" }, "app/[id].ts app/i.ts"],
      [{ glob: "app/[id].ts" }, "app/[id].ts"],
      [{ glob: "!*.{ts,py}" }, "a.PY happy"],
      [{ glob: "x/" }, "app/x/b.py"],
      [{ offset: 5 }, "lib/app/c.ts"],
    ]
  ) assert.equal((await tools.json("project_list_files", args)).data.files.join(" "), expected);
  assert.equal((await tools.call("project_list_files", { glob: "../*" })).error, "path_traversal");
});

Deno.test("a tree is drawn whole, or folded so that it still counts every file", () => {
  const paths = ["a/b/c.py", "a/d.py", "e.py"];
  assert.equal(
    new FileTree("r", paths).draw(99).text,
    "r/\n├── a/\n│   ├── b/\n│   │   └── c.py\n│   └── d.py\n└── e.py",
  );
  assert.equal(new FileTree("r", paths, 1).draw(99).text, "r/\n├── a/ (2 files)\n└── e.py");
  const path = fc.tuple(fc.array(fc.constantFrom("a", "b", "tests"), { maxLength: 4 }), fc.nat(9))
    .map(([folders, n]) => [...folders, `f${n}.py`].join("/"));
  fc.assert(
    fc.property(fc.uniqueArray(path, { maxLength: 80, size: "max" }), fc.nat(120), (all, lines) => {
      const tree = new FileTree("r", all.sort()), { text, files } = tree.draw(lines);
      const folded = [...text.matchAll(/(\d+) (more )?file/g)].reduce((sum, [, count]) => sum + +count, 0);
      assert.equal(files.length + folded, all.length);
      assert.ok(text.split("\n").length <= lines + 2 || lines >= tree.mostLines);
      assert.deepEqual(tree.draw(tree.mostLines).files, all);
    }),
    { seed: 5 },
  );
});

Deno.test("a pack that is cut keeps the most important whole, outlines the next and names the rest", async () => {
  using repo = Scratch.repo(manyModules(60));
  await using tools = new Harness(repo);
  const { data, metadata } = await tools.json("project_overview", { token_budget: 4000 });
  assert.ok(data.files.some(({ path }) => path === "app/part1.py"));
  for (const { path, content } of data.files) assert.equal(content, repo.read(path));
  assert.match(data.signatures, /^app\/part\d+.py:\n +\d+ def step/);
  assert.ok(data.left_out.length > 0 && data.left_out.every((path) => !data.signatures.includes(path)));
  const counts = /(\d+) whole, (\d+) as signatures and (\d+) not/.exec(metadata.truncation_note).slice(1);
  assert.equal(counts.reduce((sum, count) => sum + +count, 0), 60);

  const request = { include: ["app/part1*", "app/part2.py"], exclude: ["part1?.py"], budget: Infinity };
  const pack = await packProject(await tools.workspace(), request, new ToolContext(tools.session, {}));
  assert.deepEqual(pack.data.files.map(({ path }) => path), ["app/part1.py", "app/part2.py"]);
  assert.deepEqual([pack.tokens, pack.isCut], [countTokens(pack.text), false]);
});

Deno.test("secrets stay out of packs, searches and diffs, and no content breaks a fence", async () => {
  const secrets = {
    ".env": "A=hush",

    "deploy/prod.env": "hush",
    "id_rsa": "hush",
    "tls.pem": KEY,
  };
  using repo = Scratch.repo();
  repo.write({
    ...secrets,
    ".env.example": "A=fill",
    ".npmrc": "_authToken=hush1234567890",
    "parse.py": "'-----BEGIN PRIVATE KEY-----'\n",
    "x.`md": "````\n",
  });
  await using tools = new Harness(repo);
  const { data } = await tools.json("project_overview");
  assert.deepEqual(data.secrets_left_out.sort(), Object.keys(secrets));
  assert.deepEqual(data.files.map(({ path }) => path), [".env.example", ".npmrc", "parse.py", "x.`md"]);
  assert.match(await tools.text("project_overview"), /## x.`md\n`````\n````\n`````/);
  for (
    const [name, args] of [["project_overview"], ["project_search", { query: "h" }], ["project_search", {
      query: "zzz",
    }], ["project_diff"]]
  ) {
    const text = await tools.text(name, args);
    assert.doesNotMatch(text, /hush/);
    assert.match(text, /tls.pem.*secret|secret.*tls.pem/);
  }
  assert.match(await tools.text("project_get_file", { file_path: ".env" }), /A=hush/);
});

Deno.test("--path and --output write the whole pack, without an earlier one", async () => {
  using repo = Scratch.repo(manyModules(30));
  repo.write({ "pack.md": "earlier pack" });
  const { code, stdout } = await runCommand(["--path", repo.root, "--output", repo.path("pack.md")]);
  assert.deepEqual([code, stdout], [0, ""]);
  assert.equal(repo.read("pack.md").match(/^## /gm).length, 30);
});
