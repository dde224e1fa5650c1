import assert from "node:assert/strict";
import { ENCODINGS } from "../../support/encodings.ts";
import { Harness } from "../../support/harness.ts";
import { Scratch } from "../../support/scratch.ts";
import { runCommand } from "../../support/server.ts";

const fileOf = (...lines: string[]) => `${lines.join("\n")}\n`;
const colours = (...more: string[]) => ["red", "green", ...more];

/** Each has the files before, the edit, what it forgot, and the further edit that mends it. Null deletes. */
const CASES = {
  "an import of a deleted file": {
    files: { "a.ts": "export const a = 1;\n", "b.ts": 'import "./a.ts";\n' },
    edit: { "a.ts": null },
    finds: "broken import b.ts:1",
    mend: { "b.ts": "\n" },
  },
  "a new Rust file that no mod declares": {
    files: { "Cargo.toml": '[package]\nname = "x"\n', "src/lib.rs": "pub mod old;\n", "src/old.rs": "\n" },
    edit: { "src/young.rs": "pub struct Young;\n" },
    finds: "likely import src/lib.rs:1",
    mend: { "src/lib.rs": "pub mod old;\npub mod young;\n" },
  },
  "a renamed method that a template still calls": {
    files: {
      "shelf.py": fileOf("class Shelf:", "    def spine_label(self):", "        pass"),
      "templates/shelf.html": "{% if shelf %}{{ shelf.spine_label }}{% endif %}\n",
    },
    edit: { "shelf.py": fileOf("class Shelf:", "    def spine_text(self):", "        pass") },
    finds: "broken removed_name templates/shelf.html:1",
    mend: { "templates/shelf.html": "{% if shelf %}{{ shelf.spine_text }}{% endif %}\n" },
  },
  "a deleted method that is called on what a library returns": {
    files: {
      "models.py": fileOf("import orm", "class Pot(orm.Model):", "    def fire(self):", "        pass"),
      "kiln.py": fileOf("from models import Pot", "Pot.objects.first().fire()"),
    },
    edit: { "models.py": fileOf("import orm", "class Pot(orm.Model):", "    pass") },
    finds: "likely removed_name kiln.py:2",
    mend: { "kiln.py": "\n" },
  },
  "a call that lacks a new argument": {
    files: { "tax.py": "def tax(amount):\n    pass\n", "till.py": "from tax import tax\ntax(1)\n" },
    edit: { "tax.py": "def tax(amount, rate):\n    pass\n" },
    finds: "broken arguments till.py:2",
    mend: { "till.py": "from tax import tax\ntax(1, rate=2)\n" },
  },
  "a field that the type lacks": {
    files: {
      "lamp.ts": "export interface Lamp {\n  watts: number;\n}\n",
      "show.ts": 'import type { Lamp } from "./lamp.ts";\nexport const show = (lamp: Lamp) => lamp.watts;\n',
    },
    edit: {
      "show.ts": 'import type { Lamp } from "./lamp.ts";\nexport const show = (lamp: Lamp) => lamp.lumens;\n',
    },
    finds: "broken undefined_name lamp.ts:1",
    mend: { "lamp.ts": "export interface Lamp {\n  watts: number;\n  lumens: number;\n}\n" },
  },
  "a translation that no file has": {
    files: { "locales/en.json": '{\n  "cart": {\n    "pay": "Pay"\n  }\n}\n', "cart.js": 't("cart.pay");\n' },
    edit: { "cart.js": 't("cart.pay");\nt("cart.empty");\n' },
    finds: "broken undefined_key locales/en.json:2",
    mend: { "locales/en.json": '{\n  "cart": {\n    "pay": "Pay",\n    "empty": "Empty"\n  }\n}\n' },
  },
  "an implementer without the new method": {
    files: {
      "Shape.java": "interface Shape {\n  int area();\n}\n",
      "Box.java": "class Box implements Shape {\n  public int area() { return 1; }\n}\n",
    },
    edit: { "Shape.java": "interface Shape {\n  int area();\n  int sides();\n}\n" },
    finds: "broken implementer Box.java:1",
    mend: {
      "Box.java":
        "class Box implements Shape {\n  public int area() { return 1; }\n  public int sides() { return 4; }\n}\n",
    },
  },
  "a crate that the manifest does not declare": {
    files: {
      "Cargo.toml": '[package]\nname = "x"\n\n[dependencies]\nlog = "0.4"\n',
      "src/lib.rs": "use log::info;\n",
    },
    edit: {
      "src/lib.rs": "use log::info;\nuse itoa::Buffer;\n",
      "Cargo.lock": '[[package]]\nname = "itoa"\n',
    },
    finds: "broken dependency Cargo.toml:1",
    mend: { "Cargo.toml": '[package]\nname = "x"\n\n[dependencies]\nlog = "0.4"\nitoa = "1"\n' },
  },
  "a debugging call": {
    files: { "run.py": "print(1)\n" },
    edit: { "run.py": "breakpoint()\nprint(2)\n" },
    finds: "likely debugging run.py:1",
    mend: { "run.py": "# No breakpoint() here.\nprint(2)\n" },
  },
  "a column without a migration": {
    files: {
      "app/models.py": fileOf(
        "from django.db import models",
        "class Pot(models.Model):",
        "    size = models.IntegerField()",
      ),
      "app/migrations/0001_initial.py": 'operations = [("size", 1)]\n',
    },
    edit: {
      "app/models.py": fileOf(
        "from django.db import models",
        "class Pot(models.Model):",
        "    size = models.IntegerField()",
        "    glaze = models.TextField()",
      ),
    },
    finds: "likely migration app/models.py:4",
    mend: { "app/migrations/0002_glaze.py": 'operations = [("glaze", 1)]\n' },
  },
  "an edit that one copy did not get": {
    files: Object.fromEntries(
      [..."abcd"].map((name) => [`${name}.py`, `${name} = client.fetch(url, timeout=5)\n`]),
    ),
    edit: Object.fromEntries(
      [..."abc"].map((name) => [`${name}.py`, `${name} = client.fetch(url, timeout=9)\n`]),
    ),
    finds: "likely repeated_edit d.py:1",
    mend: { "d.py": "d = client.fetch(url, timeout=9)\n" },
  },
  "a definition that a rename passed by": {
    files: {
      "User.php": "<?php\nclass User extends \\Orm\\Model {\n  static function fallback() {}\n}\n",
      "run.php": "<?php\n$who = User::fallback();\n",
    },
    edit: { "run.php": "<?php\n$who = User::guest();\n" },
    finds: "likely repeated_edit User.php:3",
    mend: { "User.php": "<?php\nclass User extends \\Orm\\Model {\n  static function guest() {}\n}\n" },
  },
  "a new function that nothing calls": {
    files: { "db.py": "def save():\n    pass\n", "run.py": "import db\ndb.save()\n" },
    edit: { "db.py": "def save():\n    pass\ndef warm_up():\n    pass\n" },
    finds: "likely unused db.py:3",
    mend: { "run.py": "import db\ndb.warm_up()\ndb.save()\n" },
  },
  "a function whose last use is gone": {
    files: { "db.py": "def count_rows():\n    pass\n", "run.py": "import db\ndb.count_rows()\n" },
    edit: { "run.py": "import db\n" },
    finds: "likely orphan db.py:1",
    mend: { "db.py": "\n" },
  },
  "a new member that another list lacks": {
    files: {
      "paint.py": fileOf("COLOURS = [", ...colours().map((each) => `    "${each}",`), "]"),
      "swatch.js": fileOf("export default {", ...colours().map((each) => `  ${each}: 1,`), "};"),
    },
    edit: { "paint.py": fileOf("COLOURS = [", ...colours("ochre").map((each) => `    "${each}",`), "]") },
    finds: "likely sibling swatch.js:3",
    mend: {
      "swatch.js": fileOf("export default {", ...colours("ochre").map((each) => `  ${each}: 1,`), "};"),
    },
  },
};

