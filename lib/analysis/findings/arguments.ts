/** A call whose arguments do not fit, since the change altered the call or what it calls. */

import { nameOf } from "../../graph/definition_id.ts";
import { isKeptUp } from "../../model/file_role.ts";
import type { Change } from "./change.ts";
import { alsoAt, cite, type Found, quote } from "./finding.ts";

export async function unfitArguments(change: Change): Promise<Found[]> {
  const { references, graph, files, texts: { signal } } = change, found: Found[] = [];
  const resigned = change.edits.flatMap(({ definitions }) => definitions)
    .flatMap(({ id, change }) => id && change === "signature changed" ? [id] : []);
  for (const id of resigned) {
    const calls = (await references.to(id, signal)).filter(({ verdict, isCall }) =>
      verdict === "bound" && isCall
    );
    const { line } = files[id.file].parsed.definitions[id.definition];
    for (const [file, own] of Map.groupBy(calls, ({ file }) => file)) {
      const unfit = (await unfitCalls(change, file, new Set(own.map(({ line }) => line))))
        .filter(({ callee }) => nameOf(graph, callee) === nameOf(graph, id));
      if (unfit.length === 0) continue;
      const message = `${quote(nameOf(graph, id))} changed at ${cite(files[id.file], line)}, and now ${
        unfit[0].fault
      }.`;
      found.push({
        level: "broken",
        path: files[file].path,
        line: unfit[0].line,
        message: message + alsoAt(unfit),
      });
    }
  }
  const told = new Set(resigned.map((id) => nameOf(graph, id)));
  for (const edit of change.edits.filter((each) => each.file >= 0 && isKeptUp(each))) {
    for (const { callee, line, fault } of await unfitCalls(change, edit.file, edit.added)) {
      const name = nameOf(graph, callee), { path, parsed } = files[callee.file];
      if (told.size === told.add(name).size) continue;
      const message = `${quote(name)} ${fault}, at ${cite(edit, line)}.`;
      found.push({ level: "broken", path, line: parsed.definitions[callee.definition].line, message });
    }
  }
  return found;
}

const MEANT_TO_FAIL = /[rR]aises|toThrow|\bthrows\(|@ts-(expect-error|ignore)|type: ignore\[call-arg/;

async function unfitCalls({ references, texts }: Change, file: number, lines: ReadonlySet<number>) {
  const unfit = await references.unfitCalls(file, lines, texts.signal);
  const rows = unfit.length === 0 ? [] : (await texts.read(file))?.split("\n") ?? [];
  return unfit.filter(({ line, fault }) =>
    !MEANT_TO_FAIL.test(rows.slice(Math.max(0, line - 3), line).join("\n")) &&
    // A generator that stands alone is an argument, though it is in no list of them.
    (!fault.endsWith("given 0") || /\(\s*\)/.test(rows[line - 1] ?? ""))
  );
}
