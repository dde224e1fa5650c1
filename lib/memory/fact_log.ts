import { Buffer } from "node:buffer";
import { isUtf16 } from "../base/encoding.ts";
import { type Fact, MEMORY_FOLDER } from "../model/memory.ts";
import type { Problem } from "../model/problem.ts";
import { parseRecord } from "./fact_record.ts";
import { decodeLines } from "./store_files.ts";

export const FACTS_FILE = `${MEMORY_FOLDER}/facts.jsonl`;

export interface Facts {
  readonly active: readonly Fact[];
  /** For each fact that is no longer active, why. */
  readonly ended: ReadonlyMap<string, string>;
  readonly problems: readonly Problem[];
}

/** Reads `facts.jsonl` again and again, parsing only what was appended since the last time. */
export class FactLog {
  #bytes: Uint8Array = new Uint8Array(0);
  #lines = 0;
  #records: Fact[] = [];
  #problems: Problem[] = [];
  #seen = new Set<string>();
  #facts = fold([], []);

  read(bytes: Uint8Array): Facts {
    const known = this.#bytes.length;
    const isExtension = bytes.length >= known && Buffer.compare(bytes.subarray(0, known), this.#bytes) === 0;
    if (isExtension && bytes.length === known) return this.#facts;
    const canResume = isExtension && this.#bytes[known - 1] === 10 && !isUtf16(bytes);
    if (!canResume) [this.#lines, this.#records, this.#problems, this.#seen] = [0, [], [], new Set()];
    const lines = decodeLines(bytes.subarray(canResume ? known : 0));
    lines.forEach((text, i) => this.#add(text, this.#lines + i + 1));
    this.#lines += lines.length - 1;
    this.#bytes = bytes;
    return this.#facts = fold(this.#records, [...this.#problems]);
  }

  #add(text: string, line: number): void {
    if (text.trim() === "") return;
    const record = parseRecord(text);
    if (typeof record !== "string") {
      // A merge or a cherry-pick can repeat a line.
      const identity = `${record.id} ${record.claim} ${record.evidence.file} ${record.evidence.lines}`;
      if (!this.#seen.has(identity)) this.#records.push({ ...record, line });
      this.#seen.add(identity);
      return;
    }
    // A writer that ignores a missing final newline runs its record into the one before.
    const pieces = text.split(/(?=\{"id": ?")/);
    if (pieces.length > 1) { for (const piece of pieces) this.#add(piece, line); }
    else {this.#problems.push({
        path: FACTS_FILE,
        message: `line ${line} is ${record}; it was skipped and stays on disk`,
      });}
  }
}

/** Updates apply by their time, not their place, since a merge may put either branch first. */
function fold(records: readonly Fact[], problems: readonly Problem[]): Facts {
  const ended = new Map<string, string>();
  const confirmations = new Map<string, Fact>();
  for (const record of records) {
    const { id, ts, action, target = "", supersedes } = record;
    if (action === "retract") ended.set(target, "retracted");
    else if (action === "confirm" && ts >= (confirmations.get(target)?.ts ?? "")) {
      confirmations.set(target, record);
    } else if (!action && supersedes && supersedes !== id) ended.set(supersedes, `superseded by ${id}`);
  }
  const active = records.filter(({ id, action }) => !action && !ended.has(id)).map((fact) => {
    const confirmation = confirmations.get(fact.id);
    return confirmation ? { ...fact, evidence: confirmation.evidence, anchor: confirmation.anchor } : fact;
  });
  return { active, ended, problems };
}