function apply(repo: Scratch, edit, encode = (text) => text) {
  for (const [path, text] of Object.entries(edit)) {
    if (text === null) Deno.removeSync(repo.path(path));
    else repo.write({ [path]: encode(text) });
  }
}

async function findings(tools: Harness, args = {}) {
  return (await tools.json("get_impact", { check: true, ...args })).findings
    .map(({ level, kind, path, line }) => `${level} ${kind} ${path}:${line}`);
}

for (const [name, { files, edit, finds, mend }] of Object.entries(CASES)) {
  Deno.test(`${name} is found, before and after the commit, until it is mended`, async () => {
    using repo = Scratch.repo(files);
    await using tools = new Harness(repo);
    apply(repo, edit);
    assert.deepEqual(await findings(tools), [finds]);
    const commit = repo.commit("Forget");
    apply(repo, mend);
    repo.commit("Mend");
    assert.deepEqual(await findings(tools, { commit }), [finds]);
    assert.deepEqual(await findings(tools, { commit: "HEAD~2..HEAD" }), []);
  });
}

Deno.test("findings are the same however the files are saved", async () => {
  for (const encode of [ENCODINGS["UTF-8 with BOM"], ENCODINGS["CRLF"]]) {
    for (const name of ["a call that lacks a new argument", "a new member that another list lacks"]) {
      const { files, edit, finds } = CASES[name];
      using repo = Scratch.repo(
        Object.fromEntries(Object.entries(files).map(([path, text]) => [path, encode(text)])),
      );
      await using tools = new Harness(repo);
      apply(repo, edit, encode);
      assert.deepEqual(await findings(tools), [finds]);
    }
  }
});

