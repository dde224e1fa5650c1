import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import * as fc from "fast-check";
import { Harness } from "../support/harness.ts";
import { Scratch } from "../support/scratch.ts";
import { PROJECT } from "../support/server.ts";
import { SHOP } from "../support/shop.ts";

const FEE =
  "def fee(amount, rate):\n    surcharge = lookup('card', amount)\n    return surcharge * rate + 1\n";
const OTHER = "def other():\n    return None\n";

async function check(tools: Harness) {
  const [{ status, current }] = await tools.json("list_facts");
  return current ? `${status} ${current.file}:${current.lines}` : status;
}

/** A fact on `lines` of pay.py, read after `change`. */
async function after(change: (repo: Scratch) => unknown, lines: string | null = "1-3", files = {}) {
  using repo = Scratch.repo({ "pay.py": `${FEE}\n${OTHER}`, ...files });
  await using tools = new Harness(repo);
  await tools.text("add_fact", { claim: "Fees", file: "pay.py", lines });
  change(repo);
  return await check(tools);
}

const rewrite = (text: string, more = {}) => (repo: Scratch) => repo.write({ "pay.py": text, ...more });

Deno.test("layout is no change", async () => {
  assert.equal(
    await after(rewrite(`${FEE}\n${OTHER}`.replaceAll("\n", "\r\n").replaceAll("    ", "\t"))),
    "fresh pay.py:1-3",
  );
  const wrapped =
    'def fee(\n  amount,\n  rate,\n):\n  surcharge = lookup("card", amount)\n\n  return surcharge*rate + 1';
  assert.equal(await after(rewrite(wrapped)), "fresh pay.py:1-7");
});

Deno.test("moved code is found: down its file, renamed, or in another file", async () => {
  assert.equal(await after(rewrite(`${OTHER}\n${FEE}`)), "moved pay.py:4-6");
  assert.equal(
    await after((repo) => Deno.renameSync(repo.path("pay.py"), repo.path("billing.py"))),
    "moved billing.py:1-3",
  );
  assert.equal(
    await after((repo) => Deno.renameSync(repo.path("pay.py"), repo.path("billing.py")), null),
    "moved billing.py:null",
  );
  assert.equal(await after(rewrite(OTHER, { "lib/fees.py": `import x\n${FEE}` })), "moved lib/fees.py:2-4");
  assert.equal(await after(rewrite(`\n\n${FEE}\n${OTHER}`), "1-4"), "moved pay.py:3-6");
});

Deno.test("edited code is changed, and deleted code is gone", async () => {
  assert.equal(await after(rewrite(`\n${FEE.replace("+ 1", "+ 10")}`)), "changed pay.py:2-4");
  assert.equal(await after(rewrite(`${FEE}\n${OTHER}# more\n`), null), "changed pay.py:null");
  assert.equal(await after(rewrite(OTHER)), "gone");
  assert.equal(await after((repo) => Deno.removeSync(repo.path("pay.py"))), "gone");
});

Deno.test("a copy is not taken for the original", async () => {
  assert.equal(
    await after(rewrite(FEE.replace("+ 1", "+ 2")), "1-3", { "copy.py": FEE }),
    "changed pay.py:1-3",
  );
  assert.equal(await after(rewrite(OTHER), "1-3", { "copy.py": FEE }), "gone");
  const twins = `${OTHER}\ndef twin():\n    return None\n`;
  assert.equal(
    await after(rewrite(twins.replace("None", "0")), "2", { "pay.py": twins }),
    "changed pay.py:2",
  );
  const twice = "def f(x):\n    a()\n    log(x)\n    b()\n    c()\n    log(x)\n    d()\n";
  assert.equal(
    await after(rewrite(twice.replace("log(x)", "log(y)")), "3", { "pay.py": twice }),
    "changed pay.py:3",
  );
  assert.equal(await after(rewrite(`\n\n\n${twice}`), "6", { "pay.py": twice }), "moved pay.py:9");
});

