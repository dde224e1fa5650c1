/** A file's definitions in place of its text. */
import { advise } from "../../base/advice.ts";
import { RepoloreError } from "../../base/errors.ts";
import { oneLine, plural, showPath } from "../../base/wording.ts";
import { withComponentNamed } from "../../index/component.ts";
import { ParsedFile } from "../../index/parsed_file.ts";
import { type LineSpan, showLineSpan } from "../../model/line_span.ts";
import type { Definition } from "../../model/tags.ts";
import { fileKindOf } from "../../secrets/files.ts";
import type { Source } from "../../source/source.ts";
import { MASK, MASK_NOTICE } from "../../secrets/mask.ts";
import type { ToolContext } from "../frame/context.ts";
import type { Draft, Sizable } from "./file_tool.ts";
import type { Excerpt } from "./read_file.ts";

interface OutlineEntry {
  readonly name: string;
  readonly kind: string;
  readonly line: number;
  readonly start_line: number;
  readonly end_line: number;
  readonly signature?: string;
  children?: OutlineEntry[];
}

const TOKENS_PER_ENTRY = 10;

/** It parses the file itself, so it waits for no index. Signatures are the first to go when room is short. */
export async function outlineOf(
  { path, content, totalLines }: Excerpt,
  span: LineSpan,
  source: Source,
  context: ToolContext,
): Promise<Omit<Sizable, "label">> {
  const all = await definitionsIn(path, content, source, context);
  const wanted = [...all.keys()].filter((i) => all[i].startLine <= span.end && all[i].endLine >= span.start);
  if (wanted.some((i) => all[i].signature?.includes(MASK))) context.warn(MASK_NOTICE);
  return {
    // Each definition gets its name, and only then does any get its signature.
    most: 2 * wanted.length,
    tokensPerUnit: TOKENS_PER_ENTRY,
    draft(amount): Draft {
      const signatures = Math.max(0, amount - wanted.length);
      const outline = nest(all, wanted.slice(0, amount), signatures);
      const rows = outline.flatMap((entry) => rowsOf(entry, ""));
      const heading = `## ${showPath(path)} (${plural(wanted.length, "definition")}, ${
        plural(totalLines, "line")
      })`;
      const next = all[wanted[amount < wanted.length ? amount : signatures]];
      const cut = amount < wanted.length
        ? `signatures, and ${plural(wanted.length - amount, "definition")}`
        : plural(wanted.length - signatures, "signature");
      const rest = next && showLineSpan({ start: Math.max(span.start, next.startLine), end: span.end });
      return {
        data: { path, outline },
        markdown: () => [heading, ...rows].join("\n"),
        files: 1,
        characters: rows.join("\n").length,
        note: rest && `Cut to fit: ${cut}; ${advise(`raise token_budget, or go on with lines="${rest}"`)}`,
        metadata: { definition_count: wanted.length, total_lines: totalLines },
      };
    },
  };
}

async function definitionsIn(
  path: string,
  text: string,
  source: Source,
  context: ToolContext,
): Promise<readonly Definition[]> {
  const [{ languageOf, languageOfScript }, { parseFile }] = await Promise.all([
    import("../../languages/mod.ts"),
    import("../../index/extract.ts"),
  ]);
  const language = languageOf(path, ...await source.configuredLanguages([path], context.signal)) ??
    languageOfScript(text);
  if (language === undefined) {
    throw new RepoloreError(
      "invalid_argument",
      `${showPath(path)} is in no language that is parsed, so it has no outline. Read it without outline.`,
    );
  }
  const bytes = new TextEncoder().encode(text);
  const parsed = new ParsedFile(
    await parseFile({ bytes, languageId: language.id, isManifest: false, kind: fileKindOf(path) }),
  );
  if (parsed.problem) context.report([{ path, message: parsed.problem }]);
  return withComponentNamed(parsed, path).definitions;
}

function nest(all: readonly Definition[], shown: readonly number[], signatures: number): OutlineEntry[] {
  const top: OutlineEntry[] = [], entries = new Map<number, OutlineEntry>();
  for (const i of shown) {
    const { name, receiver, kind, line, startLine, endLine, signature, parent } = all[i];
    const entry = {
      name: receiver ? `${receiver}.${name}` : name,
      kind,
      line,
      start_line: startLine,
      end_line: endLine,
      signature: entries.size < signatures ? signature : undefined,
    };
    const outer = entries.get(parent);
    (outer ? outer.children ??= [] : top).push(entry);
    entries.set(i, entry);
  }
  return top;
}

function rowsOf(entry: OutlineEntry, indent: string): string[] {
  const { name, kind, start_line: start, end_line: end, signature, children = [] } = entry;
  return [
    `${indent}${showLineSpan({ start, end })} ${oneLine(signature || `${kind} ${name}`)}`,
    ...children.flatMap((child) => rowsOf(child, `${indent}  `)),
  ];
}
