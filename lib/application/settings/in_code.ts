import type { IndexedFile } from "../../index/indexed_file.ts";
import { hitsIn } from "../scan.ts";

export interface SettingUse {
  readonly name: string;
  readonly line: number;
  readonly isSet: boolean;
  /** The field or constant that takes the value. */
  readonly holder?: number;
}

const NAME = "(?<name>[A-Z][A-Z0-9_]+)";
/** `getenv`, `os.environ.get`, `env::var`, `GetEnvironmentVariable`, and a project's own `envbool`. */
const ACCESSOR = String
  .raw`(?<verb>(?:\b(?:[gG]et|[sS]et|put|[uU]nset|del)?env(?!el)|_env|(?:[sS]et)?Env|ENV)\w*(?:(?:\.|::)\w+)?)!?`;
const ASSIGNED = String.raw`(?<assigned>\]?\s*(?:\|\||\?\?)?=(?![=~]))?`;
const PATTERNS = [
  // A plain `env[…]` is mostly a map of the program's own.
  String.raw`${ACCESSOR}\s*[(\[](?<!(?<![.\w])env\[)\s*["']${NAME}["']${ASSIGNED}`,
  String.raw`(?<![{\w])env\??\.${NAME}\b${ASSIGNED}`,
  String.raw`["']${NAME}["'] (?:not )?in (?:os\.)?environ\b`,
  // A tag or an option that binds a field to it.
  String.raw`\b(?:env|envconfig|envvar|env_var)(?::"|\s*=\s*["'])${NAME}[",']`,
  String.raw`\b${NAME}\b(?=[^{};]{0,400}\}\s*=\s*(?:process|Bun|import\.meta)\.env\b(?![.[]))`,
  String.raw`"\\?\$\{${NAME}[:}](?<=@Value\(.*)`,
].map((source) => new RegExp(source, "dg"));

export function settingsInCode(text: string, { parsed }: IndexedFile): SettingUse[] {
  if (!/env|@Value|BaseSettings/i.test(text)) return [];
  const holderAt = (line: number) => {
    const index = parsed.definitionAt(line);
    return index >= 0 && /^(constant|variable|field)$/.test(parsed.kindOf(index)) ? index : undefined;
  };
  const accesses = PATTERNS.flatMap((pattern) => [...hitsIn(text, pattern)])
    .filter(({ groups: { verb = "" } }) => !/unset|del|remove|pop/i.test(verb))
    .map(({ line, groups: { name, verb = "", assigned } }): SettingUse => {
      const isSet = !!assigned || /^(set|put)env|\.set|::set_var/i.test(verb);
      return { name, line, isSet, holder: isSet ? undefined : holderAt(line) };
    });
  return [...accesses, ...fieldsOfSettingsClasses(text, parsed)];
}

/** Pydantic reads each field of such a class from the variable of its name. */
function fieldsOfSettingsClasses(text: string, { definitions }: IndexedFile["parsed"]): SettingUse[] {
  if (!text.includes("BaseSettings")) return [];
  const lines = text.split("\n");
  const isSettings = (index: number): boolean => {
    const bases = /\((.*)\)/.exec(definitions[index]?.signature ?? "")?.[1].match(/\w+/g) ?? [];
    return definitions[index]?.kind === "class" &&
      bases.some((base) =>
        base === "BaseSettings" ||
        definitions.slice(0, index).some(({ name }, i) => name === base && isSettings(i))
      );
  };
  return definitions.flatMap(({ name, kind, line, endLine, parent }, holder) => {
    const written = lines.slice(line - 1, endLine).join(" ");
    if (
      kind === "method" || !isSettings(parent) || !/^\s*[A-Za-z]\w*\s*:(?!\s*ClassVar)/.test(written) ||
      name === "model_config"
    ) return [];
    const body = lines.slice(definitions[parent].line, definitions[parent].endLine).join("\n");
    const prefix = /\benv_prefix["']?\s*[=:]\s*["'](\w*)/.exec(body)?.[1] ?? "";
    const alias = /\b(?:validation_alias|alias|env)\s*=\s*["'](\w+)/.exec(written)?.[1];
    return [{ name: (alias ?? prefix + name).toUpperCase(), line, isSet: false, holder }];
  });
}
