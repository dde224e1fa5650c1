import { join } from "node:path";
import { messageOf } from "../model/errors.ts";
import {
  type Decision,
  type FactRecord,
  type Gotcha,
  type Memory,
  MEMORY_FOLDER,
  timestamp,
} from "../model/memory.ts";
import { comparePaths } from "../model/paths.ts";
import type { Problem } from "../model/problem.ts";
import { readFailure, realPathInside } from "../source/confine.ts";
import { DECISIONS_FOLDER, formatDecision, parseDecision, slugOf } from "./decisions.ts";
import { FactLog, type Facts, FACTS_FILE } from "./fact_log.ts";
import { formatRecord } from "./fact_record.ts";
import { formatGotcha, GOTCHAS_FILE, GOTCHAS_HEADER, parseGotchas } from "./gotchas.ts";
import { appendLines, createFile, decodeLines, lstatIfPresent, readBytes } from "./store_files.ts";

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

const NO_BYTES = new Uint8Array(0);

/** `.ai-memory/` in one repository. Every read goes to the disk, and no read writes. */
export class MemoryFolder {
  readonly #log = new FactLog();

  /** `root` is a real path. */
  constructor(readonly root: string) {}

  exists(): boolean {
    return lstatIfPresent(join(this.root, MEMORY_FOLDER)) !== undefined;
  }

  facts(): Facts {
    return this.#log.read(readBytes(this.root, FACTS_FILE) ?? NO_BYTES);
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
      .flatMap((path) => attempt(() => parseDecision(path, this.#lines(path).join("\n"))) ?? [])
      .sort((a, b) =>
        comparePaths(a.ts, b.ts) || a.path.length - b.path.length || comparePaths(a.path, b.path)
      );
    problems.push(...facts?.problems ?? [], ...gotchas?.problems ?? []);
    return { facts: facts?.active ?? [], decisions, gotchas: gotchas?.gotchas ?? [], problems };
  }

  /** Adds whatever the store lacks. */
  create({ withEmptyFiles = false } = {}): void {
    if (withEmptyFiles) {
      createFile(this.root, FACTS_FILE, "");
      createFile(this.root, GOTCHAS_FILE, GOTCHAS_HEADER);
      createFile(this.root, `${DECISIONS_FOLDER}/.gitkeep`, "");
    }
    createFile(this.root, `${MEMORY_FOLDER}/README.md`, README);
    if (createFile(this.root, ATTRIBUTES_FILE, `${ATTRIBUTES.join("\n")}\n`)) return;
    const present = this.#lines(ATTRIBUTES_FILE).map((line) => line.trim().split(/\s/)[0]);
    const missing = ATTRIBUTES.filter((rule) => !present.includes(rule.split(" ")[0]));
    if (missing.length > 0) appendLines(this.root, ATTRIBUTES_FILE, `${missing.join("\n")}\n`);
  }

  append(record: FactRecord): void {
    this.create();
    appendLines(this.root, FACTS_FILE, formatRecord(record));
  }

  addGotcha(note: string): Gotcha {
    const gotcha = { ts: timestamp(), note };
    this.create();
    createFile(this.root, GOTCHAS_FILE, GOTCHAS_HEADER);
    appendLines(this.root, GOTCHAS_FILE, formatGotcha(gotcha));
    return gotcha;
  }

  addDecision(title: string, body: string): Decision {
    const decision = { title, ts: timestamp(), body };
    this.create();
    for (let copy = 1;; copy++) {
      const path = `${DECISIONS_FOLDER}/${decision.ts.slice(0, 10)}-${slugOf(title)}${
        copy > 1 ? `-${copy}` : ""
      }.md`;
      if (createFile(this.root, path, formatDecision(decision))) return { path, ...decision };
    }
  }

  #lines(path: string): string[] {
    return decodeLines(readBytes(this.root, path) ?? NO_BYTES);
  }

  #decisionPaths(): string[] {
    try {
      const names = Array.from(
        Deno.readDirSync(realPathInside(this.root, DECISIONS_FOLDER)),
        ({ name }) => name,
      );
      return names.filter((name) => /\.md$/i.test(name)).map((name) => `${DECISIONS_FOLDER}/${name}`);
    } catch (error) {
      const failure = readFailure(DECISIONS_FOLDER, error);
      if (failure.code === "not_found") return [];
      throw failure;
    }
  }
}
