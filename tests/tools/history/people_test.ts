import assert from "node:assert/strict";
import { identify } from "../../../lib/git/history/identities.ts";
import { parseCodeOwners } from "../../../lib/git/history/code_owners.ts";
import { Harness } from "../../support/harness.ts";
import { Scratch } from "../../support/scratch.ts";

/** One commit to `a.py` for each author. */
function edit(repo: Scratch, authors: readonly string[], message = "Change", date = "") {
  return authors.map((author) =>
    repo.commit(message, { "a.py": `def f():\n    return "${crypto.randomUUID()}"\n` }, { author, date })
  );
}

async function owners(tools: Harness, path = "a.py") {
  const { ownership } = await tools.json("get_history", { section: "ownership" });
  return ownership[path].contributors.map(({ author, commits }) => `${author} ${commits}`);
}

async function reviewers(tools: Harness, args: object = { files: ["a.py"] }) {
  return (await tools.json("get_impact", args)).reviewers.map(({ author }) => author);
}

Deno.test("signatures are joined by address, handle or a rare name, never by a common name or a placeholder", () => {
  const hub = "users.noreply.github.com";
  for (
    const [people, ...signed] of [
      [1, "Mira Oakes <mira@a.test>", "moakes <MIRA@a.test>"],
      [1, `Mira <12+moakes@${hub}>`, `M <moakes@${hub}>`, `Oakes <12+renamed@${hub}>`],
      [1, `Mira Oakes <12+mira-o@${hub}>`, "mira-o <m@a.test>"],
      [1, "Mira Oakes <mira@a.test>", "Mira Oakes <oakes@b.test>"],
      [1, "Alex <alexq@a.test>", "Alex <alexq@b.test>"],
      [1, `tmk <3+tmk@${hub}>`, "tmk <t@a.test>"],
      [1, "Hyeonseo Kim <one@a.test>", "Hyeonseo Kim <two@b.test>"],
      [2, "Alex <one@a.test>", "Alex <two@b.test>"],
      [2, "Wei Wang <one@a.test>", "Wei Wang <two@b.test>"],
      [2, "Your Name <one@a.test>", "Your Name <two@b.test>"],
      [2, "Mira Oakes <you@example.com>", "Tom Reed <you@example.com>"],
      [2, "Mira Oakes <>", "Tom Reed <>"],
      [3, "Mira Oakes <crew@a.test>", "Tom Reed <crew@a.test>", "Ana Ruiz <crew@a.test>"],
      [2, "Mira Oakes <mira@a.test>", "release-bot <mira@a.test>"],
    ] as const
  ) {
    const found = identify(signed.map((each) => {
      const [name, email] = each.slice(0, -1).split(" <");
      return { name, email, commits: 1 };
    }));
    assert.equal(new Set(found.map(({ author }) => author)).size, people, signed.join(", "));
  }
});

Deno.test("a co-author is the author only with a part of that name, and seldom seen without them", () => {
  for (
    const [people, name, commits] of [[1, "Mira", 2], [1, "mira_oakes_laptop", 2], [2, "Mira", 9], [
      2,
      "Mira Reed",
      2,
    ]] as const
  ) {
    const found = identify([
      { name: "Mira Oakes", email: "one@a.test", commits: 5 },
      { name, email: "two@b.test", commits, coAuthorOf: [0, 0] },
    ]);
    assert.equal(new Set(found.map(({ author }) => author)).size, people, name);
  }
});

Deno.test("two names at one address are one owner and one reviewer, also across nested repositories", async () => {
  using repo = Scratch.repo();
  using inner = Scratch.repo();
  const full = "Mira Oakes <mira@example.test>", handle = "moakes <mira@example.test>";
  edit(repo, [full, handle, handle, "Bo", "Bo"]);
  await using tools = new Harness(repo);
  assert.deepEqual(await owners(tools), ["Mira Oakes 3", "Bo 2"]);
  assert.deepEqual(await reviewers(tools), ["Mira Oakes", "Bo"]);
  assert.equal((await tools.json("get_history", { author: "moakes" })).totalMatches, 3);

  edit(inner, [handle, handle, "Bo <other@b.test>"]);
  repo.git("clone", "-q", inner.root, "lib");
  assert.deepEqual(await owners(tools, "lib/a.py"), ["Mira Oakes 2", "Bo (other@b.test) 1"]);
  repo.write({ ".mailmap": "Mo <mira@example.test>\n" });
  assert.deepEqual(await owners(tools), ["Mo 3", "Bo 2"]);
});

