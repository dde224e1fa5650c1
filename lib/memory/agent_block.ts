import { Buffer } from "node:buffer";
import { readBytes, realPathInside, relativeInside } from "../base/confine.ts";
import { inRepository, replaceFile } from "../base/safe_write.ts";
import { RepoloreError } from "../base/errors.ts";
import { decodeLines, linesLike } from "./store_files.ts";

const BEGIN = "<!-- BEGIN: repo-memory -->";
const END = "<!-- END: repo-memory -->";

const BLOCK = `${BEGIN}
## Repository memory

repolore knows this repository's code and history, and \`.ai-memory/\` holds what earlier work has verified here.

- Start a task with \`find_code\` and the whole report (or run \`repolore find "..."\`). For an exact string, grep is better.
- Before you change shared code, call \`get_impact\`.
- For what is known about a task, call \`get_repo_memory\` with it (or run \`repolore show --task "..."\`).
- When you have verified something that took effort to find, record it with \`add_fact\`, citing a file and lines.
- Record a choice with \`add_decision\` (or \`repolore add-decision\`), and a trap with \`add_gotcha\`.
- A fact marked changed or gone may be wrong. Check it, then confirm or retract it with \`update_fact\` (or \`repolore update-fact\`).
${END}
`;

/** Points agents at the memory, in CLAUDE.md, else an existing AGENTS.md, else a new CLAUDE.md. */
export function addAgentBlock(root: string): { path: string; isNew: boolean } {
  const names = Array.from(Deno.readDirSync(root), ({ name }) => name).sort();
  const candidates = ["claude.md", "agents.md"].flatMap((wanted) =>
    names.filter((name) => name.toLowerCase() === wanted)
  );
  for (const path of candidates) {
    const lines = decodeLines(readBytes(root, path) ?? new Uint8Array(0)).map((line) => line.trim());
    if (lines.includes(BEGIN) && lines.includes(END)) return { path, isNew: false };
    if (lines.includes(BEGIN) || lines.includes(END)) {
      throw new RepoloreError(
        "invalid_argument",
        `${path} has only one of the repo-memory markers. Remove it, and run init again.`,
      );
    }
  }
  // CLAUDE.md is often a link to AGENTS.md. That is followed, as long as it stays in the repository.
  const path = candidates[0] === undefined
    ? "CLAUDE.md"
    : relativeInside(root, realPathInside(root, candidates[0]))!;
  if (!/\.(mdc?|markdown|txt)$|rules$/i.test(path)) {
    throw new RepoloreError(
      "path_traversal",
      `${candidates[0]} is a link to ${path}, which is no document. Pass --no-claude-md.`,
    );
  }
  const before = readBytes(root, path) ?? new Uint8Array(0);
  const gap = before.length === 0 ? "" : decodeLines(before).at(-1) === "" ? "\n" : "\n\n";
  replaceFile(inRepository(root, path), Buffer.concat([before, linesLike(before, gap + BLOCK)]));
  return { path, isNew: true };
}
