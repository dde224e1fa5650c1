/** Secrets that only their place gives away: a literal under a password-like key, or in a connection string. */
import type { SettingsKind } from "./files.ts";
import { isPlaceholder } from "./placeholders.ts";
import { type Span, valueSpans } from "./spans.ts";

const KEY = String.raw`(?<![\w.-]|\w/)(?<key>[\w.-]{3,80})`;
const QUOTED = String.raw`(?<quote>["'])(?<value>(?:\\.|(?!\k<quote>)[^\\\n]){1,8000})\k<quote>`;
/** To the end of the line or to a comment. A bracket or a bar starts a structure. */
const BARE = String.raw`(?<value>[^\s"'{[|>#]\S*(?:[ \t]+[^\s#]\S*)*)`;
const forms = (...sources: string[]) => sources.map((source) => new RegExp(source, "dgm"));

const QUOTED_FORMS = forms(
  String.raw`${KEY}["']?[\])]?[ \t]*(?:=>|:=|[:=]|\|\||\?\?| or )\s{0,80}${QUOTED}`,
  // With a type, as the default of an environment variable, or of a Terraform variable.
  String.raw`${KEY}: ?[\w.[\]| ]{1,60}= ?${QUOTED}`,
  String.raw`(?:\bdefine\(|\((?=\s*["'][A-Z\d_]+["']))\s*["']${KEY}["'],\s*(?:default ?= ?)?${QUOTED}`,
  String.raw`\bvariable "${KEY}" \{[^}]{0,400}?\bdefault *= *${QUOTED}`,
);
const FALLBACK = String.raw`:[-=]?(?<value>[^\s$?+}-][^\s}]*)\}`;
const PLAIN_FORMS = forms(
  String.raw`^[-#; \t]*(?:export |ENV |ARG |//\S+:)?${KEY}["']?[ \t]*[:=][ \t]*${BARE}`,
  // Inside a connection string, a query, a command line or a flow mapping.
  String.raw`(?<=[;?&"' ])${KEY}=(?<value>[^\s;&"'\\<]+)`,
  String.raw`[{,][ \t]*${KEY}:[ \t]+(?<value>[^\s"'{[,}]+)(?=[ \t]*[,}])`,
  String.raw`^[ \t]*(?:ENV[ \t]+|(?=requirepass|masterauth))${KEY}[ \t]+["']?(?<value>[^\s"'=]+)["']?$`,
  String.raw`<${KEY}>\s{0,80}(?<value>[^<>\s][^<>\n]*)\s{0,80}</`,
  // A name and a value side by side, as in Kubernetes, ECS and XML.
  String.raw`\b(?:name|key)["']?[:=] ?["']?${KEY}["']?,?\s{1,80}["']?value["']?[:=] ?(?:${QUOTED})`,
  String.raw`\bname: ["']?${KEY}["']?\s{1,80}value: ${BARE}`,
  String.raw`^(?<indent> *)${KEY}: *[|>][-+]?(?<value>(?:\n\k<indent> +\S.*)+)`,
  // The fallback of a reference, by the key outside it or the variable inside.
  String.raw`${KEY}["']?[ \t]*[:=][ \t]*["']?\$\{(?:[A-Z\d_]+|\w+\.[\w.-]+)${FALLBACK}`,
  String.raw`\$\{(?=[A-Z\d_]+:)${KEY}${FALLBACK}`,
);
/** Names and prose stand in these places too, so the value has to look random. */
const LOOSE_FORMS = forms(
  // The word after a flag, an item of a list, and a bare `key`, which takes its meaning from its object.
  String.raw`(?<=[\s"'])(?=--)${KEY}(?:["'],)? +["']?(?<value>[^\s"'=-][^\s"'=]*=*)(?![^\s"'])`,
  String.raw`^ *- (?<=${KEY}(?<![sS]ecrets):\n(?: *- .*\n){0,50} *- )["']?(?<value>[^\s"']+)["']?(?: +#.*)?$`,
  String.raw`${KEY}":\s*\{[^{}]{0,400}?"(?<child>[Kk]ey)":\s*${QUOTED}`,
);
/** What follows the colon may also be a port, or an image's tag. */
const URL_PASSWORD = /:\/\/[^\s:/@"']{0,100}:(?!\d+[?#])(?<value>[^\s/"'\\]{1,200})@(?!sha\d+:)[\w[$]/dg;

const PASSWORD_KEY =
  /(^|_)(\w*pass(word|wd|phrase)s?|pass|pwd|requirepass|masterauth|secrets?|(secret|private)_?key(_base)?|client_key_data)(_(b(ase)?64|hash|value|\d+))?$/;
/** These also name things that are no secret, so the value has to look the part. */
const TOKEN_KEY =
  /(token|credentials?|secret|(^|_)(auth|salt|authorization)|(api|access|signing|encryption|auth|master|account|licen[cs]e|app|client|session|jwt\w*)_?key)s?$/;
/** What anyone may see, or the name of a secret that is kept elsewhere. */
const OPEN_KEY = /public|(^|_)existing_|(pull|tls)_secrets?$/;
/** A path, a URL, a version range or a call. */
const OTHER_THING =
  /^(\.{0,2}|~)\/[\w./-]+$|^\w+:\/\/|^[~^<>=]+\d|^\d+\.\d+\.[\dx]|^[\w.]+\(.*\)?$|^[a-z_]+(\.[a-z_][a-z_\d]*){2,}$/;

function looksRandom(value: string): boolean {
  return /^((Bearer|Basic|Token) )?\S{8,}$/i.test(value) &&
    (/\d/.test(value) && /[a-z]/i.test(value) || /^[A-Za-z+/=]{24,}$/.test(value) && /[A-Z]{3}/.test(value));
}

function isSecretSetting(key: string, written: string, kind: SettingsKind): boolean {
  const name = key.replace(/([a-z\d])([A-Z])/g, "$1_$2").replace(/[.-]/g, "_").toLowerCase();
  const isPassword = PASSWORD_KEY.test(name);
  if (!isPassword && kind !== "store" && !TOKEN_KEY.test(name)) return false;
  if (OPEN_KEY.test(name)) return false;
  const value = written.trim();
  if (isPlaceholder(value) || (OTHER_THING.test(value) && !value.startsWith("eyJ"))) return false;
  // A label says what it is about.
  if (isPassword) return !/^\p{Lu}?\p{Ll}+ .*(password|secret)|^(password|secret)s? /iu.test(value);
  return looksRandom(value) &&
    (TOKEN_KEY.test(name) || !/(name|host|id|region|user|version|image|type)$/.test(name));
}

export function findSecretSettings(text: string, kind: SettingsKind): Span[] {
  const effective = kind === "data" && /^kind: ["']?Secret\b/m.test(text) ? "store" : kind;
  return [
    ...[...QUOTED_FORMS, ...kind === "code" ? [] : PLAIN_FORMS].flatMap((form) =>
      valueSpans(text, form, ({ key, value }) => isSecretSetting(key, value, effective))
    ),
    ...(kind === "code" ? [] : LOOSE_FORMS).flatMap((form) =>
      valueSpans(
        text,
        form,
        ({ key, child, value }) =>
          looksRandom(value) && isSecretSetting(child ? `${key}_key` : key, value, "data"),
      )
    ),
  ];
}

/** Outside config files most are examples, so there the password has to look random. */
export function findUrlPasswords(text: string, kind?: SettingsKind): Span[] {
  return valueSpans(
    text,
    URL_PASSWORD,
    ({ value }) => !isPlaceholder(value) && (!!kind || looksRandom(value)),
  );
}
