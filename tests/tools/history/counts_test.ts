import assert from "node:assert/strict";
import { fileGraphOf } from "../../../lib/analysis/modules/file_graph.ts";
import { coChangesAmong } from "../../../lib/analysis/modules/links.ts";
import { Harness } from "../../support/harness.ts";
import { Scratch } from "../../support/scratch.ts";

Deno.test("every count is git's, with sweeps, formatting and bots", async () => {
  using repo = Scratch.repo();
  let round = 0;
  const commit = (subject, others, author = "Ada") => {
    const paths = ["a.py", "b.py", ...Array.from({ length: others }, (_, i) => `data/${i}.txt`)];
    repo.commit(subject, Object.fromEntries(paths.map((path) => [path, `x = ${round++}\n`])), { author });
  };
  for (let i = 0; i < 6; i++) commit("Fix the total", 0);
  commit("Fix the rounding everywhere", 40);
  commit("Reformat", 0);
  commit("Reformat", 0, "Grace Hopper");
  commit("Bump", 0, "dependabot[bot]");
  const count = (...flags) => Number(repo.git("rev-list", "--count", ...flags, "HEAD", "--", "a.py"));
  const [all, fixes, byAda] = [count(), count("--grep=^Fix"), count("--author=Ada")];
  assert.deepEqual([all, fixes, byAda], [10, 7, 8]);

  await using tools = new Harness(repo);
  const risks = await tools.text("risk_report", { format: "markdown" });
  assert.match(
    risks,
    new RegExp(`a\\.py: score \\d+; ${fixes} fixes in 2 years \\(.*\\); ${all} commits in 2 years`),
  );
  assert.ok(risks.includes(`a.py (${byAda} of ${all})`), risks);
  const why = await tools.text("why_is_this_weird", { file_path: "a.py", format: "markdown" });
  for (
    const part of [
      `${all} commits by 3 authors`,
      `b.py: in ${all} of ${all} commits`,
      `Ada: ${byAda} commits`,
    ]
  ) {
    assert.ok(why.includes(part), part);
  }
  assert.match(
    await tools.text("ask_repo", { question: "Who owns a.py?" }),
    new RegExp(`${all} commits by 2 people`),
  );
  assert.equal((await tools.json("repo_summary")).people[0].commitsLastYear, byAda);
  const graph = await fileGraphOf((await tools.state()).graph, await (await tools.workspace()).history());
  assert.deepEqual(coChangesAmong(graph, [{ files: [0] }, { files: [1] }]), [{
    from: 0,
    to: 1,
    weight: all,
  }]);
});
