import assert from "node:assert/strict";
import { isRemoteUrl, parseAddress } from "../../../lib/source/github/address.ts";
import { GitHubClient } from "../../../lib/source/github/client.ts";

const plain = (value) => JSON.parse(JSON.stringify(value));

Deno.test("every ordinary form of address is read", () => {
  const within = (isFile, ...segments) => ({ within: { segments, isFile } });
  for (
    const [written, expected] of [
      ["https://github.com/o/r.js", {}],
      ["http://www.github.com/o/r.js.git/", {}],
      ["github.com/o/r.js?tab=readme#usage", {}],
      ["git@github.com:o/r.js.git", {}],
      ["ssh://git@github.com/o/r.js.git", {}],
      ["git+https://github.com/o/r.js.git", {}],
      ["https://github.com/o/r.js/issues/4", {}],
      ["github.com/o/r.js@feat/x", { ref: "feat/x" }],
      ["https://github.com/o/r.js/tree/main/a%20b", within(false, "main", "a b")],
      ["https://github.com/o/r.js/blob/feat/x/a.ts#L3-L9", {
        ...within(true, "feat", "x", "a.ts"),
        lines: "L3-L9",
      }],
      ["https://raw.githubusercontent.com/o/r.js/refs/heads/main/a.ts", within(true, "main", "a.ts")],
      ["https://github.com/o/r.js/commit/abc1234.patch", { ref: "abc1234", commit: "abc1234" }],
      ["https://github.com/o/r.js/compare/v1...v2", { ref: "v2", commit: "v1...v2" }],
      ["https://github.com/o/r.js/pull/7/files", { ref: "refs/pull/7/head", pull: 7 }],
      ["https://github.com/o/r.js/releases/tag/v1.2", { ref: "v1.2" }],
    ]
  ) {
    assert.ok(isRemoteUrl(written), written);
    assert.deepEqual(plain(parseAddress(written)), {
      host: "github.com",
      owner: "o",
      name: "r.js",
      ...expected,
    }, written);
  }
  assert.deepEqual(plain(parseAddress(" o/r.git ")), { owner: "o", name: "r" });
  assert.deepEqual(parseAddress("o/r@v1"), { owner: "o", name: "r", ref: "v1" });
  assert.ok(!isRemoteUrl("o/r") && !isRemoteUrl("file:///r"));
});

Deno.test("anything else is refused, without quoting a token in it", () => {
  for (
    const written of [
      "o",
      "o/r/x",
      "../r",
      "o/..",
      "o/r?x=1",
      "/home/me/r",
      "https://me:hush@github.com/o",
      "https://github.com/o/r/pull/x",
    ]
  ) {
    assert.throws(
      () => parseAddress(written),
      (error) => error.code === "invalid_argument" && !error.message.includes("hush"),
      written,
    );
  }
});

Deno.test("a URL must be on the host that the API belongs to", () => {
  // A client sends nothing until it is asked for a route.
  const client = (apiUrl) => new GitHubClient({ apiUrl, token: "" });
  assert.equal(client("https://git.example/api/v3/").webHost, "git.example");
  assert.equal(client("https://api.acme.ghe.com").webHost, "acme.ghe.com");
  client("https://git.example/api/v3").checkHost("git.example");
  assert.throws(() => client("https://git.example/api/v3").checkHost("github.com"), /Unset GITHUB_API_URL/);
  assert.throws(() => client("git.example"), /GITHUB_API_URL must be/);
});
