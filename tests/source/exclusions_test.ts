import assert from "node:assert/strict";
import { Harness } from "../support/harness.ts";
import { Scratch } from "../support/scratch.ts";

const files = (age) => ({
  "src/private/a.py": `def concealed_a():\n    return "${age}"\n`,
  "src/hidden/b.py": `def concealed_b():\n    return "${age}"\n`,
  "src/ok.py": `def shown():\n    return "${age}"\n`,
});
const RULES = { ".repolore.json": '{"exclude": ["src/private/"]}', ".repoloreignore": "src/hidden/\n" };

Deno.test("no tool shows or names an excluded file, from the top or from a folder", async () => {
  using repo = Scratch.repo({ ...files(0), ...RULES });
  for (const age of [1, 2, 3]) repo.commit(`Fix ${age}`, files(age));
  repo.write(files(4));
  await using tools = new Harness(repo);
  for (const path of [repo.root, repo.path("src")]) {
    for (
      const [tool, args] of [
        ["project_overview", { include: ["*.py"] }],
        ["project_search", { query: "def" }],
        ["project_diff", {}],
        ["project_diff", { commit: "HEAD" }],
        ["get_impact", { full: true }],
        ["get_impact", { commit: "HEAD~1", full: true }],
        ["get_history", {}],
        ["get_history", { section: "commits" }],
        ["why_is_this_weird", { file_path: "ok.py" }],
        ["get_repo_map", { role: "reviewer" }],
      ]
    ) {
      const where = tool === "get_repo_map" ? { repo_path: path } : { path };
      for (const format of ["markdown", "json"]) {
        const text = await tools.text(tool, { ...args, ...where, format });
        assert.match(text, /ok\.py/, tool);
        assert.doesNotMatch(text, /concealed|private|hidden|nknown argument/, text);
      }
    }
  }
});

Deno.test("an excluded folder says that it is, and a link does not lead into it", async () => {
  using repo = Scratch.repo({ ...files(0), ...RULES });
  Deno.symlinkSync("src/private/a.py", repo.path("link.py"));
  await using tools = new Harness(repo);
  for (const folder of ["src/private", "src/hidden"]) {
    const text = await tools.text("project_overview", { path: repo.path(folder) });
    assert.match(text, /This whole folder is excluded/);
    assert.doesNotMatch(text, /concealed/);
  }
  assert.equal((await tools.call("project_get_file", { file_path: "link.py" })).error, "unreadable");
});

Deno.test("a broken config above the folder is an error that names it, and one below is a warning", async () => {
  using repo = Scratch.repo({ "a/.repolore.json": "{", "a/b/c.py": "c = 1\n" });
  await using tools = new Harness(repo);
  assert.match(await tools.text("project_list_files"), /a\/.repolore.json: Its rules are not applied/);
  const { text } = await tools.call("project_list_files", { path: repo.path("a/b") });
  assert.match(text, /^Error .*a\/.repolore.json:1: not valid JSON/);
});
