import { type FileSyntax, isUse, type Scope, type Use } from "../../model/syntax.ts";
import type { Code } from "../code.ts";
import type { Place } from "../entities.ts";
import { literalOf } from "../expressions.ts";

export interface SettingUse extends Place {
  readonly name: string;
  readonly isSet?: boolean;
  /** The config key that holds its value, where that is what is read. */
  readonly key?: string;
}

/** `getenv`, `environ`, `ENV`, `GetEnvironmentVariable`, and a project's own `envbool`. */
const ACCESSOR = /^(?:[gG]et|[sS]et|put)?env(?!el)|_env|Env(?!el)|ENV/;
/** A tag or a placeholder that binds a field to it. */
const TAG = /\benv(?:config)?:"(\w+)/, PLACEHOLDER = /\$\{(\w+)[:}]/g;

/** `getenv(…)` and `environ[…]`, or a method of such an object: `environ.get(…)`, `env::var(…)`. */
function isAccessor(use: Use): boolean {
  if (/unset|del|remove|pop/i.test(use.name)) return false;
  // A plain `env[…]` is mostly a map of the program's own.
  if (use.kind === "name") {
    return ACCESSOR.test(use.name) &&
      (use.name !== "env" || !!use.isCall);
  }
  return ACCESSOR.test(use.name) || (isUse(use.object) && ACCESSOR.test(use.object.name));
}

export function settingsInCode(
  code: Code,
  { root, texts, byName, uses, calls, exports }: FileSyntax,
): SettingUse[] {
  const file = code.resolver.fileOf(root), { family } = code.graph.files[file];
  const quoted = texts.flatMap((text) => {
    const { line, givenTo, isAssigned } = text, written = literalOf(text);
    if (givenTo && isAccessor(givenTo) && !givenTo.isAssigned) {
      return [{ name: written, line, isSet: isAssigned || /^(set|put)/i.test(givenTo.name) }];
    }
    const tags = givenTo?.name === "Value"
      ? [...written.matchAll(PLACEHOLDER)]
      : [family === "go" && TAG.exec(written)];
    return tags.flatMap((tag) => tag ? { name: tag[1], line } : []);
  });
  const members = (byName.has("env") ? uses : []).flatMap((use) =>
    use.kind === "member" && isUse(use.object) && use.object.name === "env"
      ? { name: use.name, line: use.line, isSet: use.isAssigned }
      : []
  );
  const options = calls.flatMap((call) => call.arguments).flatMap((given) =>
    given.kind === "pair" && /^env(_?var)?$/.test(literalOf(given.key)) && "line" in given.value
      ? { name: literalOf(given.value), line: given.value.line }
      : []
  );
  const exported = family === "shell" ? [...exports.values()].flat() : [];
  return [
    ...quoted,
    ...members,
    ...options,
    ...exported.map(({ name, line }) => ({ name, line, isSet: true })),
  ]
    .map((each) => ({ ...each, file }));
}

/** Pydantic reads each field of such a class from the variable of its name. */
export function fieldsOfSettingsClass(code: Code, type: Scope): SettingUse[] {
  const prefix = code.lineageOf(type).flatMap(({ members }) => {
    const config = (members?.get("model_config") ?? members?.get("Config"))?.[0].value;
    return config
      ? code.optionOf(config.kind === "call" ? config : { arguments: [config] }, "env_prefix") ?? []
      : [];
  })[0];
  return [...type.members?.values() ?? []].flatMap(([{ role, name, line, type: declared, value, block }]) => {
    const isOwn = declared && "of" in declared && code.fullNameOf(declared.of).endsWith("ClassVar");
    if (
      role !== "variable" || !declared || isOwn || block.parent !== type || /^(_|model_config$)/.test(name)
    ) return [];
    const alias = value?.kind === "call" &&
      literalOf(code.optionOf(value, "validation_alias", "alias", "env"));
    return {
      name: (alias || literalOf(prefix) + name).toUpperCase(),
      file: code.resolver.fileOf(type),
      line,
    };
  });
}
