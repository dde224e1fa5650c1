import { createHash } from "../base/hashing.ts";
import { type Decision, MEMORY_FOLDER } from "../model/memory.ts";
import { fileNameOf, withoutExtension } from "../base/paths.ts";

export const DECISIONS_FOLDER = `${MEMORY_FOLDER}/decisions`;
const LONGEST_SLUG = 60;

/** Letters that ASCII cannot spell become a hash, or every such title on every branch would take one name. */
export function slugOf(title: string): string {
  const plain = title.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const slug = plain.replace(/[^a-z0-9]+/g, "-").replace(/^-|-$/g, "");
  const isLossy = slug === "" || /(?![a-z0-9])[\p{L}\p{N}]/u.test(plain);
  const mark = isLossy ? `-${createHash("sha256").update(title).digest("hex").slice(0, 8)}` : "";
  return (slug || "decision").slice(0, LONGEST_SLUG - mark.length).replace(/-$/, "") + mark;
}

export function formatDecision({ title, ts, body }: Omit<Decision, "path">): string {
  return `# ${title}\n\n_Decided: ${ts}_\n\n${body}\n`;
}

export function parseDecision(path: string, text: string): Decision {
  const [head, title, ts] = /^\s*(?:# (.*)\n?\s*)?(?:[_*]Decided: (.*?)[_*][ \t]*(?:\n|$))?/.exec(text)!;
  const name = withoutExtension(fileNameOf(path));
  return {
    path,
    title: title?.trim() || name,
    ts: ts ?? /^\d{4}-\d\d-\d\d/.exec(name)?.[0] ?? "",
    body: text.slice(head.length).trim(),
  };
}
