import { createHash } from "node:crypto";
import { fileGraphOf } from "../../analysis/modules/file_graph.ts";
import { memoize } from "../../base/collections.ts";
import { riskReportOf } from "../../render/risks.ts";
import { type CallOptions, ToolContext } from "../../tools/frame/context.ts";
import { coverageOf } from "../../tools/frame/repository.ts";
import type { Session } from "../../tools/frame/session.ts";
import { getRepoMap } from "../../tools/map/get_repo_map.ts";
import { OpenMemory } from "../../tools/memory/open_memory.ts";
import { repoSummary, summaryReport } from "../../tools/profile/repo_summary.ts";
import { gatherRisks } from "../../tools/risk/risk_report.ts";
import type { RepoState } from "../../workspace/repo_state.ts";
import { type Answers, Asker, read, TEXT, warningsOf } from "./asker.ts";
import { codeAnswers } from "./code_answers.ts";
import { commitAnswers } from "./commit_answers.ts";
import { measuresOf, monthlyActivity } from "./measures.ts";
import { memoryAnswers } from "./memory_answers.ts";
import { packAnswers } from "./pack_answers.ts";
import { articleOf } from "./panels.ts";
import { targetsIn } from "./spans.ts";

const digestOf = (value: unknown) => createHash("sha256").update(JSON.stringify(value)).digest("hex");
const digestOfFiles = memoize((files: RepoState["files"]) =>
  digestOf(files.map(({ path, contentKey }) => [path, contentKey]))
);

/** Everything that the page can ask, from the tools that agents use. Whoever sends an answer masks it. */
export function answersFor(session: Session, { signal, onProgress }: CallOptions): Answers {
  let progress = { done: 0, total: 0 };
  const asker = new Asker(session, {
    signal,
    onProgress(done, total) {
      progress = { done, total };
      onProgress?.(done, total);
    },
  });

  return {
    name: async () => (await session.open()).source.name,
    progress: () => Promise.resolve(progress),
    async revision(given) {
      const { place } = read({ place: TEXT }, given), context = new ToolContext(session, asker.options);
      const workspace = await session.open(place || undefined);
      if (place) return digestOfFiles((await context.refresh(workspace, { quietly: true })).state.files);
      const [{ state }, { head }, memory] = await Promise.all([
        context.refresh(workspace, { quietly: true }),
        context.history(workspace),
        OpenMemory.at(undefined, context).then((own) => own.joined()),
      ]);
      return digestOf([digestOfFiles(state.files), head, memory.read()]);
    },
    async overview() {
      // An agent is warned of a file once, but a page is drawn anew.
      session.toldOf.clear();
      const summary = await asker.article(asker.run(repoSummary, {}), summaryReport);
      const repository = await asker.open(), { context, history } = repository;
      const files = measuresOf(repository, await coverageOf(repository, context));
      const warnings = summary.warnings.length > 0 ? summary.warnings : context.warnings;
      return { summary: { ...summary, warnings }, files, activity: monthlyActivity(history) };
    },
    async risks() {
      const repository = await asker.open(), risks = await gatherRisks(repository, repository.context);
      const shown = articleOf(
        () => riskReportOf({ ...risks, vulnerabilities: "run `repolore audit`, which asks OSV." }),
        targetsIn(repository),
      );
      return { ...shown, warnings: warningsOf(shown, repository.context) };
    },
    async graph(given) {
      const folders = read({ open: { type: "list" } }, given).open;
      const { moduleGraphOf } = await import("../../analysis/modules/module_graph.ts");
      const { state, history } = await asker.open();
      return await moduleGraphOf(state.graph, history, {
        open: given.open === undefined ? undefined : folders,
      });
    },
    async dependencies() {
      const { state, history, context } = await asker.open();
      const graph = await fileGraphOf(state.graph, history);
      return { ...graph, warnings: warningsOf(graph.files.map(({ path }) => path), context) };
    },
    async map({ task, budget }) {
      const { result, context } = await asker.run(getRepoMap, { task, token_budget: budget, explain: true });
      return { ...result, explanation: result.explanation ?? [], warnings: warningsOf(result, context) };
    },
    ...codeAnswers(asker),
    ...commitAnswers(asker),
    ...memoryAnswers(asker),
    ...packAnswers(asker),
  };
}
