import { homedir } from "node:os";
import { basename, dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { encodeLike, replaceFile } from "../memory/store_files.ts";
import { messageOf, RepoloreError } from "../model/errors.ts";
import { utf16OrderOf } from "../model/text.ts";
import { isAbsence, readFailure } from "../source/confine.ts";
import type { ClientConfig, Machine } from "./clients.ts";
import type { ServerEntry } from "./config_format.ts";
import { JSON_CONFIG } from "./json_config.ts";
import { TOML_CONFIG } from "./toml_config.ts";

export function thisMachine(): Machine {
  return { os: Deno.build.os, home: homedir(), variable: (name) => Deno.env.get(name) };
}

/** How to start this very program, by absolute paths: desktop clients do not have the shell's PATH. */
export function ownEntry({ isTyped, projectVariable }: ClientConfig): ServerEntry {
  const launcher = Deno.env.get("REPOLORE_LAUNCHER");
  const [command, ...args]: string[] = launcher
    ? JSON.parse(launcher)
    : Deno.build.standalone
    ? [Deno.execPath()]
    : [Deno.execPath(), "run", "-A", fileURLToPath(Deno.mainModule)];
  return {
    ...isTyped && { type: "stdio" },
    command,
    args: [...args, "serve", ...projectVariable ? ["--repo", projectVariable] : []],
  };
}

/** A client's config file, with its encoding, byte order mark and line ends kept as they are. */
export class ClientFile {
  readonly #path: string;
  readonly #bytes?: Uint8Array;
  readonly #format;

  constructor(private readonly config: ClientConfig) {
    this.#format = config.path.endsWith(".toml") ? TOML_CONFIG : JSON_CONFIG;
    this.#path = config.path;
    try {
      // A config kept with someone's dotfiles is a link, and must stay one.
      this.#path = Deno.realPathSync(config.path);
      this.#bytes = Deno.readFileSync(this.#path);
    } catch (error) {
      if (!isAbsence(error)) throw readFailure(config.path, error);
    }
  }

  entry(): Partial<ServerEntry> | undefined {
    return this.#parsing((text) =>
      text === undefined ? undefined : this.#format.read(text, this.config.section)
    );
  }

  /** Adds the entry, or with undefined removes it. Returns whether that changes the file. */
  set(entry: ServerEntry | undefined, { dryRun = false } = {}): boolean {
    const { section } = this.config;
    const [before, after] = this.#parsing((text) => [
      text,
      entry ? this.#format.add(text, section, entry) : text && this.#format.remove(text, section),
    ]);
    if (before === after || dryRun) return before !== after;
    try {
      if (after === undefined) Deno.removeSync(this.#path);
      else this.#write(after);
    } catch (cause) {
      throw new RepoloreError("write_failed", `${this.config.path} is unchanged: ${messageOf(cause)}`, {
        cause,
      });
    }
    return true;
  }

  #write(text: string): void {
    const sample = this.#bytes?.subarray(0, 2) ?? new Uint8Array(0);
    Deno.mkdirSync(dirname(this.#path), { recursive: true });
    replaceFile(
      dirname(this.#path),
      basename(this.#path),
      encodeLike(sample, (this.#decode()?.startsWith("\ufeff") ? "\ufeff" : "") + text),
    );
  }

  #decode(): string | undefined {
    const order = this.#bytes && utf16OrderOf(this.#bytes.subarray(0, 2));
    return this.#bytes &&
      new TextDecoder(order ? `utf-16${order}` : "utf-8", { fatal: true, ignoreBOM: true }).decode(
        this.#bytes,
      );
  }

  #parsing<T>(work: (text: string | undefined) => T): T {
    try {
      return work(this.#decode()?.replace(/^\ufeff/, ""));
    } catch (cause) {
      const reason = messageOf(cause).split("\n")[0];
      throw new RepoloreError(
        "unreadable",
        `${this.config.path} cannot be parsed (${reason}), so it was left alone. Mend it, then try again.`,
        { cause },
      );
    }
  }
}