Deno.test("what only a compiler or a run can know is never broken", async () => {
  const files = (isAfter: boolean) => {
    const added = (text: string) => isAfter ? text : "", removed = (text: string) => isAfter ? "" : text;
    return {
      "Pen.java": `class Pen {\n  void draw(Pen other) {\n${added("    other.getClass();\n")}  }\n}\n`,
      "view.ts":
        "interface All { width: number; depth: number }\ntype Flat = Omit<All, 'depth'> & { a: 1 };\n" +
        added("export default (flat: Flat) => flat.width;\n"),
      "proxy.py": `class Proxy:\n    def __getattr__(self, name):\n        pass\n${
        added("Proxy().any_name()\n")
      }`,
      "wrapped.py": `import retry\n@retry.thrice\ndef pull(a):\n    pass\npull(${isAfter ? "" : "1"})\n`,
      "spread.py": `def pair(a, b):\n    pass\npair(${isAfter ? "*both" : "1, 2"})\n`,
      "sum.py": `def total(xs${added(", start=0")}):\n    pass\ntotal(x for x in [1])\n`,
      "test_sum.py": `from sum import total\n${added("with raises(TypeError):\n    total()\n")}`,
      "Tag.php": `<?php\nclass Tag { function __construct($id${added(", $n = 0")}) {} }\nnew Tag(1);\n`,
      "bag.py": `class Bag(dict):\n    pass\n${
        removed("    def get(self, key):\n        pass\n")
      }Bag().get(1)\n`,
      "Pin.java": `class Pin {\n${removed("  public String toString() { return null; }\n")}` +
        "  Object show(Pin pin) { return pin.toString(); }\n}\n",
      "Dot.java":
        `class Dot {\n  ${added("@Getter ")}int size;\n${removed("  int getSize() { return size; }\n")}` +
        "  int of(Dot dot) { return dot.getSize(); }\n}\n",
      "cup.rb": `class Cup\n${
        isAfter ? "  def_delegator :@tea, :brew_time\n" : "  def brew_time\n  end\n"
      }end\nCup.new.brew_time\n`,
      "loose.js": `function pair(a, b) {}\npair(1${isAfter ? "" : ", 2"});\n`,
    };
  };
  using repo = Scratch.repo(files(false));
  await using tools = new Harness(repo);
  repo.write(files(true));
  assert.deepEqual(await findings(tools), []);
});

