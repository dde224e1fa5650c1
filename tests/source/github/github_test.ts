import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { packTar } from "modern-tar";
import { listCaches } from "../../../lib/cache/housekeeping.ts";
import { SHOP_URL, throughGitHub } from "../../support/remote.ts";
import { Scratch } from "../../support/scratch.ts";
import { runCommand } from "../../support/server.ts";
import { manyModules, SHOP } from "../../support/shop.ts";

const README = { file_path: "README.md" };

function sizeOf(folder) {
  return [...Deno.readDirSync(folder)].reduce(
    (sum, { name, isDirectory }) =>
      sum + (isDirectory ? sizeOf(`${folder}/${name}`) : Deno.statSync(`${folder}/${name}`).size),
    0,
  );
}

Deno.test("one file costs three requests, everything three more, and a new process one", async () => {
  using repo = Scratch.repo(SHOP);
  await using remote = throughGitHub(repo);
  const { tools, server: { requests } } = remote;
  const read = await tools.json("project_get_file", { repo: "octo/shop", ref: "main", ...README });
  assert.deepEqual([read.path, read.data.content, requests.length], [
    "github.com/octo/shop@main",
    SHOP["README.md"],
    3,
  ]);
  for (const expected of [3, 1]) {
    requests.length = 0;
    await Promise.all([tools.text("project_list_files"), tools.text("project_map")]);
    await Promise.all([
      tools.text("project_search", { query: "cart" }),
      tools.map(),
      tools.text("project_overview"),
    ]);
    await tools.text("find_symbol", { name: "Cart" });
    await tools.text("project_get_files", { file_paths: Object.keys(SHOP) });
    assert.equal(requests.length, expected);
    await tools.restart();
  }
});

Deno.test("many files are read from the archive", async () => {
  const files = manyModules(40, 1);
  using repo = Scratch.repo(files);
  await using remote = throughGitHub(repo);
  assert.equal(
    (await remote.tools.json("project_get_files", { file_paths: Object.keys(files) })).data.files.length,
    40,
  );
  assert.equal(remote.server.requests.length, 8 + 4);
});

