/** What holds for every source. Each case runs on a checkout, and on the same repository through GitHub. */
import assert from "node:assert/strict";
import { ENCODINGS } from "../support/encodings.ts";
import { onDisk, throughGitHub } from "../support/remote.ts";
import { Scratch } from "../support/scratch.ts";
import { SHOP } from "../support/shop.ts";

const ODD_NAMES = [
  "src/中文/a.cs",
  "a b#c?d%20.txt",
  'q"uote.txt',
  "new\nline.txt",
  `${"long/".repeat(30)}f.txt`,
];
const BINARY = new Uint8Array([0, 1, 2, 3, 255, 0, 7, 0, 0]);
const numbered = (count, edits = {}) =>
  Array.from({ length: count }, (_, i) => `${edits[i + 1] ?? `line ${i + 1}`}\n`).join("");

function contract(name, makeRepo, check) {
  for (
    const [kind, open] of [["local", onDisk], [
      "GitHub",
      (repo) => throughGitHub(repo, {}, { limits: { pinMs: 0 } }),
    ]]
  ) {
    Deno.test(`${kind}: ${name}`, async () => {
      using repo = makeRepo();
      await using opened = open(repo);
      await check(opened.tools, (await opened.tools.workspace()).source, repo);
    });
  }
}

contract(
  "lists regular files once, sorted, and reads each both ways",
  () => {
    const repo = Scratch.repo();
    Deno.symlinkSync("a b#c?d%20.txt", repo.path("link"));
    repo.commit("Start", { ...Object.fromEntries(ODD_NAMES.map((path) => [path, path])), "empty": "" });
    return repo;
  },
  async (_, source) => {
    assert.equal(new TextDecoder().decode(await source.read("link")), "a b#c?d%20.txt");
    for (const path of ODD_NAMES) assert.equal(new TextDecoder().decode(await source.read(path)), path);
    const { files, problems } = await source.list();
    assert.deepEqual([files.map(({ path }) => path), problems], [[...ODD_NAMES, "empty"].sort(), []]);
    for (const file of files) {
      const bytes = await source.readListed(file);
      assert.equal(new TextDecoder().decode(bytes), file.path === "empty" ? "" : file.path);
      assert.equal(bytes.length, file.size);
    }
  },
);

contract(
  "no read leaves the repository or enters .git",
  () => {
    const repo = Scratch.repo();
    Deno.symlinkSync("../outside", repo.path("out"));
    repo.commit("Start", SHOP);
    return repo;
  },
  async (tools, source) => {
    for (const path of ["../x", "shop/../../x", "/no/such/file", ".git/config", "shop/../.GIT/HEAD", "out"]) {
      await assert.rejects(source.read(path), { code: "path_traversal" }, path);
      assert.equal((await tools.call("project_get_file", { file_path: path })).error, "path_traversal", path);
    }
    await assert.rejects(source.read("a\0b"), { code: "invalid_argument" });
    await assert.rejects(source.read("shop"), { code: "unreadable", message: /is a folder/ });
    assert.match(
      (await tools.call("project_get_file", { file_path: "cart.py" })).text,
      /not_found.*Nearest: shop\/cart.py/,
    );
  },
);

contract(
  "an empty file is a success, a binary one an error, and a bad path fails alone",
  () =>
    Scratch.repo({
      "empty.py": "",
      "blob.dat": BINARY,
      "list.json": '[{"type":"file"}]',
      "a/b.txt": numbered(5),
    }),
  async (tools) => {
    assert.deepEqual((await tools.json("project_get_file", { file_path: "empty.py" })).data, {
      path: "empty.py",
      content: "",
    });
    const { data } = await tools.json("project_get_files", {
      file_paths: ["list.json", "blob.dat", "nope", ".\\a\\b.txt"],
    });
    assert.deepEqual(data.files, [{ path: "list.json", content: '[{"type":"file"}]' }, {
      path: "a/b.txt",
      content: numbered(5),
    }]);
    assert.deepEqual(data.errors.map(({ path, code }) => [path, code]), [["blob.dat", "unreadable"], [
      "nope",
      "not_found",
    ]]);
    assert.equal(
      (await tools.json("project_get_file", { file_path: "a/b.txt", lines: "4-99" })).data.content,
      "line 4\nline 5\n",
    );
  },
);

