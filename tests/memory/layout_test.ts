import assert from "node:assert/strict";
import * as fc from "fast-check";
import { citedFile, layoutOf } from "../../lib/memory/anchor.ts";
import { Harness } from "../support/harness.ts";
import { Scratch } from "../support/scratch.ts";

const GRANT =
  "def f(user):\n    if user.is_admin:\n        log(user)\n        grant_all(user)\n    return ' '\n";
const DEDENTED = GRANT.replace("        grant", "    grant");

const OTHER_MEANING = [
  ["a.py", GRANT, DEDENTED],
  ["a.py", "x = ' '.join(y)", "x = ''.join(y)"],
  ["a.py", 'x = """\n  a\n"""', 'x = """\na\n"""'],
  ["a.py", 'x = """a\n\nb"""', 'x = """a\nb"""'],
  ["a.py", `x = "'a'"`, `x = '"a"'`],
  ["a.py", "x = not a", "x = nota"],
  ["a.py", "return\nx", "return x"],
  ["a.ts", "split(';')", "split('')"],
  ["a.ts", "split(/, /)", "split(/,/)"],
  ["a.ts", "x = `${a ? `, ` : b}`", "x = `${a ? `,` : b}`"],
  ["a.ts", "// it's so\nrun(', ')", "// it's so\nrun(',')"],
  ["a.ts", "// first\nrun()", "// first run()"],
  ["a.go", "x := `a:\n  b`", "x := `a:\nb`"],
  ["a.rs", `fn f<'a>(x: &'a str) { g(", ") }`, `fn f<'a>(x: &'a str) { g(",") }`],
  ["a.c", "c = ' ';", "c = '\t';"],
  ["a.rb", "x = <<~SQL\n  a\n    b\nSQL", "x = <<~SQL\n  a\n  b\nSQL"],
  ["a.yml", "a:\n  b: 1\n  c: 2", "a:\n  b: 1\nc: 2"],
  ["a.yml", "a:\n  b:\n  - x", "a:\n  b:\n- x"],
  ["a.yml", "run: |\n  rm a /\n", "run: |\n  rm a/\n"],
  ["a.yml", "a: b", "a:b"],
  ["Makefile", "all:\n\tcc a.c", "all:\n    cc a.c"],
  ["a.sh", 'rm -r "$x" /tmp', 'rm -r "$x"/tmp'],
  ["a.sh", "cd a\nls", "cd a ls"],
  ["a.css", "a .b { top: 0 }", "a.b { top: 0 }"],
  ["a.hs", "f = do\n  a\n  b", "f = do\n  a\nb"],
  ["a.md", "- a\n  - b", "- a\n- b"],
];

const SAME_MEANING = [
  ["a.py", GRANT, GRANT.replaceAll("    ", "\t").replaceAll("\n", "\r\n").replaceAll("'", '"')],
  ["a.py", "f(a, b)\ng()", "f(\n    a,\n    b,\n)\n\ng()"],
  [
    "a.py",
    'def f():\n  """A.\n\n  B.\n  """\n  # c\n  g()',
    'def f():\n    """A.\n\n    B.\n    """\n# c\n    g()',
  ],
  ["a.ts", "if (a) { f('x', b / c / d); }", 'if (a) {\n  f("x", b/c/d)\n}'],
  ["a.tsx", "x = <p>It's Ada's</p>", "x = <p>\n  It's\n  Ada's\n</p>"],
  ["A.java", 's = """\n  a\n  """;', 's = """\n      a\n      """;'],
  ["a.yml", "a:\n- b: 1\n  c: [x, y]\nd: |\n  e", "a:\n    - b:  1\n      c: [ x, y ]\nd: |\n    e"],
  ["a.sh", "if a; then\n  b c\nfi", "if a; then\n\tb  c\nfi"],
  ["a.css", "a{top:0}", "a {\n  top: 0\n}"],
  ["a.md", "One two\nthree.", "One\ntwo three."],
];

Deno.test("layout counts where it has a meaning, and only there", () => {
  const of = (path, text) => layoutOf(citedFile(path, text, []));
  for (const [path, a, b] of OTHER_MEANING) assert.notEqual(of(path, a), of(path, b), `${path}: ${b}`);
  for (const [path, a, b] of SAME_MEANING) assert.equal(of(path, a), of(path, b), `${path}: ${b}`);
});