Deno.test("a URL names the ref, folder, file, lines, commit or pull request", async () => {
  using repo = Scratch.repo(SHOP);
  repo.git("checkout", "-qb", "feat/x");
  const commit = repo.commit("Add", { "a.ts": "one\ntwo\n" });
  repo.git("update-ref", "refs/pull/7/head", commit);
  repo.git("checkout", "-q", "main");
  repo.commit("Meanwhile", { "b.ts": "" });
  await using remote = throughGitHub(repo);
  const { tools } = remote;
  for (const name of ["repo", "file_path"]) {
    const { path, data } = await tools.json("project_get_file", {
      [name]: `${SHOP_URL}/blob/feat/x/a.ts#L2`,
    });
    assert.deepEqual([path, data], ["github.com/octo/shop@feat/x", { path: "a.ts", content: "two\n" }]);
  }
  assert.deepEqual(
    (await tools.json("project_list_files", { path: `${SHOP_URL}/tree/feat/x/tests` })).data.files,
    ["test_cart.py"],
  );
  for (const page of [`commit/${commit}`, "pull/7", "compare/main...feat/x", "compare/feat/x"]) {
    assert.deepEqual((await tools.json("project_diff", { repo: `${SHOP_URL}/${page}` })).data.changed_files, [
      "a.ts",
    ], page);
  }
  assert.match(await tools.text("project_list_files", { repo: `${SHOP_URL}/pull/7` }), /^a\.ts$/m);
  assert.match(await tools.map({ repo: "octo/old-name", ref: "feat/x" }), /class Cart/);

  for (
    const [name, args, expected] of [
      ["project_diff", {}, /invalid_argument.*no uncommitted/],
      ["project_diff", { staged: true }, /invalid_argument/],
      ["project_diff", { repo: `${SHOP_URL}/pull/8` }, /not_found.*pull\/8/],
      ["project_map", { repo: "octo/shop", path: repo.root }, /invalid_argument.*not both/],
      ["project_map", { path: repo.root, ref: "main" }, /invalid_argument.*ref goes with repo/],
      ["project_map", { ref: "-x" }, /invalid_argument/],
      ["project_map", { ref: "../../user" }, /invalid_argument/],
      ["project_map", { path: `${SHOP_URL}/tree/main/nope` }, /not_found.*no folder nope/],
      ["project_map", { repo: "https://gitlab.example/octo/shop" }, /invalid_argument.*gitlab.example/],
      [
        "project_get_files",
        { ref: "nope", file_paths: ["a"] },
        /^Error \[not_found.*no branch, tag or commit "nope"/,
      ],
      ["add_gotcha", { note: "x" }, /invalid_argument.*Clone/],
    ]
  ) assert.match((await tools.call(name, args)).text, expected);
});

Deno.test("a private repository asks for a token, which goes to the API alone", async () => {
  using repo = Scratch.repo(SHOP);
  const options = { token: "right-token", base: "/api/v3" };
  await using allowed = throughGitHub(repo, options);
  await allowed.tools.text("project_search", { repo: "octo/old-name", query: "cart" });
  assert.deepEqual(
    new Set(allowed.server.requests.map(({ host, authorization }) => `${host} ${authorization}`)),
    new Set(["api Bearer right-token", "archive null"]),
  );
  for (
    const [token, expected] of [["", /not_found.*set GITHUB_TOKEN/], ["wrong-token", /unauthorized.*401/], [
      "a\nwrong-token",
      /unauthorized/,
    ]]
  ) {
    await using refused = throughGitHub(repo, options, { token });
    for (
      const [name, args] of [["project_get_file", README], ["project_map", {}], ["project_diff", {
        commit: "main",
      }]]
    ) {
      const { text } = await refused.tools.call(name, args);
      assert.match(text, expected);
      assert.doesNotMatch(text, /wrong-token/);
    }
  }
});

Deno.test("a rate limit says when to retry, and a short one is waited out", async () => {
  using repo = Scratch.repo(SHOP);
  await using remote = throughGitHub(repo);
  const { tools, server } = remote;
  const reset = String(Math.floor(Date.now() / 1000) + 1790);
  for (
    const [status, headers, expected] of [
      [
        403,
        { "x-ratelimit-remaining": "0", "x-ratelimit-reset": reset },
        /Retry in 30 min, at 2.*set GITHUB_TOKEN/,
      ],
      [
        403,
        { "retry-after": "90", "x-ratelimit-remaining": "0", "x-ratelimit-reset": reset },
        /Retry in 90 s/,
      ],
      [429, {}, /Retry in 60 s/],
    ]
  ) {
    server.requests.length = 0;
    server.intercept = () => new Response("{}", { status, headers });
    const { text, error } = await tools.call("project_get_files", { file_paths: ["a", "b"] });
    assert.deepEqual([error, server.requests.length], ["rate_limited", 1]);
    assert.match(text, expected);
  }
  const replies = [
    new Response("", { status: 429, headers: { "retry-after": "0" } }),
    new Response("", { status: 502 }),
  ];
  server.intercept = () => replies.shift();
  assert.match(await tools.text("project_get_file", README), /Shop sells/);
});

Deno.test("a server that fails, stalls or is not GitHub gives a network error, and the next call works", async () => {
  using repo = Scratch.repo(SHOP);
  await using remote = throughGitHub(repo, { token: "right-token" }, { limits: { silenceMs: 1500 } });
  const { tools, server } = remote;
  const tar = gzipSync(
    await packTar([{ header: { name: "top/README.md", size: 2000 }, body: "x".repeat(2000) }]),
  );
  for (
    const [host, reply, expected] of [
      [
        "api",
        () => Response.json({ message: "Oops right-token" }, { status: 500 }),
        /answered 500 \(Oops …\)/,
      ],
      ["api", () => new Response("<html>"), /did not answer as GitHub does/],
      ["api", ({ route }) => Response.redirect(server.url + route), /redirects in a circle/],
      ["archive", () => new Response("no archive"), /damaged or cut short/],
      ["archive", () => new Response(tar.subarray(0, 60)), /damaged or cut short/],
      ["archive", () => new Response("", { status: 404 }), /answered 404/],
    ]
  ) {
    server.intercept = (request) => request.host === host ? reply(request) : undefined;
    const { text, error } = await tools.call("project_search", { query: "cart" });
    assert.equal(error, "network", text);
    assert.match(text, expected);
    assert.doesNotMatch(text, /right-token|link-secret/);
  }
  const stalled = [
    new Response(new ReadableStream({ start: (stream) => stream.enqueue(tar.subarray(0, 20)) })),
  ];
  server.intercept = ({ host }) => host === "archive" ? stalled.pop() : undefined;
  assert.match(await tools.text("project_search", { query: "cart" }), /class Cart/);
  assert.equal(stalled.length, 0);
});

Deno.test("truncated trees, paged commits and cut comparisons are completed", async () => {
  using repo = Scratch.repo({ ...SHOP, "gone.txt": "bye\n" });
  const added = Object.fromEntries(
    Array.from({ length: 310 }, (_, i) => [`d${i % 3}/e${i % 2}/f${i}.txt`, `${i}\n`]),
  );
  repo.git("mv", "gone.txt", "z.txt");
  repo.commit("Many", { ...added, "big.txt": "row\n".repeat(100) });
  await using remote = throughGitHub(repo, { treeLimit: 80, pageSize: 100, patchLimit: 200 });
  const { source } = await remote.tools.workspace();
  assert.deepEqual(
    (await source.list()).files.map(({ path }) => path),
    repo.git("ls-files").trim().split("\n"),
  );
  for (const commit of ["main", "main~1...main"]) {
    const { files, problems } = await source.changes({ commit });
    assert.deepEqual([files.length, files.reduce((sum, file) => sum + file.additions, 0), problems], [
      312,
      410,
      [],
    ]);
    assert.equal(files.at(-1).oldPath, "gone.txt");
  }
});

Deno.test("what an archive omits is fetched or named", async () => {
  using repo = Scratch.repo({
    ".gitattributes": "*.py export-ignore\n",
    "a.py": "needle = 1\n",
    "tests/b.py": "needle = 2\n",
  });
  repo.git("update-index", "--add", "--cacheinfo", `160000,${"1".repeat(40)},module`);
  repo.git("commit", "-qm", "Add a submodule");
  await using remote = throughGitHub(repo, {}, { limits: { singleFiles: 1 } });
  const { data, warnings } = await remote.tools.json("project_search", { query: "needle" });
  assert.deepEqual(data.matches.map(({ path }) => path), ["a.py"]);
  assert.match(
    warnings.join("\n"),
    /module: .*submodule[^]*tests\/b.py: Not searched: is not in GitHub's archive/,
  );
  assert.match(await remote.tools.text("project_get_file", { file_path: "tests/b.py" }), /needle = 2/);
});

Deno.test("an archive's own names and links are never used, and its size is limited", async () => {
  using repo = Scratch.repo({ "a.txt": "real\n" });
  await using remote = throughGitHub(repo, {}, { limits: { archiveBytes: 50_000 } });
  const { tools, server } = remote;
  const serve = async (...entries) => {
    const bytes = gzipSync(await packTar(entries));
    server.intercept = ({ host }) => host === "archive" ? new Response(bytes) : undefined;
  };
  const file = (name, body) => ({ header: { name, size: body.length }, body });
  await serve(file("top/padding", "0".repeat(100_000)));
  assert.equal((await tools.call("project_overview")).error, "too_large");
  await serve(file("top/../../escaped.txt", "fake\n"), file("top/a.txt", "fake\n"), {
    header: { name: "top/a.txt", size: 0, type: "symlink", linkname: repo.path(".git/config") },
  });
  assert.deepEqual((await tools.json("project_overview")).data.files, [{ path: "a.txt", content: "real\n" }]);
  assert.deepEqual([...Deno.readDirSync(tools.cache.root)].map(({ name }) => name), ["github"]);
});

Deno.test("downloads stay within their bound, and damaged or deleted ones are fetched again", async () => {
  using repo = Scratch.repo(SHOP);
  await using remote = throughGitHub(repo, {}, { limits: { diskBytes: 250_000, pinMs: 0 } });
  const { tools } = remote;
  const readLarge = async () => {
    const { source } = await tools.workspace();
    return new TextDecoder().decode(
      await source.readListed((await source.list()).files.find(({ path }) => path === "large.txt")),
    );
  };
  let commit;
  for (const digit of "12345") {
    commit = repo.commit("Grow", { "large.txt": digit.repeat(100_000) });
    assert.equal((await readLarge())[0], digit);
    assert.ok(sizeOf(tools.cache.root) <= 250_000);
  }
  assert.deepEqual(listCaches(tools.cache.root).map(({ repository }) => repository), [
    "Downloads from GitHub",
  ]);
  tools.cache.write({ [`github/${commit}/archive-v1`]: "garbage".repeat(20_000) });
  assert.equal(await readLarge(), "5".repeat(100_000));
  Deno.removeSync(tools.cache.path("github"), { recursive: true });
  assert.equal(await readLarge(), "5".repeat(100_000));
  Deno.removeSync(tools.cache.path("github"), { recursive: true });
  tools.cache.write({ github: "a file where the folder should be" });
  await tools.restart();
  assert.match(await tools.text("project_search", { query: "cart" }), /class Cart[^]*Warning: .*not kept/);
});

Deno.test("the command line takes a URL for a path, and its settings from the environment", async () => {
  using repo = Scratch.repo(SHOP);
  await using remote = throughGitHub(repo, { token: "right-token" });
  const env = { GITHUB_API_URL: remote.server.url, GH_TOKEN: "right-token" };
  const { code, stdout, stderr } = await runCommand(["map", `${SHOP_URL}.git`], { env });
  assert.deepEqual([code, stderr], [0, ""]);
  assert.match(stdout, /class Cart/);
});
