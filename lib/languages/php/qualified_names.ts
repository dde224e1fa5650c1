import type { Node } from "web-tree-sitter";
import { memoize } from "../../base/collections.ts";
import type { Marker } from "../marker.ts";

const headOf = memoize(({ text }: Marker) => {
  const imports = text.matchAll(/^\s*use \\?((?:\w+\\)*(\w+))(?: as (\w+))?;/gm);
  return {
    namespaces: Array.from(
      text.matchAll(/^(?:<\?php )?\s*namespace ([\w\\]+)/gm),
      ({ 1: name, index }) => ({ name, index }),
    ),
    aliases: new Map(imports.map(([, whole, last, alias]) => [alias ?? last, whole])),
  };
});

/** `A\B\Cart`, which starts at an import or in the file's own namespace, and `\A\Cart`. */
export function qualifiedName(written: Node, marker: Marker): Node {
  const text = marker.textOf(written), slash = text.lastIndexOf("\\"), { startIndex, endIndex } = written;
  const [first, ...rest] = text.slice(0, slash).split("\\"), { namespaces, aliases } = headOf(marker);
  const own = namespaces.findLast(({ index }) => index < startIndex)?.name;
  const start = first === ""
    ? []
    : first === "namespace"
    ? [own]
    : aliases.has(first)
    ? [aliases.get(first)]
    : [own, first];
  const specifier = marker.word(written, [...start, ...rest].filter(Boolean).join("\\"));
  const name = marker.word({ startIndex: startIndex + slash + 1, endIndex });
  return marker.make("member", written, { of: marker.make("module", written, { specifier }), name });
}
