import assert from "node:assert/strict";
import * as fc from "fast-check";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { Paged, renderJson } from "../../lib/render/json.ts";
import { renderReport } from "../../lib/render/report.ts";
import { fenced } from "../../lib/base/wording.ts";
import { loadTokenizer } from "../../lib/render/tokens.ts";

const tokenizer = await loadTokenizer();
const lists = fc.array(fc.array(fc.string({ unit: "grapheme", maxLength: 30 }), { maxLength: 30 }), {
  maxLength: 4,
});
const budgets = fc.integer({ min: 1, max: 500 });

Deno.test("a report is never over its budget", () => {
  fc.assert(
    fc.property(lists, budgets, (sections, budget) => {
      const report = {
        title: "Title",
        sections: sections.map((items, i) => ({ heading: `Part ${i}`, items })),
      };
      assert.ok(countTokens(renderReport(report, { budget, offset: 0, tokenizer })) <= budget);
    }),
    { seed: 2, numRuns: 100 },
  );
});

Deno.test("JSON stays valid and within its budget", () => {
  fc.assert(
    fc.property(lists, budgets, (parts, budget) => {
      const text = renderJson({ first: Paged.list(parts[0] ?? []), rest: parts }, {
        budget,
        offset: 0,
        tokenizer,
      });
      assert.equal(typeof JSON.parse(text), "object");
      assert.ok(countTokens(text) <= budget);
    }),
    { seed: 2, numRuns: 100 },
  );
});

Deno.test("following the offsets gives every item once", () => {
  const entries = Array.from({ length: 50 }, (_, i) => [i === 7 ? "__proto__" : `key${i}`, i] as const);
  const seen = [];
  for (let offset = 0; !Number.isNaN(offset);) {
    const page = JSON.parse(renderJson({ table: Paged.table(entries) }, { budget: 80, offset, tokenizer }));
    seen.push(...Object.entries(page.table));
    offset = Number(/next offset=(\d+)/.exec(page._omitted)?.[1]);
  }
  assert.deepEqual(seen, entries);
  const items = entries.map(([key]) => `- ${key}`);
  assert.equal(
    renderReport({ sections: [{ items, limit: 1 }] }, { budget: 99, offset: 2, tokenizer }),
    "(2 skipped by offset)\n- key2\n(47 more: offset=3)",
  );
});

Deno.test("a run of one character is counted, never under", () => {
  assert.ok(tokenizer.count("x".repeat(5000)) >= countTokens("x".repeat(5000)));
  assert.equal(tokenizer.fits("x".repeat(1_000_000), 1000), false);
});

Deno.test("content cannot close its fence", () => {
  assert.equal(fenced("````\n"), "`````\n````\n`````");
});

Deno.test("counts equal those of gpt-tokenizer's own encoder", () => {
  const code = fc.array(
    fc.constantFrom(
      "  ",
      "\n",
      "\r\n",
      "getValue",
      "HTTP",
      "'s",
      "12345",
      "=>",
      "<|endoftext|>",
      "é",
      "中文",
      "🍪",
      "\t",
    ),
  ).map((parts) => parts.join(""));
  fc.assert(
    fc.property(
      fc.oneof(
        code,
        fc.string({ unit: "binary" }),
        fc.lorem({ maxCount: 30 }),
        fc.string({ maxLength: 200 }),
      ),
      (text) => {
        const expected = countTokens(text, { disallowedSpecial: new Set() });
        assert.deepEqual([
          tokenizer.count(text),
          tokenizer.fits(text, expected),
          tokenizer.fits(text, expected - 1) && text !== "",
        ], [expected, true, false]);
      },
    ),
    { seed: 2, numRuns: 2000 },
  );
});

Deno.test("lines counted apart add up to the count of the whole", () => {
  const part = fc.constantFrom(
    "\n",
    "\n\n",
    "\r\n",
    " ",
    "  ",
    "\t",
    "\u00a0",
    "/",
    "//",
    ");",
    "a",
    "Word",
    "12",
    "'s",
    "é",
  );
  fc.assert(
    fc.property(fc.array(part, { maxLength: 30, size: "max" }), (parts) => {
      assert.equal(tokenizer.count(parts.join("")), countTokens(parts.join("")));
    }),
    { seed: 5, numRuns: 2000 },
  );
});
