import { createHash } from "../base/hashing.ts";
import { joinPath } from "../base/paths.ts";
import { isoTime } from "../base/wording.ts";
import { type Anchor, type FactRecord, MEMORY_FORMAT } from "../model/memory.ts";

export function newFactId(): string {
  return crypto.randomUUID().slice(-12);
}

/** The line that confirms or retracts a fact. */
export function updateOf(
  fact: FactRecord,
  action: "confirm" | "retract",
  why: string,
  author: string | null,
): FactRecord {
  return {
    id: newFactId(),
    ts: isoTime(Date.now()),
    // A reader that knows nothing of updates shows this line as a fact, so it has to make sense as one.
    claim: `${action === "confirm" ? "Confirmed" : "Retracted"} fact ${fact.id}${
      why && ` (${why})`
    }: ${fact.claim}`,
    evidence: {},
    tags: fact.tags,
    added_by: author,
    v: MEMORY_FORMAT,
    action,
    target: fact.id,
  };
}

/** One line, also for readers that split lines at Unicode's other separators. */
export function formatRecord(record: FactRecord): string {
  const escape = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `${JSON.stringify(record).replace(/[\u0085\u2028\u2029]/g, escape)}\n`;
}

type Fields = Readonly<Record<string, unknown>>;

function fieldsOf(value: unknown): Fields | undefined {
  return typeof value === "object" && value !== null && !Array.isArray(value) ? value as Fields : undefined;
}

function textOf(value: unknown): string | undefined {
  return typeof value === "number"
    ? String(value)
    : typeof value === "string" && value !== ""
    ? value
    : undefined;
}

function isListOf(value: unknown, type: "string" | "number"): boolean {
  return value === undefined || (Array.isArray(value) && value.every((item) => typeof item === type));
}

function anchorOf(value: unknown): Anchor | undefined {
  const fields = fieldsOf(value);
  if (typeof fields?.hash !== "string" || !Number.isInteger(fields.length)) return undefined;
  const isSound = isListOf(fields.around, "string") && isListOf(fields.padding, "number") &&
    isListOf(fields.hints, "number") &&
    [fields.symbol, fields.commit, fields.layout].every((text) =>
      text === undefined || typeof text === "string"
    ) &&
    [fields.offset, fields.copies, fields.twins].every((count) =>
      count === undefined || Number.isInteger(count)
    );
  return isSound ? fields as unknown as Anchor : undefined;
}

/** The record on a line, or why there is none. People edit this file, so only the claim is insisted on. */
export function parseRecord(line: string): FactRecord | string {
  let fields: Fields | undefined;
  try {
    fields = fieldsOf(JSON.parse(line));
  } catch {
    return /^(<{7}|={7}|>{7}|\|{7})/.test(line) ? "a merge conflict marker" : "not valid JSON";
  }
  const claim = textOf(fields?.claim);
  if (!fields || !claim) return "not a fact with a claim";
  const { file, lines, tool, command, verified_at, ...others } = fieldsOf(fields.evidence) ?? {};
  const known = Object.entries({ file, lines, tool, command, verified_at }).map((
    [key, value],
  ) => [key, textOf(value)]);
  const action = fields.action === "confirm" || fields.action === "retract" ? fields.action : undefined;
  return {
    ...fields,
    id: textOf(fields.id) ?? createHash("sha256").update(line.trim()).digest("hex").slice(0, 12),
    ts: textOf(fields.ts) ?? "",
    claim,
    evidence: { ...Object.fromEntries(known.filter(([, text]) => text)), ...others },
    tags: [fields.tags].flat().flatMap((tag) => textOf(tag) ?? []),
    added_by: textOf(fields.added_by) ?? null,
    anchor: anchorOf(fields.anchor),
    supersedes: textOf(fields.supersedes),
    action: textOf(fields.target) ? action : undefined,
    target: textOf(fields.target),
    // A line has no say in which store it belongs to.
    ..."repository" in fields && { repository: undefined },
  };
}

/** The file that a fact cites, as a repository path. Other writers store whatever they were given. */
export function citedPath({ evidence: { file } }: FactRecord, root: string): string | undefined {
  if (file === undefined) return undefined;
  const path = file.replaceAll("\\", "/");
  const prefix = `${root.replaceAll("\\", "/")}/`;
  return path.startsWith(prefix)
    ? path.slice(prefix.length)
    : path.startsWith("/")
    ? path
    : joinPath(path) ?? path;
}