const ACCENTED = "# café\ndef größe():\n    return 'naïve'\n";
contract(
  "every encoding reads and searches like the clean file",
  () =>
    Scratch.repo(
      Object.fromEntries(Object.values(ENCODINGS).map((encode, i) => [`f${i}.py`, encode(ACCENTED)])),
    ),
  async (tools) => {
    const { matches } = (await tools.json("project_search", { query: "NAÏVE" })).data;
    assert.equal(matches.length, Object.keys(ENCODINGS).length);
    for (const { path, ...match } of matches) {
      assert.deepEqual(match, { line: 3, text: "return 'naïve'", symbol: "größe" });
      assert.equal((await tools.json("project_get_file", { file_path: path })).data.content, ACCENTED);
    }
  },
);

contract(
  "attributes that change an archive change no answer, and the repository's own exclusions hold",
  () =>
    Scratch.repo({
      ".gitattributes": "tests export-ignore\nversion.txt export-subst\n*.bat eol=crlf\n",
      "tests/t.py": "needle = 1\n",
      "version.txt": "needle $Format:%H$\n",
      "run.bat": "needle\n",
      "sub/.repoloreignore": "big/\n*.log\n!keep.log\n",
      ".repolore.json": '{"exclude": ["/skip"]}',
      "skip/a.txt": "needle\n",
      "sub/big/x.txt": "needle\n",
      "sub/a.log": "needle\n",
      "sub/keep.log": "needle\n",
    }),
  async (tools) => {
    const { data, warnings } = await tools.json("project_search", { query: "needle" });
    assert.deepEqual(data.matches.map(({ path, text }) => `${path} ${text}`).sort(), [
      "run.bat needle",
      "sub/keep.log needle",
      "tests/t.py needle = 1",
      "version.txt needle $Format:%H$",
    ]);
    assert.equal(warnings, undefined);
  },
);

