import type { Ignore } from "ignore";
import { isAbsence, reasonOf } from "../base/confine.ts";
import { decodeText } from "../base/encoding.ts";
import { LIMITS } from "../model/limits.ts";
import { compilePatterns } from "./ignore_rules.ts";

export interface IgnoreFile {
  readonly matcher: Ignore;
  /** True when it is saved in a form that git does not understand, such as UTF-16. */
  readonly misreadByGit: boolean;
}

/** Reads ignore files afresh each time, but compiles one only when its text has changed. */
export class IgnoreFiles {
  readonly #compiled = new Map<string, { text: string; matcher: Ignore }>();

  /** Undefined when there is none to use. Like git, it follows no symlink unless told to. */
  read(path: string, report: (message: string) => void, followLink = false): IgnoreFile | undefined {
    let bytes: Uint8Array;
    try {
      const info = followLink ? Deno.statSync(path) : Deno.lstatSync(path);
      if (!info.isFile) return undefined;
      if (info.size > LIMITS.fileBytes) throw new Error("it is too large");
      bytes = Deno.readFileSync(path);
    } catch (error) {
      if (!isAbsence(error)) report(`Its rules are not applied: ${reasonOf(error)}.`);
      return undefined;
    }
    const text = decodeText(bytes);
    if (text === undefined) {
      report("Its rules are not applied: it is not text.");
      return undefined;
    }
    let known = this.#compiled.get(path);
    if (known?.text !== text) this.#compiled.set(path, known = { text, matcher: compilePatterns(text) });
    const asGitReadsIt = new TextDecoder().decode(bytes).replaceAll("\r\n", "\n");
    return { matcher: known.matcher, misreadByGit: rulesOf(asGitReadsIt) !== rulesOf(text) };
  }
}

function rulesOf(text: string): string {
  return text.split("\n").filter((line) => line !== "" && !line.startsWith("#")).join("\n");
}
