/** YAML and XML. Their parsers are slow to load, so nothing that the first map needs may import this. */
import { XMLParser, XMLValidator } from "fast-xml-parser";
import { parseAllDocuments } from "yaml";
import { lineAt } from "../base/text.ts";
import { notValid, refuse, type Table, tableOf } from "./values.ts";

/** The documents that hold a table. */
export function yamlDocuments(written: string): Table[] {
  // The parser takes the square of the number of lone CRs, which end a line in YAML, and of errors made pretty.
  const text = written.replace(/\r\n?/g, "\n");
  const options = { merge: true, uniqueKeys: false, prettyErrors: false, logLevel: "silent" } as const;
  return parseAllDocuments(text, options).map((document) => {
    const [error] = document.errors;
    return error
      ? refuse(notValid("YAML", error.message, lineAt(text, error.pos[0])))
      : tableOf(document.toJS());
  }).filter((document) => Object.keys(document).length > 0);
}

/** The documents of a file, merged: GitLab puts a header in one of its own. */
export function parseYaml(text: string): Table {
  return Object.fromEntries(yamlDocuments(text).flatMap(Object.entries));
}

/** Attributes become keys that start with `@`, and every value stays a string. */
export function parseXml(text: string): Table {
  const verdict = XMLValidator.validate(text.trimStart());
  if (verdict !== true) refuse(notValid("XML", verdict.err.msg, verdict.err.line));
  const options = { ignoreAttributes: false, attributeNamePrefix: "@", parseTagValue: false };
  return tableOf(new XMLParser({ ...options, removeNSPrefix: true }).parse(text));
}
