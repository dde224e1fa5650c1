import { join } from "node:path";
import { lstatIfPresent } from "../../base/confine.ts";
import { RepoloreError } from "../../base/errors.ts";
import { below } from "../../base/paths.ts";
import { oneLine } from "../../base/wording.ts";
import { MEMORY_FOLDER } from "../../model/memory.ts";
import { factAsJson } from "../../render/memory.ts";
import { ToolContext } from "../../tools/frame/context.ts";
import type { Outcome } from "../../tools/frame/run.ts";
import { addFact, WHOLE_FILE_CAUTION } from "../../tools/memory/add_fact.ts";
import { cite } from "../../tools/memory/cite.ts";
import { findFact } from "../../tools/memory/find_fact.ts";
import { listFacts } from "../../tools/memory/list_facts.ts";
import { OpenMemory } from "../../tools/memory/open_memory.ts";
import { UnseenCode, updateFact } from "../../tools/memory/update_fact.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { type Answers, type Asker, read, warningsOf } from "./asker.ts";
import { sourceOf } from "./code_answers.ts";
import { highlight } from "./highlight.ts";

function withAnyWarnings<R extends object>({ result, context }: Outcome<R>): R {
  const warnings = warningsOf(result, context);
  return warnings.length > 0 ? { ...result, warnings } : result;
}

const isFolder = ({ source }: Workspace, path: string) =>
  lstatIfPresent(join(source.localRoot!, path))?.isDirectory;

export function memoryAnswers(asker: Asker): Answers<"facts" | "factChange" | "addFact" | "updateFact"> {
  return {
    async facts({ path }) {
      const { result, context } = await asker.run(listFacts, { source_file: path, limit: 0 });
      const workspace = await asker.session.open();
      const facts = result.facts.map(factAsJson).map((fact) =>
        fact.current && isFolder(workspace, fact.current.file) ? { ...fact, isFolder: true as const } : fact
      );
      const _warnings = warningsOf(facts, context);
      return facts.map((fact, i) =>
        i === facts.length - 1 && _warnings.length > 0 ? { ...fact, _warnings } : fact
      );
    },
    async factChange(given) {
      const { id } = read({ id: { type: "string", required: true } }, given);
      const context = new ToolContext(asker.session, asker.options);
      const memory = await OpenMemory.at(undefined, context);
      const fact = findFact((await memory.joined()).facts(), id);
      const [
        { current, isEstimate = false, changedBy = [], hasUncommittedChange = false, verified, version },
      ] = await memory.explain(await memory.check([fact]));
      // Read after the check, so that `seen` never names newer code than is shown.
      const source = current ? await sourceOf(await asker.open(), current.file) : undefined;
      return {
        source,
        seen: version,
        current,
        isEstimate,
        commits: changedBy,
        hasUncommittedChange,
        verified: verified &&
          highlight(verified.text, current!.file).map((code, i) => ({ number: verified.start + i, code })),
        warnings: warningsOf({ current }, context),
      };
    },
    async addFact({ claim, file, lines }) {
      const workspace = await asker.session.open();
      if (
        typeof file === "string" && file !== "" && isFolder(workspace, (await cite(workspace, file)).file)
      ) {
        throw new RepoloreError(
          "invalid_argument",
          `${file} is a folder, which no fact can be checked against. Name a file in it, or none. Nothing was written.`,
        );
      }
      const added = withAnyWarnings(await asker.run(addFact, { claim, file, lines }));
      const { repository, anchored, similar } = added;
      const cautions = [
        repository && `It is stored in ${below(repository, MEMORY_FOLDER)}/: commit it in that repository.`,
        anchored && !anchored.lines && `${WHOLE_FILE_CAUTION} Give lines to narrow it.`,
        similar &&
        `Near-duplicate of “${oneLine(similar.claim, 200)}”. If one replaces the other, retract it.`,
      ];
      return { ...added, cautions: cautions.flatMap((caution) => caution || []) };
    },
    async updateFact({ id, action, lines, seen }) {
      try {
        return withAnyWarnings(await asker.run(updateFact, { id, action, lines, seen }));
      } catch (error) {
        if (!(error instanceof UnseenCode)) throw error;
        throw new RepoloreError(
          error.code,
          "Not confirmed: the code has changed since it was shown. Review it again.",
        );
      }
    },
  };
}
