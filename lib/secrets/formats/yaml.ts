import { isAlias, isMap, isNode, isScalar, isSeq, parseAllDocuments } from "yaml";
import { type Span, valueSpans } from "../spans.ts";
import type { Setting, Tree } from "./tree.ts";

const TAG = String.raw`(?:\{\{.{0,400}?\}\}|\{%.{0,400}?%\}|<%.{0,400}?%>)`;
const TAG_LINE = new RegExp(String.raw`^[ \t]*${TAG}[ \t]*$|\r`, "gm");
const OPTIONS = { uniqueKeys: false, prettyErrors: false, logLevel: "silent" } as const;

export function readTree(written: string): Tree {
  // Helm, Jinja and ERB templates are YAML once their tags are covered.
  const text = written.replace(TAG_LINE, (line) => " ".repeat(line.length))
    .replace(new RegExp(TAG, "g"), (tag) => "x".repeat(tag.length));
  const unparsed = valueSpans(text, /^[ \t]*#(?<value>.*)/dgm),
    anchors = new Map<string, Span>(),
    names = new Set<string>();

  function settingOf(key: string, node: unknown): Setting {
    if (isNode(node) && node.anchor) names.add(node.anchor);
    if (isMap(node)) {
      const children = node.items.map(({ key, value }) => ({
        ...settingOf(String(key), value),
        at: isNode(key) ? key.range![0] : undefined,
      }));
      return { key, children };
    }
    if (isSeq(node)) return { key, children: node.items.map((item) => settingOf("", item)) };
    // Without an anchor, it is a value that starts with a star and lacks its quotes.
    if (isAlias(node)) {
      return {
        key,
        span: names.has(node.source) ? anchors.get(node.source) : [node.range![0], node.range![1]],
      };
    }
    if (!isScalar(node)) return { key };
    let [start, end] = node.range!;
    if (node.tag?.startsWith("!")) {
      // `!Ref name` is a reference. A tag with nothing after it is a value that lacks its quotes.
      return start === end ? { key, span: [text.lastIndexOf(node.tag, start), end] } : { key };
    }
    if (node.type?.startsWith("QUOTE")) [start, end] = [start + 1, end - 1];
    else if (node.type?.startsWith("BLOCK")) {
      start = text.indexOf("\n", start) + 1 || end;
      end = start + text.slice(start, end).trimEnd().length;
      unparsed.push([start, end]);
    }
    if (node.anchor) anchors.set(node.anchor, [start, end]);
    return { key, span: [start, end] };
  }

  const settings = parseAllDocuments(text, OPTIONS).map(({ contents, errors, range }) => {
    if (errors.length > 0) unparsed.push([range[0], range[2]]);
    return settingOf("", contents);
  });
  return { settings, unparsed };
}
