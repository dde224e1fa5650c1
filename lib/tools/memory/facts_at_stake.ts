import type { SubjectFile } from "../../analysis/impact/subject.ts";
import { isWithin } from "../../base/paths.ts";
import { type LineSpan, parseLineSpan } from "../../model/line_span.ts";
import { type CheckedFact, isDoubtful, type Related } from "../../model/memory.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { ToolContext } from "../frame/context.ts";
import { relatedMemory } from "./related.ts";

/** Whether a fact's lines overlap these. One that cites a whole file, or none, touches every line. */
export function touches({ current }: CheckedFact, { start, end }: LineSpan): boolean {
  const span = parseLineSpan(current?.lines ?? "");
  return !span || (span.start <= end && start <= span.end);
}

/** For a change that is made, the facts whose code it has altered; for one that is planned, those that cite its code. Gotchas and decisions count when they name one of its files. */
export async function factsAtStake(
  workspace: Workspace,
  context: ToolContext,
  subjects: readonly SubjectFile[],
  isMade: boolean,
): Promise<Related> {
  const keeps = (checked: CheckedFact) => {
    const { fact: { evidence, anchor }, current } = checked;
    const subject =
      subjects.find(({ path, vacated }) =>
        path === current?.file || [path, vacated].some((name) => `/${evidence.file}`.endsWith(`/${name}`))
      ) ??
        // A submodule changes as one entry.
        subjects.find(({ path }) => isWithin(current?.file ?? evidence.file ?? "", path));
    if (!subject || (isMade && !isDoubtful(checked))) return false;
    const isNested = (a: string, b: string) => `${a}.`.startsWith(`${b}.`);
    const symbol = anchor?.symbol;
    return subject.isWhole || symbol === undefined ||
      subject.definitions.some(({ name }) => isNested(name, symbol) || isNested(symbol, name));
  };
  const paths = subjects.flatMap(({ path, vacated }) => vacated ? [path, vacated] : [path]);
  return await relatedMemory(workspace, context, { paths, keeps });
}
