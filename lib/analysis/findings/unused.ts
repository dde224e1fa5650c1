/** Something new that nothing uses, and what only the removed code used. */

import { folderOf } from "../../base/paths.ts";
import { hashName, namesIn } from "../../base/words.ts";
import { type DefinitionId, nameOf } from "../../graph/definition_id.ts";
import { indexesWithin } from "../../index/indexed_file.ts";
import { isCallableKind, isTypeKind } from "../../model/tags.ts";
import { isUnused } from "../uses/unused.ts";
import { isKeptUp } from "../../model/file_role.ts";
import type { Change } from "./change.ts";
import { cite, type Found, quote } from "./finding.ts";

const MOST_CHECKED = 40;
const FEWEST_PEERS = 3, MOST_PEERS = 8;

export async function unusedAdditions(change: Change): Promise<Found[]> {
  const { graph, files } = change, found: Found[] = [];
  const added = change.edits.filter((edit) => edit.role === "source" && isKeptUp(edit)).flatMap((
    { definitions },
  ) => definitions)
    .flatMap(({ id, change, kind }) =>
      id && change === "added" && (isCallableKind(kind) || isTypeKind(kind)) ? [id] : []
    );
  for (const id of added.slice(0, MOST_CHECKED)) {
    const { path, parsed } = files[id.file],
      { name, line, startLine, endLine } = parsed.definitions[id.definition];
    const isOwn = (each: { file: number; line: number }) =>
      each.file === id.file && startLine <= each.line && each.line <= endLine;
    const isNamed = (await change.linesWith(name)).some((each) =>
      !isOwn(each) && files[each.file].role !== "test" && isKeptUp(files[each.file])
    );
    const register = isNamed ? undefined : await registerOf(change, id), what = quote(nameOf(graph, id));
    if (register) {
      const message = `${what} is new at ${
        cite({ path }, line)
      }, and nothing uses it. ${register.peers} like it are named here.`;
      found.push({ level: "likely", path: files[register.file].path, line: register.line, message });
    } else if (
      !isNamed && await isUnused(change.references, change.texts, id) && !await change.isPublished(id)
    ) {
      found.push({ level: "likely", path, line, message: `${what} is new, and nothing uses it.` });
    }
  }
  return found;
}

/** The one file that names most of the types in the files beside a type's own, as a factory or a schedule does. */
async function registerOf(change: Change, { file, definition }: DefinitionId) {
  const { files } = change,
    own = files[file].parsed.definitions[definition],
    folder = folderOf(files[file].path);
  if (!isTypeKind(own.kind) || own.parent >= 0) return undefined;
  const peers = indexesWithin(files, folder).filter((home) =>
    home !== file && folderOf(files[home].path) === folder
  )
    .flatMap((home) =>
      files[home].parsed.definitions.filter(({ kind, parent }) => kind === own.kind && parent < 0).slice(0, 1)
        .map(({ name }) => ({ home, name }))
    )
    .slice(0, MOST_PEERS);
  const places = [];
  for (const { home, name } of peers) {
    const lines = (await change.linesWith(name)).filter((each) =>
      each.file !== home && files[each.file].role !== "test" && isKeptUp(files[each.file])
    );
    places.push(...Map.groupBy(lines, (each) => each.file).values().map((all) => all.at(-1)!));
  }
  const [best = [], rival = []] = [...Map.groupBy(places, (each) => each.file).values()].sort((a, b) =>
    b.length - a.length
  );
  const isRegister = best.length >= FEWEST_PEERS && 2 * best.length >= peers.length &&
    rival.length < best.length;
  return isRegister
    ? { file: best[0].file, line: Math.max(...best.map(({ line }) => line)), peers: best.length }
    : undefined;
}

export async function orphans(change: Change): Promise<Found[]> {
  const { graph, files } = change, { symbols } = graph, found: Found[] = [];
  const lastUses = new Map(
    change.edits.filter(({ role, before }) => role === "source" && before).flatMap((edit) =>
      edit.runs.flatMap(({ removed }) => removed).flatMap(({ line, text }) =>
        namesIn(text).filter((name) => edit.before!.uses.linesOf(hashName(name)).includes(line)).map((name) =>
          [name, edit] as const
        )
      )
    ),
  );
  for (const [name, edit] of lastUses) {
    const [symbol, rival] = symbols.named(hashName(name));
    if (
      symbol === undefined || rival !== undefined ||
      files.some(({ parsed }) => parsed.uses.has(hashName(name)))
    ) continue;
    const id = { file: symbols.file[symbol], definition: symbols.definition[symbol] },
      { path, role, parsed } = files[id.file];
    const { line } = parsed.definitions[id.definition];
    if (role !== "source" || change.isAdded({ file: id.file, line })) continue;
    if (!await isUnused(change.references, change.texts, id) || await change.isPublished(id)) continue;
    const message = `Nothing uses ${quote(nameOf(graph, id))} any more: its last use was in ${edit.path}.`;
    found.push({ level: "likely", path, line, message });
  }
  return found;
}
