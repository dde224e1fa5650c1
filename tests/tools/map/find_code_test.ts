/** Each case has one plain answer, or asks only that a result be there, so that none hangs on the fitted weights. */
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { Harness, headings } from "../../support/harness.ts";
import { Scratch } from "../../support/scratch.ts";
import { manyModules, SHOP } from "../../support/shop.ts";

const steps = (from: number, count: number) =>
  Array.from({ length: count }, (_, i) => `    row = shift(row, ${from + i})\n`).join("");

const PROJECT = {
  ...manyModules(12),
  ...SHOP,
  "shop/ledger.py": `def reconcile(\n    row,\n    strict=False,\n):\n${steps(0, 150)}` +
    `    row = apply_overdraft_penalty(row)\n${steps(150, 150)}    return row\n`,
  "shop/courier.py":
    "def send_parcel(parcel, retries=3):\n    for _ in range(retries):\n        parcel.post()\n",
  "deploy/settings.yaml": "service:\n  name: shop\nwarehouse:\n  shelf_capacity: 40\n",
  "templates/invoice.html": "<html>\n<body>\n<footer>Thank you, {{ buyer }}</footer>\n</body>\n</html>\n",
  "docs/returns.md": "# Returns\n\nA voucher expires after ninety days.\n",
};

const JAM = `print_receipt jams the printer on long paper rolls
Traceback (most recent call last):
  File "/srv/site/shop/receipt.py", line 6, in print_receipt
    print(amount.cents)
OSError: the printer jams on long paper rolls`;

async function open(files: Record<string, string> = PROJECT) {
  const repo = Scratch.repo(files), tools = new Harness(repo);
  await Promise.all([tools.state(), (await tools.workspace()).history()]);
  return {
    repo,
    tools,
    text: (query: string, args = {}) => tools.text("find_code", { query, ...args }),
    results: async (query: string, args = {}) => (await tools.json("find_code", { query, ...args })).results,
    async [Symbol.asyncDispose]() {
      await tools[Symbol.asyncDispose]();
      repo[Symbol.dispose]();
    },
  };
}

const names = (results: { name: string }[]) => results.map(({ name }) => name);
const paths = (results: { path: string }[]) => results.map(({ path }) => path);

