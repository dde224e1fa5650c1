import { SOURCE_NAME } from "../../base/text.ts";
import { hashName } from "../../base/words.ts";
import { keyOfDefinition } from "../../graph/definition_id.ts";
import type { References } from "../../graph/references.ts";
import type { LineSpan } from "../../model/line_span.ts";
import { type NamedPlace, placeOf } from "../calls/places.ts";

/** A name on a line of source, and the definition that it means there. */
export interface NameLink {
  readonly line: number;
  readonly name: string;
  readonly to: NamedPlace;
}

/** The names on some lines that resolve to a definition. One that means two things on its line is left out. */
export async function nameLinksIn(
  references: References,
  file: number,
  text: string,
  { start, end }: LineSpan,
  signal?: AbortSignal,
): Promise<NameLink[]> {
  const { graph } = references, { parsed } = graph.files[file], links: NameLink[] = [];
  for (const name of new Set(text.split("\n").slice(start - 1, end).join("\n").match(SOURCE_NAME))) {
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