Deno.test("a co-author knows the file and can review it, and a coding agent cannot", async () => {
  using repo = Scratch.repo();
  const trailers = [
    "Bo <bo@example.com>",
    "Ada <ada@example.com>",
    "Claude <noreply@anthropic.com>",
    "nobody",
  ];
  edit(
    repo,
    Array(5).fill("Ada"),
    `Change\n\n${trailers.map((each) => `Co-authored-by: ${each}`).join("\n")}`,
  );
  await using tools = new Harness(repo);
  assert.deepEqual(await owners(tools), ["Ada 5", "Bo 5"]);
  assert.deepEqual((await tools.json("risk_report")).heldByOne, []);
  assert.deepEqual(await reviewers(tools, { commit: "HEAD" }), []);
  edit(repo, ["Ada"]);
  await tools.restart();
  assert.deepEqual(await reviewers(tools, { commit: "HEAD" }), ["Bo"]);
});

Deno.test("commits in .git-blame-ignore-revs give no ownership", async () => {
  using repo = Scratch.repo();
  const [, ...restyled] = edit(repo, ["Ada", "Sty", "Sty"]);
  await using tools = new Harness(repo);
  assert.deepEqual(await owners(tools), ["Sty 2", "Ada 1"]);
  repo.write({ ".git-blame-ignore-revs": `# Restyling\n${restyled.join(" # quotes\r\n")}\n` });
  assert.deepEqual(await owners(tools), ["Ada 1"]);
});

Deno.test("beside someone who has left stands their own count", async () => {
  using repo = Scratch.repo();
  edit(repo, ["Al", "Al", "Bo", "Cy", "Di"], "Change", "2020-01-01T00:00Z");
  repo.commit("Go on", { "b.py": "" });
  await using tools = new Harness(repo);
  const [{ author, files }] = (await tools.json("risk_report")).heldByDeparted;
  assert.deepEqual([author, files], ["Al", [{ path: "a.py", held: 2, commits: 5, heldByAllDeparted: 5 }]]);
});

Deno.test("CODEOWNERS stands beside history, and a disagreement is named", async () => {
  using repo = Scratch.repo({ "b.py": "", "c.py": "" });
  edit(repo, ["Bo", "Bo", "Bo"]);
  repo.write({ ".github/CODEOWNERS": "* @ada\nc.py @shop/core\n" });
  await using tools = new Harness(repo);
  const { ownership } = await tools.json("get_history", { section: "ownership" });
  assert.deepEqual(ownership["b.py"].codeOwners.disagreements, []);
  assert.deepEqual(ownership["c.py"].codeOwners.unmatched, ["@shop/core"]);
  assert.match(
    await tools.text("why_is_this_weird", { file_path: "a.py" }),
    /CODEOWNERS:1 names @ada\. History disagrees: @ada \(Ada\) has no commit here; Bo, with 3 of 3 commits, is not/,
  );
});

Deno.test("the last rule of CODEOWNERS that matches holds, in each section", () => {
  const ownersOf = parseCodeOwners(
    "* @all\ndocs/* @docs # flat\n/free/\nmy\\ file a@b.test\n[Database] @dba\n*.sql\n",
  );
  assert.deepEqual(
    ["docs/a.md", "docs/deep/a.md", "free/a", "x/my file", "x/a.sql"].map((path) => ownersOf(path)?.owners),
    [["@docs"], ["@all"], undefined, ["a@b.test"], ["@all", "@dba"]],
  );
});