contract("maps, packs and symbols follow a new commit", () => Scratch.repo(SHOP), async (tools, _, repo) => {
  assert.match(await tools.map(), /shop\/cart.py:\n +5 class Cart:/);
  assert.match(
    await tools.text("find_symbol", { name: "Cart.total" }),
    /shop\/cart.py:11 method[^]*shop\/checkout.py/,
  );
  repo.commit("Move", { "shop/cart.py": `\n\n${SHOP["shop/cart.py"]}` });
  assert.match(
    await tools.text("find_symbol", { name: "Cart.total", include_body: true }),
    /cart.py:13 .*\n```py\n +def total/,
  );
  const { data } = await tools.json("project_overview");
  assert.deepEqual(data.files.map(({ path }) => path), Object.keys(SHOP).sort());
  assert.equal(data.tree, (await tools.json("project_map")).data.tree);
});

contract(
  "a diff is git's, for a root, a commit, a merge and both kinds of range",
  () => {
    const repo = Scratch.repo({
      "both.txt": numbered(30),
      "old.txt": numbered(20, { 1: "old" }),
      "gone.txt": "bye\n",
      "main.txt": "a\n",
    });
    repo.git("tag", "root");
    repo.git("checkout", "-qb", "feature");
    repo.git("mv", "old.txt", "new.txt");
    repo.git("rm", "-q", "gone.txt");
    repo.commit("Work", {
      "both.txt": numbered(30, { 2: "feature" }),
      "new.txt": numbered(20, { 1: "new" }),
      "logo.png": BINARY,
      "blob.dat": new Uint8Array([...BINARY, 9, 0]),
      "empty.txt": "",
      "tail.txt": "no newline",
    });
    repo.git("checkout", "-q", "main");
    repo.commit("Meanwhile", { "both.txt": numbered(30, { 29: "main" }), "main.txt": "b\n" });
    repo.git("checkout", "-qb", "merged");
    repo.git("merge", "-q", "--no-edit", "feature");
    return repo;
  },
  async (tools, _, repo) => {
    const empty = repo.git("hash-object", "-t", "tree", "/dev/null").trim();
    const hunks = (diff) =>
      diff.split("\n").filter((line) => /^([ \\]|[+-](?![+-]{2} )|@@|rename |Binary)/.test(line)).map((
        line,
      ) => line.replace(/ @@.*/, ""));
    const byFile = (diff) => diff.split(/^(?=diff --git )/m).sort().map(hunks);
    for (
      const [commit, ...sides] of [
        ["root", empty, "root"],
        ["feature", "root", "feature"],
        ["merged", "main", "merged"],
        ["main...feature", "root", "feature"],
        ["main..feature", "main", "feature"],
        ["root..", "root", "HEAD"],
      ]
    ) {
      const { data } = await tools.json("project_diff", { commit });
      assert.deepEqual(
        data.changed_files,
        repo.git("diff", "--name-only", ...sides).trim().split("\n"),
        commit,
      );
      assert.deepEqual(byFile(data.diff), byFile(repo.git("diff", ...sides)), commit);
    }
    assert.equal((await tools.call("project_diff", { commit: "--output=x" })).error, "invalid_argument");
    for (const commit of ["nope", "main..nope"]) {
      assert.equal((await tools.call("project_diff", { commit })).error, "not_found");
    }
  },
);

contract(
  "what the repository excludes stays out of diffs and reads",
  () => {
    const files = (age) => ({
      "src/private/a.py": `A = "PRIVATE ${age}"\n`,
      "src/hidden/b.py": `B = "HIDDEN ${age}"\n`,
      "src/inner/c.py": `C = "INNER ${age}"\n`,
      "src/ok.py": `ok = "${age}"\n`,
    });
    const repo = Scratch.repo({
      ...files("old"),
      "src/private/moved.py": numbered(20, { 1: "PRIVATE" }),
      ".repolore.json": '{"exclude": ["src/private/"]}',
      ".repoloreignore": "src/hidden/\n",
      "src/.repolore.json": '{"exclude": ["/inner"]}',
    });
    repo.git("mv", "src/private/moved.py", "src/moved.py");
    repo.commit("Edit", { ...files("new"), "src/moved.py": numbered(20) });
    return repo;
  },
  async (tools) => {
    const diff = await tools.text("project_diff", { commit: "HEAD" });
    assert.match(diff, /src\/moved.py \(added[^]*\+ok = "new"[^]*Left out by .*: 3 changed files/);
    assert.doesNotMatch(diff, /private|hidden|inner/i);
    for (const file_path of ["src/private/a.py", "src/hidden/b.py", "src/inner/c.py"]) {
      assert.match((await tools.call("project_get_file", { file_path })).text, /unreadable.* is excluded by/);
    }
  },
);

contract(
  "a Kubernetes Secret is masked in a diff that does not show its kind",
  () => {
    const secret = (value) => ({
      "k.yaml": `kind: Secret\ndata:\n${"  # filler\n".repeat(8)}  conn: ${value}\n`,
    });
    const repo = Scratch.repo({ ...secret("aGVsbG8="), "app.yaml": "a: 1\nbuild: release2024\n" });
    repo.commit("Rotate", { ...secret("d29ybGQ="), "app.yaml": "a: 2\nbuild: release2024\n" });
    return repo;
  },
  async (tools) => {
    assert.match(
      await tools.text("project_diff", { commit: "HEAD" }),
      /build: release2024[^]*- {2}conn: \[masked\]\n\+ {2}conn: \[masked\]/,
    );
  },
);

contract("a config gives files their language, in every tool that parses", () => {
  const cart = (body) => `<?php\nclass Cart {\n  function total() {\n    return ${body};\n  }\n}\n`;
  const repo = Scratch.repo({
    ".repolore.json": '{"languages": {"*.inc": "PHP", "old/*.inc": "c"}}',
    "src/cart.inc": cart(1),
    "src/pay.inc": "<?php\nfunction pay(Cart $cart) { return $cart->total(); }\n",
    "old/table.inc": "int lookup(int key) { return key; }\n",
    "own/.repolore.json": '{"languages": {"*.inc": "python"}}',
    "own/job.inc": "def nightly():\n    pass\n",
  });
  repo.commit("Edit", { "src/cart.inc": cart(2) });
  return repo;
}, async (tools) => {
  const map = await tools.map();
  for (const name of ["class Cart", "int lookup", "def nightly"]) assert.ok(map.includes(name), map);
  const { references } = await tools.json("find_symbol", { name: "Cart.total" });
  assert.deepEqual(references.map(({ path }) => path), ["src/pay.inc"]);
  assert.match(await tools.text("project_get_file", { file_path: "src/cart.inc", outline: true }), /total/);
});
