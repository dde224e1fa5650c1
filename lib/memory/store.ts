import { Buffer } from "node:buffer";
import { join } from "node:path";
import { lstatIfPresent, readBytes, readFailure, realPathInside } from "../base/confine.ts";
import { messageOf, RepoloreError } from "../base/errors.ts";
import { comparePaths, folderOf } from "../base/paths.ts";
import { createFile, inRepository } from "../base/safe_write.ts";
import { isoTime } from "../base/wording.ts";
import type { FilesAtRevision } from "../git/objects.ts";
import { type Decision, type FactRecord, type Gotcha, type Memory, MEMORY_FOLDER } from "../model/memory.ts";
import { describeProblem, type Problem } from "../model/problem.ts";
import { DECISIONS_FOLDER, formatDecision, parseDecision, slugOf } from "./decisions.ts";
import { FactLog, type Facts, FACTS_FILE } from "./fact_log.ts";
import { formatRecord } from "./fact_record.ts";
import { formatGotcha, GOTCHAS_FILE, GOTCHAS_HEADER, parseGotchas } from "./gotchas.ts";
import { appendLines, conflictIn, decodeLines, sidesOf } from "./store_files.ts";

const ATTRIBUTES_FILE = `${MEMORY_FOLDER}/.gitattributes`;
/** With these, git keeps both branches' lines rather than reporting a conflict. */
const ATTRIBUTES = ["facts.jsonl merge=union", "gotchas.md merge=union"];

/** It never changes, so that two branches which each create the store add the same file. */
const README = `# Memory for coding agents

What agents and people have verified about this repository. Commit it with the code.

- \`facts.jsonl\`: one claim per line, with its evidence. Lines are only ever appended.
- \`decisions/\`: one file per decision.
- \`gotchas.md\`: traps that the code does not show.

\`repolore show\` prints it, and \`repolore verify-facts\` checks each fact against today's code.
`;

/** One of each kind. */
export const STORE_FILES = [FACTS_FILE, GOTCHAS_FILE, ATTRIBUTES_FILE, `${DECISIONS_FOLDER}/title.md`];

const NO_BYTES = new Uint8Array(0);

/** The part of a store that a sparse checkout keeps off the disk. */
export interface SparseStore extends FilesAtRevision {
  /** The store's folder, from the top of the repository. */
  readonly folder: string;
}

/** `.ai-memory/` in one repository. Every read goes to the disk, and no read writes. */
export class MemoryFolder {
  /** `root` is a real path. `log` may be kept from an earlier call. */
  constructor(
    readonly root: string,
    private readonly log = new FactLog(),
    private readonly sparse?: SparseStore,
  ) {}

  exists(): boolean {
    return lstatIfPresent(join(this.root, MEMORY_FOLDER)) !== undefined || this.#sparsePaths().length > 0;
  }

