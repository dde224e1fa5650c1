import { homedir } from "node:os";
import { ignoringAbsence, isAbsence, readFailure, relativeInside } from "../../base/confine.ts";
import { decode, isLegacyEncoded, reencode } from "../../base/encoding.ts";
import { messageOf, RepoloreError } from "../../base/errors.ts";
import { inRepository, removeFile, replaceFile, type Target } from "../../base/safe_write.ts";
import { ownCommand } from "../own_command.ts";
import type { ClientConfig, ConfigFile, Machine } from "./clients.ts";
import type { ConfigFormat, Edit, ServerEntry } from "./config_format.ts";
import { JSON_CONFIG } from "./json_config.ts";
import { changesBetween, mergedEntry } from "./merge_entry.ts";
import { TOML_CONFIG, withoutSetting, withSetting } from "./toml_config.ts";

export function thisMachine(): Machine {
  return {
    os: Deno.build.os,
    home: homedir(),
    variable: (name) => Deno.env.get(name),
    list: (folder) => ignoringAbsence(() => Array.from(Deno.readDirSync(folder), ({ name }) => name)) ?? [],
  };
}

export function ownEntry(
  { client: { keys, projectVariable }, project }: ClientConfig,
  tools: readonly string[] = [],
): ServerEntry {
  const [command, ...args] = ownCommand();
  return {
    ...keys?.type && { type: keys.type },
    command,
    args: [
      ...args,
      "serve",
      ...project && projectVariable ? ["--repo", projectVariable] : [],
      ...tools.length > 0 ? ["--tools", tools.join(",")] : [],
    ],
    ...keys,
  };
}

function formatOf({ path }: ClientConfig): ConfigFormat {
  return path.endsWith(".toml") ? TOML_CONFIG : JSON_CONFIG;
}

/** The entry in a text, with the keys that most clients use. */
function entryIn(text: string | undefined, config: ClientConfig): Partial<ServerEntry> | undefined {
  const entry = text === undefined ? undefined : formatOf(config).read(text, config.section);
  if (!config.client.joinsCommand || !Array.isArray(entry?.command)) return entry;
  const { environment: env, ...rest }: Partial<ServerEntry> & { environment?: ServerEntry["env"] } = entry;
  const [command, ...args]: string[] = entry.command;
  return { ...rest, command, args, ...env && { env } };
}

function asWritten(entry: ServerEntry, { client }: ClientConfig): object {
  const { command, args, ...rest } = entry;
  return client.joinsCommand ? { ...rest, command: [command, ...args] } : entry;
}

export function readEntry(config: ClientConfig): Partial<ServerEntry> | undefined {
  return new ClientFile(config).read((text) => entryIn(text, config));
}

/** The edit that adds the entry or brings it up to date, or with undefined removes it. */
export function settingEntry(config: ClientConfig, entry: ServerEntry | undefined): Edit {
  const format = formatOf(config), { section, client: { setting } } = config;
  return (text, say) => {
    if (!entry) return text && format.remove(setting ? withoutSetting(text, setting) : text, section);
    const old = entryIn(text, config), merged = mergedEntry(old, entry);
    if (!merged) {
      say(
        "Left alone: it names an address, or starts the server its own way. To replace it, uninstall first.",
      );
      return text;
    }
    const edited = format.add(text, section, asWritten(merged, config));
    if (old) changesBetween(old, entryIn(edited, config)!).forEach(say);
    else say(JSON.stringify(asWritten(entry, config)));
    const complete = setting ? withSetting(edited, setting) : edited;
    if (complete !== edited) say(`For all servers: ${setting}`);
    return complete;
  };
}

/** A client's config file, with its encoding, byte order mark and line ends kept as they are. */
export class ClientFile {
  readonly #target: Target;
  readonly #bytes?: Uint8Array;
  constructor(private readonly config: ConfigFile) {
    // A user's config may be a link into their dotfiles, and must stay one. A project's could lead anywhere.
    const { path, project } = config;
    this.#target = project === undefined
      ? { path, makesFolders: true }
      : inRepository(project, relativeInside(project, path)!);
    try {
      this.#bytes = Deno.readFileSync(path);
    } catch (error) {
      if (!isAbsence(error)) throw readFailure(config.path, error);
    }
  }

  /** Returns whether that changes the file. */
  edit(edit: Edit, { dryRun = false, say = (_: string): unknown => undefined } = {}): boolean {
    const [before, after] = this.read((text) => [text, edit(text, say)]);
    if (before === after || dryRun) return before !== after;
    if (after === undefined) removeFile(this.#target);
    else replaceFile(this.#target, reencode(this.#bytes ?? new Uint8Array(0), after));
    return true;
  }

  read<T>(work: (text: string | undefined) => T): T {
    try {
      if (this.#bytes && isLegacyEncoded(this.#bytes)) throw new Error("it is not UTF-8");
      return work(this.#bytes && decode(this.#bytes));
    } catch (cause) {
      const reason = messageOf(cause).split("\n")[0];
      throw new RepoloreError(
        "unreadable",
        `${this.config.path} cannot be parsed (${reason}), so it was left alone. Fix it, then try again.`,
        { cause },
      );
    }
  }
}
