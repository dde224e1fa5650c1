import { XMLParser } from "fast-xml-parser";
import type { Setting, Tree } from "./tree.ts";

type XmlNode = Record<string | symbol, unknown>;

const ATTRIBUTES = ":@";
const PLACE = XMLParser.getMetaDataSymbol() as symbol;
const parser = new XMLParser({
  preserveOrder: true,
  captureMetaData: true,
  ignoreAttributes: false,
  attributeNamePrefix: "",
  parseTagValue: false,
  processEntities: false,
});

/** The parser says where an element starts. Its values are as written, so they are found from there. */
export function readTree(text: string): Tree {
  const settingAt = (key: string, value: string, from: number): Setting => {
    const start = text.indexOf(value, from);
    return start < 0 ? { key } : { key, span: [start, start + value.length] };
  };

  function settingsOf(nodes: readonly XmlNode[]): Setting[] {
    const settings = nodes.filter((node) => node[PLACE]).map((node): Setting => {
      const tag = Object.keys(node).find((name) => name !== ATTRIBUTES)!, inner = node[tag] as XmlNode[];
      let at = (node[PLACE] as { startIndex: number }).startIndex + tag.length;
      const attributes = Object.entries(node[ATTRIBUTES] ?? {}).map(([name, value]) => {
        const setting = settingAt(name, value, text.indexOf("=", text.indexOf(name, at)) + 2);
        at = setting.span?.[1] ?? at;
        return setting;
      });
      const content = inner.find((each) => each["#text"])?.["#text"] as string | undefined;
      const { span } = content === undefined
        ? { span: undefined }
        : settingAt(tag, content, text.indexOf(">", at));
      // The content is the value of `<entry key="password">` too.
      return {
        key: tag,
        span,
        children: [
          ...attributes,
          ...settingsOf(inner),
          ...span && attributes.length > 0 ? [{ key: "value", span }] : [],
        ],
      };
    });
    // In a property list, a `<key>` names the element after it.
    return settings.map((setting, i) => {
      const { key, span } = settings[i - 1] ?? {};
      return key === "key" && span && setting.key === "string"
        ? { ...setting, key: text.slice(...span) }
        : setting;
    });
  }

  let nodes: XmlNode[];
  try {
    nodes = parser.parse(text);
  } catch {
    // It throws plain errors for what is not XML.
    return { settings: [], unparsed: [[0, text.length]] };
  }
  const settings = settingsOf(nodes);
  return { settings, unparsed: settings.length > 0 ? [] : [[0, text.length]] };
}