  facts(): Facts {
    return this.log.read(this.#bytes(FACTS_FILE));
  }

  /** All of it. A part that cannot be read is a named problem. */
  read(): Memory {
    const problems: Problem[] = [];
    const attempt = <T>(read: () => T): T | undefined => {
      try {
        return read();
      } catch (error) {
        problems.push({ message: messageOf(error) });
      }
    };
    const facts = attempt(() => this.facts());
    const gotchas = attempt(() => parseGotchas(this.#lines(GOTCHAS_FILE)));
    const decisions = (attempt(() => this.#decisionPaths()) ?? [])
      .flatMap((path) => {
        const lines = attempt(() => this.#lines(path));
        if (!lines) return [];
        // Two branches' decisions of one name clash in the title or the date. A marker further down is quoted text.
        const sides = lines.slice(0, 3).some((line) => line.startsWith("<<<<<<<")) ? sidesOf(lines) : [lines];
        if (sides.length > 1) problems.push(conflictIn(path));
        return sides.map((side) => parseDecision(path, side.join("\n")));
      })
      .sort((a, b) =>
        comparePaths(a.ts, b.ts) || a.path.length - b.path.length || comparePaths(a.path, b.path)
      );
    problems.push(...facts?.problems ?? [], ...gotchas?.problems ?? []);
    return { facts: facts?.active ?? [], decisions, gotchas: gotchas?.gotchas ?? [], problems };
  }

  /** Adds whatever the store lacks. */
  create({ withEmptyFiles = false } = {}): void {
    // Git would take a file written there for a replacement of the tracked one, and would merge it without our rules.
    if (this.sparse) {
      throw new RepoloreError(
        "write_failed",
        `${MEMORY_FOLDER}/ is outside this sparse checkout, where git could lose what is written. Run \`git sparse-checkout add ${this.sparse.folder}\`, then try again. Nothing was written.`,
      );
    }
    if (withEmptyFiles) {
      this.#createFile(FACTS_FILE, "");
      this.#createFile(GOTCHAS_FILE, GOTCHAS_HEADER);
      this.#createFile(`${DECISIONS_FOLDER}/.gitkeep`, "");
    }
    this.#createFile(`${MEMORY_FOLDER}/README.md`, README);
    if (this.#createFile(ATTRIBUTES_FILE, `${ATTRIBUTES.join("\n")}\n`)) return;
    const present = this.#lines(ATTRIBUTES_FILE).map((line) => line.trim().split(/\s/)[0]);
    const missing = ATTRIBUTES.filter((rule) => !present.includes(rule.split(" ")[0]));
    if (missing.length > 0) appendLines(this.root, ATTRIBUTES_FILE, `${missing.join("\n")}\n`);
  }

  append(record: FactRecord): void {
    this.create();
    appendLines(this.root, FACTS_FILE, formatRecord(record));
  }

  addGotcha(note: string): Gotcha {
    const gotcha = { ts: isoTime(Date.now()), note };
    this.create();
    this.#createFile(GOTCHAS_FILE, GOTCHAS_HEADER);
    appendLines(this.root, GOTCHAS_FILE, formatGotcha(gotcha));
    return gotcha;
  }

  addDecision(title: string, body: string): Decision {
    const decision = { title, ts: isoTime(Date.now()), body };
    this.create();
    for (let copy = 1;; copy++) {
      const path = `${DECISIONS_FOLDER}/${decision.ts.slice(0, 10)}-${slugOf(title)}${
        copy > 1 ? `-${copy}` : ""
      }.md`;
      if (this.#createFile(path, formatDecision(decision))) return { path, ...decision };
    }
  }

  #createFile(path: string, text: string): boolean {
    return createFile(inRepository(this.root, path), Buffer.from(text));
  }

  #bytes(path: string): Uint8Array {
    const bytes = readBytes(this.root, path) ?? this.sparse?.files.get(path);
    const problem = !bytes && this.sparse?.problems.find((each) => each.path === path);
    if (!problem) return bytes ?? NO_BYTES;
    throw new RepoloreError("unreadable", `${describeProblem(problem)} Add it to the sparse checkout.`);
  }

  #lines(path: string): string[] {
    return decodeLines(this.#bytes(path));
  }

  #sparsePaths(): string[] {
    return this.sparse ? [...this.sparse.files.keys(), ...this.sparse.problems.map(({ path }) => path!)] : [];
  }

  #decisionPaths(): string[] {
    const paths = new Set(this.#sparsePaths().filter((path) => folderOf(path) === DECISIONS_FOLDER));
    try {
      for (const { name } of Deno.readDirSync(realPathInside(this.root, DECISIONS_FOLDER))) {
        paths.add(`${DECISIONS_FOLDER}/${name}`);
      }
    } catch (error) {
      const failure = readFailure(DECISIONS_FOLDER, error);
      if (failure.code !== "not_found") throw failure;
    }
    return [...paths].filter((path) => /\.md$/i.test(path));
  }
}