Deno.test("Python keeps its layout exactly when its statements keep their nesting", () => {
  const nestings = fc.array(fc.nat(3), { minLength: 4, maxLength: 4 })
    .map((wishes) => wishes.reduce((depths, wish) => [...depths, Math.min(wish, depths.at(-1) + 1)], [0]));
  const of = (depths, width) =>
    layoutOf(citedFile("a.py", depths.map((depth) => `${" ".repeat(depth * width)}if a:`).join("\n"), []));
  fc.assert(
    fc.property(
      nestings,
      nestings,
      (a, b) => of(a, 2) === of(a, 4) && (of(a, 2) === of(b, 4)) === (`${a}` === `${b}`),
    ),
    { seed: 5 },
  );
});

Deno.test("the stored hash of a layout stays the same from release to release", () => {
  assert.equal(layoutOf(citedFile("a.py", GRANT, [])), "e631fea9");
});

async function statusAfter(before, lines, edit, between = (_) => {}) {
  using repo = Scratch.repo({ "a.py": before });
  await using tools = new Harness(repo);
  await tools.text("add_fact", { claim: "Only for admins", file: "a.py", lines });
  between(repo);
  repo.write({ "a.py": edit });
  const [{ status, current }] = await tools.json("list_facts");
  return `${status} ${current?.lines}`;
}

Deno.test("a dedented line and an edited string change the facts that cite them", async () => {
  assert.equal(await statusAfter(GRANT, "2-4", DEDENTED), "changed 2-4");
  assert.equal(await statusAfter(GRANT, "4", `\n${DEDENTED}`), "changed 5");
  assert.equal(await statusAfter(GRANT, undefined, DEDENTED), "changed null");
  assert.equal(await statusAfter(GRANT, "5", DEDENTED), "fresh 5");
  assert.equal(await statusAfter(GRANT, "5", GRANT.replace("' '", "''")), "changed 5");
});

Deno.test("a function that became a method is not gone, but one that only has a namesake is", async () => {
  const inClass = (text) => `class Admin:\n${text.replace(/^(?=.)/gm, "    ")}`;
  assert.equal(await statusAfter(GRANT, "2-4", inClass(GRANT)), "moved 3-5");
  assert.equal(await statusAfter(GRANT, "2-4", inClass(GRANT.replace("log", "self.log"))), "changed 3-5");
  const namesake = inClass("def f(self):\n    pass\n");
  assert.equal(await statusAfter(GRANT + namesake, "2-4", namesake), "gone undefined");
});

function dropLayout(repo) {
  const path = ".ai-memory/facts.jsonl";
  repo.write({ [path]: repo.read(path).replace(/"layout":"\w+",/, "") });
  Deno.utimeSync(repo.path(path), 0, new Date(Date.now() - 50));
}

Deno.test("an anchor without a layout takes it from git", async () => {
  const committed = (repo) => [dropLayout(repo), repo.commit("Remember")];
  for (const between of [dropLayout, committed]) {
    assert.equal(await statusAfter(GRANT, "2-4", GRANT.replaceAll("    ", "  "), between), "fresh 2-4");
    assert.equal(await statusAfter(GRANT, "2-4", DEDENTED, between), "changed 2-4");
  }
  const later = (repo) => [committed(repo), repo.commit("Dedent", { "a.py": DEDENTED })];
  assert.equal(await statusAfter(GRANT, "2-4", DEDENTED, later), "changed 2-4");
});

Deno.test("such an anchor on an uncommitted change of layout is fresh, before and after its commit", async () => {
  using repo = Scratch.repo({ "a.py": GRANT });
  await using tools = new Harness(repo);
  repo.write({ "a.py": DEDENTED });
  Deno.utimeSync(repo.path("a.py"), 0, 1000);
  await tools.text("add_fact", { claim: "For everyone", file: "a.py", lines: "2-4" });
  dropLayout(repo);
  assert.equal((await tools.json("list_facts"))[0].status, "fresh");
  repo.commit("Grant to all", { "a.py": `${DEDENTED}# Done\n` });
  assert.equal((await tools.json("list_facts"))[0].status, "fresh");
});
