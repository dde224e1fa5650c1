import { placeOf } from "../../analysis/calls/places.ts";
import { hashName } from "../../base/words.ts";
import { keyOfDefinition } from "../../graph/definition_id.ts";
import type { LineSpan } from "../../model/line_span.ts";
import type { OpenCode } from "./asker.ts";
import type { NameLink } from "./data.ts";
import { NAME } from "./page/names.ts";

/** The names on some lines that resolve to a definition. One that means two things on its line is left out. */
export async function nameLinksIn(
  { workspace, state, context }: OpenCode,
  file: number,
  { start, end }: LineSpan,
  signal?: AbortSignal,
): Promise<NameLink[]> {
  const { graph } = state, { parsed } = state.files[file];
  const text = await context.textReader(workspace, state)(file) ?? "";
  const references = await context.references(workspace, state), links: NameLink[] = [];
  for (const name of new Set(text.split("\n").slice(start - 1, end).join("\n").match(NAME))) {
    if (!parsed.uses.has(hashName(name)) && !parsed.definesHash(hashName(name))) continue;
    const [found] = await references.meaningsIn(name, [file], signal);
    for (const [line, here] of Map.groupBy(found, ({ line }) => line)) {
      const ids = here.flatMap(({ means }) => typeof means === "object" ? means : []);
      const isOne = ids.length === here.length &&
        new Set(ids.map((id) => keyOfDefinition(graph, id))).size === 1;
      if (isOne && start <= line && line <= end) links.push({ line, name, to: placeOf(graph, ids[0]) });
    }
  }
  return links;
}
