/** Builds the tree of definitions from their matches. */

import type { Node } from "web-tree-sitter";
import type { Draft, Language } from "../../languages/language.ts";
import { unquote } from "../../languages/syntax.ts";
import { type Definition, type DefinitionKind, isCallableKind, isTypeKind } from "../../model/tags.ts";
import { clip } from "../../base/text.ts";
import { countLeading } from "../../base/collections.ts";
import { type Captures, type DefinitionMatch, spansWithRole } from "./captures.ts";
import { docOf } from "./doc_comment.ts";
import { abridgeValue, finishSignature } from "./signature.ts";
import type { SyntaxFile } from "./syntax_file.ts";

const MAX_NAME = 200;
const MAX_DOC = 200;

interface Placed {
  readonly draft: Draft;
  readonly start: number;
  readonly end: number;
  readonly outer: Placed | undefined;
}

export interface DefinitionTree {
  readonly definitions: Definition[];
  /** The innermost definition around an offset. */
  enclosing(offset: number): Draft | undefined;
}

export function readDefinitions(language: Language, file: SyntaxFile, captures: Captures): DefinitionTree {
  const definitions: Definition[] = [];
  const placed: Placed[] = [];
  const indexOf = new Map<Draft | undefined, number>();
  const isPrivate = spansWithRole(captures, "private");
  const isIgnored = spansWithRole(captures, "ignored");

  for (const found of captures.definitions) {
    const { match, nameNode } = found;
    let outer = placed.at(-1);
    // Two names on one node, as in `a, b = 1, 2`, are siblings.
    while (outer && (outer.end <= match.start || outer.draft.match.node.id === match.node.id)) {
      outer = outer.outer;
    }
    const parent = outer?.draft;
    const kind = kindWithin(found.kind, parent);
    if (kind === undefined || isIgnored(match.start)) continue;
    if (match.property("member") !== undefined && !(parent && isTypeKind(parent.kind))) continue;

    const outerStart = file.outerStartOf(match.node);
    const preamble = file.preambleOf(outerStart);
    const body = match.capture("body") ?? match.node.childForFieldName("body") ?? undefined;
    const receiver = match.capture("receiver");
    const draft: Draft = {
      match,
      body,
      preamble: file.text.slice(preamble.start, outerStart),
      parent,
      end: Math.max(match.end, body?.endIndex ?? 0),
      nameNode,
      name: kind === "handler" ? handlerName(found, file) : unquote(file.textOf(nameNode)),
      kind,
      receiver: receiver === undefined ? "" : file.textOf(receiver),
      signature: signatureOf(found, body, file),
      doc: docOf(preamble.comments),
      exported: true,
      declarationOnly: match.property("declarationOnly") !== undefined,
    };
    if (language.refine?.(draft, file) === false || draft.name.trim() === "") continue;

    const line = draft.nameNode.startPosition.row + 1;
    indexOf.set(draft, definitions.length);
    placed.push({ draft, start: match.start, end: draft.end, outer });
    definitions.push({
      name: clip(draft.name.replace(/\s+/g, " "), MAX_NAME),
      kind: draft.kind,
      parent: indexOf.get(draft.parent) ?? -1,
      receiver: draft.receiver,
      line,
      startLine: Math.min(line, file.lineAt(preamble.start)),
      endLine: Math.max(line, file.lineEndingAt(draft.end)),
      signature: finishSignature(draft.signature),
      doc: clip(draft.doc, MAX_DOC),
      exported: draft.exported && draft.kind !== "test" && draft.kind !== "handler" &&
        !isLocal(draft.parent) && !isPrivate(match.start),
      declarationOnly: draft.declarationOnly,
      ...match.property("unscoped") !== undefined && { isUnscoped: true },
    });
  }

  function enclosing(offset: number): Draft | undefined {
    let around: Placed | undefined =
      placed[countLeading(placed.length, (at) => placed[at].start < offset) - 1];
    while (around && around.end <= offset) around = around.outer;
    return around?.draft;
  }

  return { definitions, enclosing };
}

/** Whether the members of `scope` exist only while some function runs. */
export function isLocal(scope: Draft | undefined): boolean {
  while (scope && !isCallableKind(scope.kind) && scope.kind !== "test") scope = scope.parent;
  return scope !== undefined;
}

/** What a captured kind means under this parent; undefined for a local variable. */
function kindWithin(kind: DefinitionKind, parent: Draft | undefined): DefinitionKind | undefined {
  const isMember = parent !== undefined && (isTypeKind(parent.kind) || parent.kind === "extension");
  if (kind === "function") return isMember ? "method" : kind;
  if (kind === "handler") return isInTest(parent) ? undefined : kind;
  const isInVariant = parent?.kind === "constant" && parent.parent?.kind === "enum";
  if (kind === "field") return isMember || isInVariant ? kind : undefined;
  if (kind !== "variable" && kind !== "constant") return kind;
  if (isMember) return kind === "variable" ? "field" : kind;
  return parent === undefined || parent.kind === "module" ? kind : undefined;
}

function isInTest(scope: Draft | undefined): boolean {
  return !!scope &&
    (scope.kind === "test" || /^(test|benchmark)|Tests?$/i.test(scope.name) || isInTest(scope.parent));
}

/** `GET /users`, for `app.get("/users", …)` and `app.MapGet("/users", …)`. */
function handlerName({ nameNode, match }: DefinitionMatch, file: SyntaxFile): string {
  const path = match.capture("path"),
    verb = file.textOf(nameNode).replace(/^(Map|[hH]andle(Func)?$)/, "").toUpperCase();
  return `${verb} ${path ? unquote(file.textOf(path)) : ""}`.trim() || "ANY";
}

function signatureOf(
  { kind, match, nameNode }: DefinitionMatch,
  body: Node | undefined,
  file: SyntaxFile,
): string {
  if (kind === "handler") return file.oneLine(nameNode.startIndex, (body ?? match.node).startIndex);
  if (body !== undefined) return file.signatureOf(match.node, body.startIndex);
  const value = match.capture("value") ?? match.node.childForFieldName("value");
  if (value === null) return file.signatureOf(match.node, match.end);
  const shown = abridgeValue(file.oneLine(value.startIndex, match.end).replace(/;$/, ""), kind === "type");
  return `${file.signatureOf(match.node, value.startIndex)} ${shown}`.trimEnd();
}