Deno.test("a changed fact names its commits, and confirming anchors it again", async () => {
  using repo = Scratch.repo({ "pay.py": `${FEE}\n${OTHER}` });
  await using tools = new Harness(repo);
  const { fact_id } = await tools.json("add_fact", { claim: "Fees", file: "pay.py", lines: "1-3" });
  const hash = repo.commit("Raise the fee", { "pay.py": `${FEE.replace("+ 1", "+ 2")}\n${OTHER}` });
  repo.commit("Touch something else", {
    "pay.py": `${FEE.replace("+ 1", "+ 2")}\n${OTHER.replace("None", "0")}`,
  });
  assert.deepEqual((await tools.json("list_facts", { status: "changed" }))[0].changed_by, [{
    hash,
    subject: "Raise the fee",
  }]);
  assert.match(await tools.text("get_repo_memory"), /changed: may no longer hold[^]*Raise the fee/);
  const [{ seen }] = await tools.json("list_facts");
  assert.equal(
    await tools.text("update_fact", { id: fact_id, action: "confirm", seen }),
    `confirmed ${fact_id} at pay.py:1-3\n\`\`\`\n${FEE.replace("+ 1", "+ 2")}\`\`\``,
  );
  assert.equal(await check(tools), "fresh pay.py:1-3");
});

Deno.test("anchors survive a squash and a shallow clone", async () => {
  using repo = Scratch.repo({ "pay.py": FEE }), clone = new Scratch();
  await using tools = new Harness(repo);
  await tools.text("add_fact", { claim: "Fees", file: "pay.py", lines: "2" });
  repo.git("mv", "pay.py", "billing.py");
  repo.write({ "billing.py": `${OTHER}${FEE}` });
  repo.git("checkout", "-q", "--orphan", "squashed");
  repo.commit("Everything");
  repo.commit("More");
  clone.git("clone", "-q", "--depth=1", `file://${repo.root}`, ".");
  await using cloned = new Harness(clone);
  assert.equal(await check(cloned), "moved billing.py:4");
});

Deno.test("a fact that repo-memory wrote is anchored from the commit that added it", async () => {
  using repo = Scratch.repo(SHOP);
  cpSync(`${PROJECT}tests/fixtures/memory_repo_memory`, repo.path(".ai-memory"), { recursive: true });
  await using tools = new Harness(repo);
  const statuses = async () => (await tools.json("list_facts")).map(({ status }) => status);
  assert.deepEqual(await statuses(), ["unanchored", "unanchored", "unanchored", "gone"]);
  repo.commit("Remember");
  assert.deepEqual(await statuses(), ["fresh", "unanchored", "fresh", "gone"]);
  repo.commit("Edit", {
    "shop/cart.py": `\n${SHOP["shop/cart.py"]}`,
    "shop/money.py": "class Money: pass\n",
  });
  assert.deepEqual(await statuses(), ["moved", "unanchored", "changed", "gone"]);
});

Deno.test("after random edits, a fact is intact exactly when its lines are", async () => {
  const lines = Array.from({ length: 12 }, (_, i) => `value_${i} = compute(${i})`);
  const edits = fc.array(fc.tuple(fc.nat(11), fc.constantFrom("before", "extend", "space", "drop")), {
    maxLength: 4,
  });
  await fc.assert(
    fc.asyncProperty(fc.nat(9), fc.nat(2), edits, async (first, more, steps) => {
      const edited = lines.map((line) => [line]);
      let isIntact = true;
      for (const [at, kind] of new Map(steps)) {
        const line = lines[at];
        edited[at] = {
          before: ["inserted()", line],
          extend: [`${line} + 1`],
          space: [line.replace("=", "  = ")],
          drop: [],
        }[kind];
        isIntact &&= kind === "space" || at > first + more || at < first + +(kind === "before");
      }
      const start = edited.slice(0, first + 1).flat().length;
      const span = (from: number) => more ? `${from}-${from + more}` : `${from}`;
      const result = await after(rewrite(edited.flat().join("\n")), span(first + 1), {
        "pay.py": lines.join("\n"),
      });
      if (isIntact) assert.equal(result, `${start === first + 1 ? "fresh" : "moved"} pay.py:${span(start)}`);
      else assert.match(result, /^(changed|gone)/);
    }),
    { seed: 11, numRuns: 25 },
  );
});
