import assert from "node:assert/strict";
import { Harness } from "../../support/harness.ts";
import { section, short } from "../../support/history.ts";
import { Scratch } from "../../support/scratch.ts";

const TOP = "import os\nimport sys\n\n\ndef main():\n    print(sys.argv)\n    print(os.environ)\n\n\n";
const RETRY =
  "def retry(request):\n    pause_between_attempts(request, 'slowly')\n    return send(request)\n";

Deno.test("a line that was deleted and restored comes from its first commit, and the revert follows", async () => {
  using repo = Scratch.repo({ "a.py": TOP });
  const first = repo.commit("Limit", { "a.py": `${TOP}MAX = 3\n`, "b.py": RETRY });
  Deno.removeSync(repo.path("b.py"));
  const dropped = repo.commit("Drop it", { "a.py": TOP });
  repo.commit("Go on", { "c.py": "" });
  const revert = repo.commit(`Revert "Drop it"\n\nThis reverts commit ${dropped}.`, {
    "a.py": `${TOP}MAX = 3\n`,
    "b.py": RETRY,
  });
  await using tools = new Harness(repo);
  for (const args of [{ file_path: "a.py", lines: "10" }, { symbol: "retry" }, { file_path: "b.py" }]) {
    const { origin, reverts } = await tools.json("why_is_this_weird", args);
    assert.deepEqual([origin.hash, reverts[0].hash], [short(first), short(revert)], JSON.stringify(args));
  }
});

Deno.test("code is followed through moves and reformatting, also in a nested repository", async () => {
  using repo = Scratch.repo({ "a.py": TOP, "b.py": "import re\n" });
  const first = repo.commit("Retry (#7)", { "a.py": `${TOP}${RETRY}\ndef old():\n    return None\n` });
  const wrapped = RETRY.replace("(request, 'slowly')", '(\n        request,\n        "slowly",\n    )');
  const moved = repo.commit("Tidy", {
    "a.py": TOP,
    "b.py": `import re\n${wrapped}\ndef new():\n    return None\n`,
  });
  const restyled = repo.commit("Tabs", { "b.py": repo.read("b.py").replaceAll("    ", "\t") }, {
    author: "Sty",
  });
  repo.commit("Ignore it", { ".git-blame-ignore-revs": `${restyled}\n` });
  using outer = Scratch.repo({ "main.py": "" });
  outer.git("clone", "-q", repo.root, "lib");
  outer.git("-C", "lib", "remote", "set-url", "origin", "https://me:hunter2@github.com/shop/lib.git");
  await using tools = new Harness(outer);
  const story = await tools.json("why_is_this_weird", { symbol: "retry" });
  assert.equal(story.origin.hash, short(first));
  assert.deepEqual(story.origin.links, { "#7": "https://github.com/shop/lib/issues/7" });
  assert.deepEqual(story.movedFrom.map(({ path, hash }) => [path, hash]), [["lib/a.py", short(moved)]]);
  assert.deepEqual(story.people.map(({ author }) => author), ["Ada"]);
  // That `old` also returned None is chance.
  assert.equal((await tools.json("why_is_this_weird", { symbol: "new" })).origin.hash, short(moved));
});

Deno.test("the comment on some lines, or on a field that they use, leads the story", async () => {
  using repo = Scratch.repo({
    "core.rs":
      "struct Core {\n    /// Runs the last task first,\n    /// for locality.\n    #[allow(unused)]\n    last_slot: u32,\n}\n\n" +
      "fn next(core: Core) -> u32 {\n    core.last_slot\n}\n",
    "a.py": 'def pay():\n    """The till wants\n    cents."""\n',
    "a.ts": "/**\n * Safari drops it.\n */\nexport function keep() {}\nlet a = 1; /* of a */\nlet b = 2;\n",
  });
  await using tools = new Harness(repo);
  for (
    const [args, expected] of [
      [{ symbol: "last_slot" }, /core\.rs:2\n {2}> Runs the last task first, for locality\.$/],
      [{ file_path: "core.rs", lines: "5" }, /core\.rs:2\n/],
      [{ file_path: "core.rs", lines: "9" }, /core\.rs:2, on last_slot\n/],
      [{ symbol: "pay" }, /a\.py:2\n {2}> The till wants cents\.$/],
      [{ symbol: "keep" }, /> Safari drops it\.$/],
      [{ file_path: "a.ts", lines: "6" }, /^$/],
    ] as const
  ) assert.match(section(await tools.text("why_is_this_weird", args), "What the comments say"), expected);
});

Deno.test("of the other changes, the one that speaks of the lines comes first", async () => {
  using repo = Scratch.repo({ "a.py": "idle_timeout = 1\n" });
  const telling = repo.commit("Wait longer\n\nIdle clients hit the timeout.", {
    "a.py": "idle_timeout = 2\n",
  });
  repo.commit("Prepare the release", { "a.py": "idle_timeout = 3\n" });
  await using tools = new Harness(repo);
  const { otherChanges } = await tools.json("why_is_this_weird", { file_path: "a.py", lines: "1" });
  assert.equal(otherChanges[0].hash, short(telling));
});
