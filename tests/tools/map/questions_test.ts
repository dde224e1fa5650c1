/** Each question has a decoy that wins when the weights of files are lost. Queries and labels are model-written. */
import assert from "node:assert/strict";
import { Harness } from "../../support/harness.ts";
import { Scratch } from "../../support/scratch.ts";
import { manyModules } from "../../support/shop.ts";

const busy = (name: string, words: string) =>
  `def ${name}(job):\n${`    job = step(job, "${words}")\n`.repeat(12)}    return job\n`;
const locale = (word: string) =>
  JSON.stringify({ basket: { "empty-basket-warning": word, "lonely-trolley": word } }, null, 2);

const FILES = {
  ...manyModules(10),
  "app/throttling.py": "class Bucket:\n    def take(self, client):\n        return self.left[client] > 0\n",
  "app/auth.py": "def check(user):\n    return known(user)\n",
  "app/mail/queue.py": "def push(item):\n    pending.append(item)\n",
  "app/print/queue.py": "def push(item):\n    pending.append(item)\n    pending.sort()\n",
  "app/shelf_index.py": "class ShelfIndex:\n    pass\n",
  "app/basket.py": 'def warn_if_empty(basket):\n    return say("empty-basket-warning")\n',
  "app/state.py": "q = Proxy()\n",
  "app/report.py": busy("summarise", "throttling authentication") + busy("tabulate", "mail queue"),
  "examples/shelf_index.py": busy("ShelfIndex", "shelf index"),
  "lib/test_hooks.sh": "run_in_sandbox() {\n  true\n}\n",
  "docs/basket.md":
    "# The empty basket warning\n\nAn empty basket gives a warning. It is a gentle, polite reminder.\n",
  ...Object.fromEntries(["de", "en", "fr", "it"].map((code) => [`locales/${code}.json`, locale(code)])),
};

Deno.test("a few words lead to the file that is about them", async (t) => {
  using repo = Scratch.repo(FILES);
  await using tools = new Harness(repo);
  await (await tools.workspace()).history();
  const pathsOf = async (query: string) =>
    (await tools.json("find_code", { query })).results.map(({ path }) => path);
  for (
    const [query, path] of [
      ["throttling of clients", "app/throttling.py"],
      ["authentication of a user", "app/auth.py"],
      ["mail queue push", "app/mail/queue.py"],
      ["ShelfIndex", "app/shelf_index.py"],
      ["q", "app/state.py"],
      ["run_in_sandbox", "lib/test_hooks.sh"],
      ["empty basket warning", "app/basket.py"],
      ["gentle polite empty basket warning", "app/basket.py"],
    ]
  ) await t.step(query, async () => assert.equal((await pathsOf(query))[0], path));

  await t.step("one translation stands for all", async () => {
    const locales = (await pathsOf("lonely trolley")).filter((path) => path.startsWith("locales/"));
    assert.deepEqual(locales, ["locales/en.json"]);
  });
});

Deno.test("a message, a file's name or a name behind a variable leads to its own place", async (t) => {
  using repo = Scratch.repo({
    ...FILES,
    "app/pool.py": busy("list_upstreams", "available upstreams"),
    "app/proxy.py": 'GONE = Failure("No upstreams available: try again")\n',
    "app/notes.py": 'def note():\n    """No upstreams available"""\n    # "no upstreams available"\n',
    "app/reply.py": "class Reply:\n    def json(self):\n        return self.body\n",
    "package.json": '{ "name": "json" }\n',
    "go.mod": "module shop\n",
    ...Object.fromEntries(["", "a/", "b/", "c/", "d/"].map((folder) => [`${folder}README.md`, "# Hello\n"])),
  });
  await using tools = new Harness(repo);
  for (
    const [query, path, why] of [
      ["no upstreams available", "app/proxy.py", 'has "no upstreams available"'],
      ['"No upstreams"', "app/proxy.py", 'has "No upstreams"'],
      ["r.json", "app/reply.py", "it has that name"],
      ["package.json", "package.json", "it has that name"],
      ["go.mod", "go.mod", "it has that name"],
      ["README.md", "README.md", "it has that name"],
    ]
  ) {
    await t.step(query, async () => {
      const { results, confidence } = await tools.json("find_code", { query });
      assert.deepEqual([results[0].path, results[0].why, confidence], [path, why, "high"]);
      assert.ok(!results.some((each) => each.path === "app/notes.py" && each.why === why));
    });
  }
  const { results } = await tools.json("find_code", { query: "Bucket.json" });
  assert.notEqual(results[0].why, "it has that name", "a type's name is no variable");
});

Deno.test("an answer to a few words has no padding, and names the words that are nowhere", async () => {
  using repo = Scratch.repo({
    ...manyModules(10),
    "a.py": busy("first", "wheel"),
    "b.py": busy("second", "wheel"),
  });
  await using tools = new Harness(repo);
  const { results, warnings } = await tools.json("find_code", { query: "zebra wheel" });
  assert.deepEqual([...new Set(results.map(({ path }) => path))].sort(), ["a.py", "b.py"]);
  assert.deepEqual(warnings, ["No file has the word zebra."]);
});

Deno.test("a function that is asked for by name comes with the functions inside it", async () => {
  const inner = `    def dispatch(job):\n${"        job = step(job)\n".repeat(30)}`;
  using repo = Scratch.repo({ "chain.py": `def compose(steps):\n${inner}    return dispatch\n` });
  await using tools = new Harness(repo);
  const { results } = await tools.json("find_code", { query: "compose" });
  assert.match(results[0].text, /job = step/);
});

Deno.test("guesses get a line each", async () => {
  const alike = Array.from(
    { length: 12 },
    (_, i) => [`m${i}.py`, `def part${i}():\n    return "spare wheel"\n`],
  );
  using repo = Scratch.repo(Object.fromEntries(alike));
  await using tools = new Harness(repo);
  const text = await tools.text("find_code", { query: "spare wheel" });
  assert.match(text, /these are guesses[^]*^10\. /m);
  assert.doesNotMatch(text, /return/);
});

Deno.test("a text that a user saw leads through its key to the code that shows it", async () => {
  using repo = Scratch.repo({
    ...manyModules(5),
    "app/errors.py": 'def parcel_weight(parcel):\n    """Whether a parcel is too heavy for the courier."""\n',
    "app/shipping.py":
      'def book(order):\n    if order.mass > 30:\n        raise Refusal(say("post.over_limit"))\n',
    "views/help.html.erb": `${"<p>Help</p>\n".repeat(40)}<%= t(".call-back") %>\n`,
    "locales/en.yml":
      'post:\n  over_limit: "This parcel is too heavy for %{courier}"\n  call-back: We will ring you shortly\n',
    "locales/de.yml": 'post:\n  over_limit: "Dieses Paket ist zu schwer"\n',
  });
  await using tools = new Harness(repo);
  for (
    const [query, path, line] of [
      ["This parcel is too heavy", "app/shipping.py", 1],
      ['where does "Dieses Paket ist zu schwer" come from', "app/shipping.py", 1],
      ["We will ring you shortly", "views/help.html.erb", 41],
    ]
  ) {
    const [first] = (await tools.json("find_code", { query })).results;
    assert.deepEqual([first.path, first.line], [path, line], query);
    assert.match(first.why, /^shows "/);
    assert.match(first.text, /over_limit|call-back/);
  }
});
