import { findNodeAtLocation, getNodeValue, type Node } from "jsonc-parser";
import { type ConfigFormat, newlineOf, SERVER_NAME } from "./config_format.ts";
import { inline, insertFirst, leadOf, parseObject, removeProperty, splice } from "./json_edits.ts";

function parse(text: string, section: string): { root?: Node; servers?: Node; entry?: Node } {
  const root = parseObject(text);
  const servers = root && findNodeAtLocation(root, [section]);

  if (servers && servers.type !== "object") throw new Error(`${section} is not an object`);
  return { root, servers, entry: servers && findNodeAtLocation(servers, [SERVER_NAME]) };
}

/** A section that we add has this exact form, which tells it from an empty one that was there before. */
function ownSection(section: string, lead: string, entry: string): string {
  const property = `"${SERVER_NAME}": ${entry}`;
  return lead === " "
    ? `"${section}": {${property}}`
    : `"${section}": {${lead}${lead.replace(/^\r?\n/, "")}${property}${lead}}`;
}

function ownFile(section: string, entry: string): string {
  return `{\n  ${ownSection(section, "\n  ", entry)}\n}\n`;
}

export const JSON_CONFIG: ConfigFormat = {
  read(text, section) {
    const { entry } = parse(text, section);
    return entry && { ...getNodeValue(entry) };
  },

  add(text, section, wanted) {
    if (text === undefined) return ownFile(section, inline(wanted));
    const { root, servers, entry } = parse(text, section);
    if (!root) {
      return text + (text === "" ? "" : newlineOf(text)) + `{ ${ownSection(section, " ", inline(wanted))}}`;
    }
    if (!servers) return insertFirst(text, root, ownSection(section, leadOf(text, root), inline(wanted)));
    if (!entry) return insertFirst(text, servers, `"${SERVER_NAME}": ${inline(wanted)}`);
    if (entry.type !== "object") {
      return splice(text, entry.offset, entry.offset + entry.length, inline(wanted));
    }
    // Key by key, so that the user's own keys, such as `env`, stay.
    return Object.entries(wanted).reduce((edited, [key, value]) => {
      const object = parse(edited, section).entry!;
      const old = findNodeAtLocation(object, [key]);
      if (!old) return insertFirst(edited, object, `"${key}": ${inline(value)}`);
      if (old.type === "object" && key === "env") {
        const missing = Object.entries(value).filter(([name]) => !findNodeAtLocation(old, [name]))
          .map(([name, text]) => `"${name}": ${inline(text)}`);
        return missing.length > 0 ? insertFirst(edited, old, missing.join(", ")) : edited;
      }
      return inline(getNodeValue(old)) === inline(value)
        ? edited
        : splice(edited, old.offset, old.offset + old.length, inline(value));
    }, text);
  },

  remove(text, section) {
    const { root, servers, entry } = parse(text, section);
    if (!root || !servers || !entry) return text;
    const slice = ({ offset, length }: Node) => text.slice(offset, offset + length);
    if (text === ownFile(section, slice(entry))) return undefined;
    if (slice(root) === `{ ${ownSection(section, " ", slice(entry))}}`) {
      return text.slice(0, root.offset).replace(/\r?\n$/, "");
    }
    const isOwnSection = root.children![0] === servers.parent &&
      slice(servers.parent) === ownSection(section, leadOf(text, root), slice(entry));
    return removeProperty(text, isOwnSection ? servers.parent! : entry.parent!);
  },
};