Deno.test("a finding quotes neither an old secret nor a new one", async () => {
  const files = (word: string, names: string) =>
    Object.fromEntries([...names].map((name) => [`${name}.yml`, `db:\n  password: ${word}\n`]));
  using repo = Scratch.repo(files("Zq81old77xk", "abcd"));
  await using tools = new Harness(repo);
  repo.write(files("Wm42new19vb", "abc"));
  assert.doesNotMatch(await tools.text("get_impact", { full: true }), /Zq81|Wm42/);
});

Deno.test("impact --check fails only for what is broken, and a clean change says what was checked", async () => {
  const { files, edit, mend } = CASES["a call that lacks a new argument"];
  using repo = Scratch.repo(files);
  const check = () => runCommand(["impact", "--check"], { cwd: repo.root });
  apply(repo, edit);
  const broken = await check();
  assert.equal(broken.code, 1);
  assert.match(broken.stdout, /\[broken\] till\.py:2: `tax` changed at tax\.py:1, and now needs 2 arguments/);
  apply(repo, mend);
  const clean = await check();
  assert.equal(clean.code, 0);
  assert.match(clean.stdout, /^No findings in 2 files and 1 definition\. Checked: /);
  repo.write({ "tax.py": `${edit["tax.py"]}breakpoint()\n` });
  assert.equal((await check()).code, 0);
});

Deno.test("the first test named is the one whose calls reach the change, within its own module", async () => {
  const module = (name: string) => ({
    [`${name}/pom.xml`]: `<project><artifactId>${name}</artifactId></project>\n`,
    [`${name}/src/main/java/p/Fare.java`]:
      "package p;\npublic class Fare {\n  int cents() { return 1; }\n}\n",
    [`${name}/src/test/java/p/FareTest.java`]:
      "package p;\nclass FareTest {\n  @Test void costs() { new Fare().cents(); }\n}\n",
  });
  using repo = Scratch.repo({
    ...module("bus"),
    ...module("tram"),
    "text.py": "def trim_edges(a):\n    pass\ndef pad_edges(a):\n    pass\n",
    "page.py": "from text import trim_edges\ndef title():\n    trim_edges(1)\ndef render():\n    title()\n",
    "tests/test_text.py": "from text import pad_edges\ndef test_pads():\n    pad_edges(1)\n",
    "tests/test_site.py": "from page import render\ndef test_renders():\n    render()\n",
  });
  await using tools = new Harness(repo);
  const testsOf = async (symbol: string) =>
    (await tools.json("get_impact", { symbol })).tests.map(({ path }) => path);
  assert.deepEqual(await testsOf("trim_edges"), ["tests/test_site.py", "tests/test_text.py"]);
  assert.deepEqual(await testsOf("tram/src/main/java/p/Fare.java:cents"), [
    "tram/src/test/java/p/FareTest.java",
  ]);
});

Deno.test("only the variables of the changed lines are named", async () => {
  const source = (port: number) =>
    `import os\nos.environ.get("DB_HOST")\nos.environ.get("DB_PORT", ${port})\n`;
  using repo = Scratch.repo({ "settings.py": source(1) });
  await using tools = new Harness(repo);
  repo.write({ "settings.py": source(2) });
  assert.match(await tools.text("get_impact"), /^- Environment variables: DB_PORT$/m);
});

Deno.test("a fact with intact lines names the commit that changed its definition around them", async () => {
  const source = (guard: string) =>
    `def fee(amount):\n${guard}    return amount * 3 // 100\n\n\ndef other():\n    pass\n`;
  using repo = Scratch.repo({ "fee.py": source("") });
  await using tools = new Harness(repo);
  await tools.text("add_fact", { claim: "The fee is always 3%", file: "fee.py", lines: "2" });
  repo.commit("Elsewhere", { "fee.py": `${source("")}    pass\n` });
  assert.doesNotMatch(await tools.text("list_facts"), /definition_changed_by/);
  const hash = repo.commit("Waive small fees", {
    "fee.py": source("    if amount < 9:\n        return 0\n"),
  });
  const text = await tools.text("get_repo_memory", { format: "markdown" });
  assert.match(
    text,
    new RegExp(`intact, but fee was changed around them by ${hash.slice(0, 8)} "Waive small fees"`),
  );
  assert.doesNotMatch(text, /\bchanged\]|Elsewhere/);
});