Deno.test("find_code on one project", async (t) => {
  await using project = await open();
  const { repo, tools, text, results } = project;

  await t.step("a bare identifier gives its definition whole, numbered as a read would be", async () => {
    assert.ok((await text("plus_tax")).startsWith(
      "1. shop/money.py:7-8 Money.plus_tax (it has that name)\n```\n" +
        '7\t    def plus_tax(self, rate: float) -> "Money":\n' +
        "8\t        return Money(round(self.cents * (1 + rate)))\n```\n",
    ));
    const [{ notes: _, ...first }] = await results("Cart.total()");
    assert.deepEqual(first, {
      path: "shop/cart.py",
      name: "Cart.total",
      kind: "method",
      line: 11,
      start_line: 11,
      end_line: 13,
      why: "it has that name",
      shown: [[11, 13]],
      text: SHOP["shop/cart.py"].split("\n").slice(10, 13).join("\n"),
    });
  });

  await t.step(
    "a long result shows its whole signature and what matches, with every gap marked",
    async () => {
      const query = "overdraft penalty", [{ name, shown, text: source }] = await results(query);
      assert.equal(name, "reconcile");
      assert.deepEqual(shown[0], [1, 4]);
      assert.match(source, /\n…\n[^]*apply_overdraft_penalty/);
      assert.ok(source.split("\n").length < 40);
      const rows = (await text(query)).split("```")[1].trim().split("\n");
      const covered = rows.flatMap((row) => {
        const [, first, last = first] = /^(?:… )?(\d+)(?:-(\d+))?/.exec(row)!.map((n) => n && Number(n));
        return Array.from({ length: +last - +first + 1 }, (_, i) => +first + i);
      });
      assert.deepEqual(covered, Array.from({ length: 306 }, (_, i) => i + 1));
    },
  );

  await t.step("shown and text agree with the file, and no code is shown twice", async () => {
    for (const query of [JAM, "overdraft penalty", "cart total discount", "shelf capacity", "step label"]) {
      const bodies = [];
      for (const { path, line, start_line, end_line, shown, text } of await results(query)) {
        const lines = repo.read(path).split("\n");
        assert.equal(text, shown.map(([a, b]) => lines.slice(a - 1, b).join("\n")).join("\n…\n"));
        assert.ok([line, ...shown.flat()].every((each) => start_line <= each && each <= end_line));
        for (const [a, b] of shown) {
          for (let n = a; n <= b; n++) {
            if (n !== line && /return/.test(lines[n - 1])) bodies.push(`${path}:${n}`);
          }
        }
      }
      assert.deepEqual(bodies, [...new Set(bodies)]);
    }
  });

  await t.step("a traceback leads to its frame, and the answer stops early with ten results", async () => {
    const { results, confidence } = await tools.json("find_code", { query: JAM });
    assert.deepEqual([results[0].name, confidence], ["print_receipt", "high"]);
    assert.ok(results.length >= 10);
    assert.deepEqual(results[9].shown, [[results[9].line, results[9].line]]);
    const answer = await text(JAM);
    assert.ok(countTokens(answer) < 1000);
    assert.doesNotMatch(answer, /stands out|raise token_budget/);
    const bare =
      'It crashes\nTraceback (most recent call last):\n  File "/x/app/part7.py", line 29, in step_7_6';
    assert.equal((await project.results(bare))[0].name, "step_7_6");
  });

  await t.step("it says when nothing stands out, and when nothing matches", async () => {
    assert.match(await text("value label"), /^No result stands out/);
    assert.match(await text("teleportation"), /^Nothing matches/);
    assert.deepEqual(await results("teleportation"), []);
    assert.equal((await tools.call("find_code", { query: " " })).error, "invalid_argument");
  });

  await t.step("a short question finds code, config, a template or a doc", async () => {
    const answers = [
      ["where are retries configured?", "shop/courier.py", "retries=3"],
      ["where is the shelf capacity set?", "deploy/settings.yaml", "shelf_capacity: 40"],
      ["which template has the invoice footer?", "templates/invoice.html", "<footer>"],
      ["when does a voucher expire?", "docs/returns.md", "ninety days"],
    ];
    for (const [query, path, source] of answers) {
      const [first] = await results(query);
      assert.equal(first.path, path, query);
      assert.ok(first.text.includes(source), query);
    }
  });

  await t.step("a span is cited by the line that matches", async () => {
    const [{ kind, line }] = await results("invoice footer");
    assert.deepEqual([kind, line], ["span", 3]);
  });

  await t.step("files narrows the search to files and folders, tests included", async () => {
    assert.deepEqual([...new Set(paths(await results(JAM, { files: ["money.py"] })))], ["shop/money.py"]);
    assert.equal((await results("cart total", { files: ["tests"] }))[0].name, "test_total_of_empty_cart");
    assert.deepEqual(paths(await results("shop", { files: "deploy" })), ["deploy/settings.yaml"]);
    assert.match(
      (await tools.call("find_code", { query: "cart", files: ["shop/crat.py"] })).text,
      /shop\/cart\.py/,
    );
  });

  await t.step("a report's template changes nothing", async () => {
    const title = "The total is wrong\n", body = "A discount is taken off twice.\n";
    const template = "<!-- Say which printer and paper you use. -->\n### Steps to reproduce\n" +
      `- [x] I have searched for my receipt\n${body}### Versions\nparcel: 1.2.3\n`;
    assert.equal(await text(title + template), await text(title + body));
  });

  await t.step("a why names evidence that is there, and no filler word", async () => {
    const filler = "Please fix this bug: it does not work after the change, and we still get the same";
    for (
      const query of [`${filler} overdraft`, `Printer jams\n${filler} paper`, "when does a voucher expire?"]
    ) {
      for (const { why, path } of await results(query)) {
        const words = /\bhas (?!the quoted|words of|the words)([^;]+)/.exec(why)?.[1].split(", ") ?? [];
        for (const word of words) {
          assert.ok(!filler.toLowerCase().split(/\W+/).includes(word.toLowerCase()), why);
          assert.ok((path + repo.read(path)).toLowerCase().includes(word.toLowerCase().slice(0, 4)), why);
        }
      }
    }
    assert.equal((await results("A voucher\nIt does not expire.")).at(-1).why, "a guess");
  });

  await t.step("any budget is kept, and the answer stays valid", async () => {
    await fc.assert(
      fc.asyncProperty(
        fc.oneof(fc.integer({ min: 1, max: 80 }), fc.integer({ min: 80, max: 2500 })),
        fc.constantFrom(JAM, "reconcile", "value label", "teleportation", `Overdraft penalty\n${JAM}`),
        fc.constantFrom("json", "markdown"),
        async (token_budget, query, format) => {
          const answer = await text(query, { token_budget, format, unknown: 1 });
          assert.ok(countTokens(answer) <= token_budget, answer);
          if (format === "json") JSON.parse(answer);
          else if (token_budget > 80) assert.equal((answer.match(/^```$/gm)?.length ?? 0) % 2, 0);
        },
      ),
      { seed: 4, numRuns: 80 },
    );
    assert.match(
      await text(JAM, { token_budget: 150 }),
      /6\t +print\(amount[^]*\(\d+ more: raise token_budget\)$/,
    );
  });

  await t.step("the map marks what it believes in, and is shorter when it is sure", async () => {
    const sure = await tools.map({ task: JAM }), unsure = await tools.map({ task: "value label" });
    assert.match(sure, /^shop\/receipt\.py:\n(.+\n)*? +4 def print_receipt.*\n +# likely here: \w/);
    assert.doesNotMatch(unsure, /likely here/);
    assert.ok(headings(sure).length < headings(unsure).length);
  });
});

Deno.test("the first result has its callers, tests, earlier fix, facts and gotchas", async () => {
  await using project = await open(SHOP);
  const { repo, tools, results } = project;
  const fix = repo.commit("Fix the total of a cart", { "shop/cart.py": `${SHOP["shop/cart.py"]}\n` });
  const cite = (claim: string, lines: string) =>
    tools.json("add_fact", { claim, file: "shop/cart.py", lines });
  const { fact_id } = await cite("Discounts come off before tax", "11-13");
  await cite("Names are unique", "8-9");
  await tools.json("add_gotcha", { note: "shop/cart.py counts in cents" });
  await tools.json("add_gotcha", { note: "shop/cli.py never exits" });
  const notes = [
    "Callers: check_out shop/checkout.py:6",
    "Tests: test_total_of_empty_cart tests/test_cart.py:5",
    `Earlier fix to its file: ${fix.slice(0, 8)} "Fix the total of a cart"`,
    `Fact ${fact_id} [fresh]: "Discounts come off before tax"`,
    'Gotcha: "shop/cart.py counts in cents"',
  ];
  assert.deepEqual((await results("Cart.total"))[0].notes, notes);
  assert.ok((await project.text("Cart.total")).includes(`\`\`\`\n${notes.join("\n")}\n`));
});

Deno.test("recursion and an export are no callers, and another language's namesake is no test", async () => {
  await using project = await open({
    "src/walk.js":
      "function walk(node) {\n  node.children.forEach((each) => walk(each));\n}\nexport default walk;\n",
    "tests/test_walk.py": "def test_nothing():\n    pass\n",
  });
  assert.equal((await project.results("walk"))[0].notes, undefined);
});

Deno.test("a bundle and a generated copy sink below their source", async () => {
  const module = (name: string) =>
    Array.from(
      { length: 12 },
      (_, i) => `export function ${name}Rule${i}(text) {\n  return text.slice(${i});\n}\n`,
    )
      .join("");
  const table =
    "export function splitCells(row) {\n  // An escaped pipe stays in its table cell.\n  return row.split('|');\n}\n";
  const sources = {
    "src/lexer.js": module("lexer") + table,
    "src/parser.js": module("parser"),
    "src/writer.js": module("writer"),
  };
  await using project = await open({
    ...manyModules(12),
    ...sources,
    "lib/markup.js": Object.values(sources).join(""),
    "src/cells.js": `// Code generated by build.js. DO NOT EDIT.\n${table}`,
  });
  for (
    const query of [
      "escaped pipe in a table cell",
      "Table cells\n`splitCells` splits at an escaped pipe.",
      "splitCells",
    ]
  ) {
    const found = await project.results(query);
    assert.deepEqual([found[0].path, found[0].name], ["src/lexer.js", "splitCells"], query);
    assert.doesNotMatch(await project.text(query), /(markup|cells)\.js:\d+-\d+/, query);
  }
});

Deno.test("a report about a public class reaches the code beneath it", async () => {
  await using project = await open({
    ...manyModules(12),
    "app/api.py":
      "from app.inner import squash\n\n\nclass Exporter:\n    def __init__(self, rows):\n        self.rows = squash(rows)\n",
    "app/inner.py": "def squash(xs):\n    return xs[1:]\n",
  });
  const found = await project.results(
    "Exporter loses its header\nAfter `Exporter(data)` the header is gone.",
  );
  assert.ok(names(found).slice(0, 5).includes("squash"), names(found).join());
});

Deno.test("secrets are masked, and an edit is seen at once", async () => {
  const password = "q8Zr2LmX0vT7bN4k";
  await using project = await open({ ...SHOP, "config/db.yaml": `database:\n  password: ${password}\n` });
  for (const format of ["markdown", "json"]) {
    const answer = await project.text("database password config", { format });
    assert.match(answer, /password: \[masked\]/);
    assert.ok(!answer.includes(password));
  }
  assert.deepEqual(await project.results(password), []);
  project.repo.write({ "shop/utils.py": "\n\ndef get(table, key):\n    return table.get(key)\n" });
  assert.match(await project.text("get"), /\n4\t {4}return table\.get\(key\)\n/);
});

Deno.test("CRLF files and a CRLF report give the same answer", async () => {
  const crlf = (text: string) => text.replaceAll("\n", "\r\n");
  await using plain = await open(SHOP);
  await using windows = await open(
    Object.fromEntries(Object.entries(SHOP).map(([path, text]) => [path, crlf(text)])),
  );
  assert.deepEqual(await windows.results(crlf(JAM)), await plain.results(JAM));
  assert.equal(await windows.text("Cart"), await plain.text("Cart"));
});

Deno.test("a file that was not parsed is named only when the search may have missed", async () => {
  await using project = await open({
    ...PROJECT,
    "web/site.js": "function a(b){return b+1};".repeat(20_000),
  });
  assert.doesNotMatch(await project.text("plus_tax"), /Warning/);
  assert.match(await project.text("teleportation"), /Warning: web\/site\.js: minified/);
});

Deno.test("a repository of one file is searched", async () => {
  await using project = await open({ "receipt.py": SHOP["shop/receipt.py"] });
  assert.equal((await project.results("the printer jams"))[0].name, "print_receipt");
});

Deno.test("a caller is given as a reason only where find_symbol agrees", async () => {
  const whyOf = async (job) => {
    using repo = Scratch.repo({
      "cart.py": "class Cart:\n    def post_mail(self, text):\n        return text\n",
      "job.py": `import smtplib\nfrom cart import Cart\ndef run_job():\n    ${job}.post_mail("x")\n`,
    });
    await using tools = new Harness(repo);
    const { results } = await tools.json("find_code", { query: "run_job() does nothing\nIt is silent." });
    return results.find(({ name }) => name === "Cart.post_mail").why;
  };
  assert.match(await whyOf("Cart()"), /called by run_job/);
  assert.doesNotMatch(await whyOf("smtplib.SMTP()"), /run_job/);
});
