import assert from "node:assert/strict";
import * as fc from "fast-check";
import { HANDLERS } from "../../lib/tools/ask/handlers.ts";
import { route } from "../../lib/analysis/ask/route.ts";

/** Model-labelled rows: the kind, the question, and the name in it where the handler needs one. */
function questions(name: string) {
  const text = Deno.readTextFileSync(new URL(`../fixtures/questions/${name}.tsv`, import.meta.url));
  return text.trim().split(/\r?\n/).map((line) => line.split("\t"));
}

function misrouted(rows: string[][]) {
  return rows.flatMap(([kind, question, name]) => {
    const { kind: got, mention } = route(question, ["shop"]);
    const { subject } = HANDLERS[got];
    const taken = subject === "named" || (subject === "scope" && mention?.isScope)
      ? mention?.text
      : undefined;
    return got === kind && taken === name ? [] : [`${question} -> ${got} ${taken ?? ""}`];
  });
}

Deno.test("differently worded questions reach their handlers, with the right name", () => {
  const rows = questions("development");
  assert.ok(rows.length >= 80);
  assert.deepEqual(new Set(rows.map(([kind]) => kind)), new Set(Object.keys(HANDLERS)));
  assert.deepEqual(misrouted(rows), []);
});

Deno.test("so do the questions that were written apart from the router", () => {
  const rows = questions("held_out");
  assert.equal(rows.length, 40);
  assert.deepEqual(misrouted(rows), []);
});

Deno.test("a name in an earlier sentence is what `it` stands for", () => {
  assert.equal(route("I want to delete cart.py. What breaks if I change it?").mention?.text, "cart.py");
  assert.equal(route("I am in the billing module. Who owns it?").mention?.text, "billing");
});

Deno.test("capitals and end marks do not change the kind", () => {
  for (const [kind, question] of questions("development").filter(([, , name]) => !name)) {
    assert.equal(route(`  ${question.toUpperCase()}?! `, ["shop"]).kind, kind, question);
  }
});

Deno.test("a path is never taken for a cue", () => {
  const cue = fc.constantFrom(
    "risk",
    "why",
    "who",
    "stack",
    "largest",
    "churn",
    "dependencies",
    "where",
    "impact",
  );
  fc.assert(
    fc.property(cue, cue, (folder, file) => {
      const path = `${folder}/${file}.py`;
      const { kind, mention } = route(`Who owns ${path}?`);
      assert.deepEqual([kind, mention?.text], ["owner", path]);
      assert.equal(route(`tell me about ${path}`).kind, "search");
    }),
    { seed: 3 },
  );
});

Deno.test("the project's name means the project, unless only a part makes sense", () => {
  assert.equal(route("What does Flask do?", ["flask"]).kind, "purpose");
  assert.equal(route("What breaks if I change Flask?", ["flask"]).mention?.text, "Flask");
});
