import assert from "node:assert/strict";
import { Scratch } from "../../support/scratch.ts";
import { connect, runCommand } from "../../support/server.ts";
import { SHOP } from "../../support/shop.ts";

Deno.test("20 writes at once from several processes are all readable", async () => {
  using repo = Scratch.repo(SHOP);
  await Promise.all([0, 1, 2, 3].map(async (writer) => {
    await using server = await connect({ cwd: repo.path("shop") });
    await Promise.all([0, 1, 2, 3, 4].flatMap((i) => [
      server.call("add_fact", { claim: `Fact ${writer}.${i}` }),
      server.call("add_gotcha", { note: `Trap ${writer}.${i}` }),
      server.call("add_decision", { title: "Same title", body: `${writer}.${i}` }),
    ]));
  }));
  const { facts, gotchas, decisions, warnings } = JSON.parse(
    (await runCommand(["show", "--json", "--root", repo.root])).stdout,
  );
  assert.deepEqual(
    [facts.length, gotchas.length, new Set(decisions.map(({ body }) => body)).size, warnings],
    [20, 20, 20, []],
  );
  assert.equal(facts[0].added_by, "test");
  assert.equal(repo.git("status", "--porcelain"), "?? .ai-memory/\n");
});

Deno.test("verify-facts fails when a fact is in doubt, from any folder of the repository", async () => {
  using repo = Scratch.repo(SHOP);
  const run = (...args: string[]) => runCommand(args, { cwd: repo.path("shop") });
  const added = await run(
    "add-fact",
    "Tax is a fifth",
    "--file",
    "cart.py",
    "--lines",
    "13",
    "--tag",
    "a",
    "--tag",
    "b",
    "--by",
    "Ada",
  );
  assert.match(added.stdout, /^fact_id=\w{12}; 1 total facts\n$/);
  assert.partialDeepStrictEqual(JSON.parse((await run("list-facts", "--json")).stdout), [{
    tags: ["a", "b"],
    added_by: "Ada",
  }]);
  assert.equal((await run("verify-facts")).code, 0);

  repo.write({ "shop/cart.py": SHOP["shop/cart.py"].replace("0.2", "0.25") });
  const { code, stdout } = await run("verify-facts");
  assert.equal(code, 1);
  assert.match(stdout, /changed.*shop\/cart\.py:13[^]*an uncommitted edit/);
  assert.partialDeepStrictEqual(JSON.parse((await run("verify-facts", "--json")).stdout), {
    ok: false,
    counts: { changed: 1 },
  });
});

Deno.test("init adds its block once, to the right file", async () => {
  for (
    const [files, path] of [[{}, "CLAUDE.md"], [{ "AGENTS.md": "# Rules\r\nBe kind" }, "AGENTS.md"]] as const
  ) {
    using repo = Scratch.repo({ ...SHOP, ...files });
    await runCommand(["init", "--no-claude-md"], { cwd: repo.root });
    assert.equal(repo.git("status", "--porcelain"), "?? .ai-memory/\n");
    await runCommand(["init"], { cwd: repo.root });
    const text = repo.read(path);
    assert.match(
      text,
      /^(# Rules\r\nBe kind\r\n\r\n)?<!-- BEGIN: repo-memory -->[^]*<!-- END: repo-memory -->\r?\n$/,
    );
    repo.commit("Start the memory");
    await runCommand(["init"], { cwd: repo.root });
    assert.equal(repo.git("status", "--porcelain"), "");
  }
});
