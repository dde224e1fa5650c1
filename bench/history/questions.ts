/**
 * Checks that the profile's tools and each kind of question fit their budgets, and stay valid when cut.
 * Usage: deno run -A bench/history/questions.ts REPO…
 */
import { basename } from "node:path";
import { loadTokenizer } from "../../lib/render/tokens.ts";
import { askRepo } from "../../lib/tools/ask/ask_repo.ts";
import { callTool } from "../../lib/tools/frame/call.ts";
import { Session } from "../../lib/tools/frame/session.ts";
import { DEFAULT_BUDGET, type Tool } from "../../lib/tools/frame/tool.ts";
import { analyzeRepo } from "../../lib/tools/profile/analyze_repo.ts";
import { getSnapshot } from "../../lib/tools/profile/get_snapshot.ts";
import { repoSummary } from "../../lib/tools/profile/repo_summary.ts";
import { TOOLS } from "../../lib/tools/registry.ts";
import { Workspaces } from "../../lib/workspace/workspaces.ts";

const SMALL_BUDGETS = [600, 100];
const QUESTIONS = [
  "What does it do?",
  "How is it organised?",
  "What is the stack?",
  "List the dependencies",
  "What are the entry points?",
  "How do I run the tests?",
  "Which files are largest?",
  "What changes most?",
  "Who works on this?",
  "What changed lately?",
  "What is scary?",
  "Why is it structured so?",
  "Why is X so odd?",
  "Who owns X?",
  "What breaks if I change X?",
  "Where are errors reported?",
  "buffer size limit",
];

async function check(session: Session, name: string): Promise<number> {
  const tokenizer = await loadTokenizer();
  const { coreTypes } = JSON.parse(
    (await callTool(repoSummary, { format: "json", token_budget: 1e6 }, session)).text,
  );
  const calls: (readonly [Tool, object])[] = [
    [analyzeRepo, {}],
    [repoSummary, {}],
    ...getSnapshot.params.section.values.map((section) => [getSnapshot, { section }] as const),
    ...QUESTIONS.map((question) =>
      [askRepo, { question: question.replace("X", coreTypes[0]?.path ?? "main") }] as const
    ),
  ];
  let answers = 0, faults = 0, summary = 0;
  for (const [tool, args] of calls) {
    for (const format of ["markdown", "json"]) {
      for (const budget of [undefined, ...SMALL_BUDGETS]) {
        const { text, error } = await callTool(tool, { ...args, format, token_budget: budget }, session);
        const tokens = tokenizer.count(text);
        const allowed = budget ?? (typeof tool.budget === "number" ? tool.budget : DEFAULT_BUDGET);
        if (format === "json") JSON.parse(text);
        else if (tool === repoSummary && budget === undefined) summary = tokens;
        answers++;
        if (!error && tokens <= allowed) continue;
        faults++;
        console.log(
          `${name}: ${tool.name} ${JSON.stringify(args)}: ${error ? text : `${tokens} of ${allowed} tokens`}`,
        );
      }
    }
  }
  console.log(`${name}: ${answers} answers, ${faults} faults; the summary has ${summary} tokens`);
  return faults;
}

if (Deno.args.length === 0) {
  console.error("Usage: deno run -A bench/history/questions.ts REPO…");
  Deno.exit(2);
}
for (const repo of Deno.args) {
  const workspaces = new Workspaces();
  if (await check(new Session(workspaces, TOOLS, { repo }), basename(repo)) > 0) Deno.exitCode = 1;
  await workspaces.close();
}
