/** Whether a value is a secret, by its key and its looks. */
import type { FileKind } from "./files.ts";

const PASSWORD_KEY =
  /(^|_)([a-z]*pass(word|wd|phrase)|pass|pwd?|(db|require|root|store|key|bind)(pass|pw)|masterauth|secret|(secret|private|secret_access)_?key(_base)?|client_key_data)(_?\d+|_(b(ase)?64|hash|value|prod|production|staging|dev|test))?$/;
/** These also name things that are no secret, so the value has to look the part. */
const TOKEN_KEY =
  /(token|credential|secret|password|(^|_)(auth|salt|authorization)|(api|access|signing|encryption|auth|master|account|licen[cs]e|app|client|session|jwt\w*)_?key)s?$/;
/** A command, a page or a message about passwords. */
const ACTION_KEY =
  /(^|_)(reset|forgot|change|update|confirm|show|hide|enter|invalid|wrong|incorrect|generate|require|use|has|is|no)_/;
/** What anyone may see, or the name of a secret that is kept elsewhere. */
const OPEN_KEY = /public|(^|_)existing_|(pull|tls)_secrets?$|^secrets$/;
const SERVICE_KEY =
  /(^|_)(db|database|mysql|mariadb|postgres(ql)?|pg|mongo(db)?|redis|smtp|ldap|email_host|admin|root|default|authentication)_?pass|(^|_)(jwt|client|session)_secret$|^secret_key/;

const TEMPLATE = /\$\{|\$\(\w[^)]*\)|\{[{%].*[%}]\}|<%.*%>|#\{.*\}|%[({][\w.]+[)}]/s;
const REFERENCE =
  /^(\$([A-Z_][A-Z\d_]*|[A-Za-z_.]+|\d)|%[sv]|%env\(.*)$|^(\$\(|ENC[[(]|\{cipher\}|\$ANSIBLE_VAULT|(op|vault|arn|ref\+\w+):|(secrets|env|process\.env|os\.environ)[.[])/;
const BLANK_TO_FILL = /^(%\w+%|@[\w.]+@|__\w+__|<[\w -]+>|\{[\w.]*\})$/;
const STAND_IN =
  /^(true|false|yes|no|on|off|null|nil|none|~|inherit|read|write|required|optional|string|\[masked\]|x+|\*+|\.+|…|_+|-+|pass(w(or)?d)?|pwd|secret|token|todo|example|(change|replace)[-_ ]?(me|this|it)\w*|your[-_ ].*|)$/i;
/** A path, a URL, a version range or a dotted name. */
const OTHER_THING =
  /^(\.{1,2}|~|\/[a-z_.-]+)\/[\w./-]+$|^\/[a-z_-]+$|^\w+:\/\/|^[~^<>=]*\d+\.\d+\.[\dx]|^[a-z_]+(\.[a-z_][a-z_\d]*){2,}$/;
/** A sentence, words in another script, or a translation of "password". */
const LABEL =
  /^\p{Lu}[\p{L}'’]*,? [^\d]+$|^(?=.*[^\0-\x7f])[\p{L}\p{M}\p{P}\s]+$|(^| )(password|secret)s? | (password|secret)s?\W?$|^(Passwor[dt]|Kennwort|Wachtwoord|Senha|Heslo|Salasana|Passord|Adgangskode|Parola|Lozinka|Geslo|Contrasenya):?$/u;
/** A route, a selector, a rule, a pattern or a colour. */
const CODE_LIKE =
  /^[/#.]?[a-z\d_-]+([/#|:.,=]+[a-z\d_*-]+)+\/?$|^[/#.][a-z\d_-]+$|\(\?[=:!<]|\\[dwsS]|\[\^?\w-\w|^\w+\[.*\]$/;
const NAMES_A_SECRET =
  /(^|[^A-Za-z])(pass(word|wd)?|pwd|secret)s?\d?($|[^a-z\d])|^[a-z]\w*(Password|Secret)\d?$/;
const WORDS = /^[\p{L}_]+([-_ ]([\p{L}_]+|v?\d{1,2}))*$/u;

function snakeCase(key: string): string {
  return key.replace(/([a-z\d])([A-Z])/g, "$1_$2").replace(/\W+/g, "_").toLowerCase();
}

export function classOfKey(key: string): "password" | "token" | undefined {
  const name = snakeCase(key);
  if (OPEN_KEY.test(name)) return undefined;
  if (PASSWORD_KEY.test(name)) return ACTION_KEY.test(name) ? "token" : "password";
  return TOKEN_KEY.test(name) ? "token" : undefined;
}

/** What stands where a secret would, and is none. */
export function isPlaceholder(value: string): boolean {
  return STAND_IN.test(value) || REFERENCE.test(value) || TEMPLATE.test(value) ||
    (BLANK_TO_FILL.test(value) && !looksRandom(value));
}

/** Whether code builds this part of a string, in any language. */
export function isComputed(value: string): boolean {
  return isPlaceholder(value) ||
    /["'`]|\{.*\}|\\\(|^\$[A-Za-z_]|\$[a-z_]{3,}\b|^%[-\d[\]]*[svq]$/i.test(value);
}

export function hasLettersAndDigits(value: string): boolean {
  return /^((Bearer|Basic|Token) )?\S{8,}$/i.test(value) &&
    (/\d/.test(value) && /[a-z]/i.test(value) || /^[A-Za-z+/=]{24,}$/.test(value) && /[A-Z]{3}/.test(value));
}

/** Names have digits too, as in `oauth2Client`, but few, and in one place. */
export function looksRandom(value: string): boolean {
  return hasLettersAndDigits(value) &&
    ((value.match(/[a-z](?=\d)|\d(?=[a-z])/gi)?.length ?? 0) > 2 || /^(?=.*\d{4})[a-z\d]{12,}$/i.test(value));
}

/** For a value in a config file. In a login's settings, nothing is a label. */
export function isSecretSetting(
  key: string,
  written: string,
  holds: FileKind["holds"],
  isLogin = false,
): boolean {
  const keyClass = classOfKey(key), value = written.trim();
  if (holds === "other") return isSecretLiteral(key, value);
  if (!keyClass && holds !== "secrets") return false;
  if (isPlaceholder(value) || OTHER_THING.test(value)) return false;
  if (keyClass === "password") return isLogin || !LABEL.test(value);
  return hasLettersAndDigits(value) &&
    (!!keyClass || !/public|(name|host|id|region|user|version|image|type|secrets?)$/.test(snakeCase(key)));
}

/** For a string in code, where a word counts only if `isSetting` or the key says that a service logs in with it. */
export function isSecretLiteral(key: string, value: string, isSetting = false): boolean {
  const keyClass = classOfKey(key);
  if (!keyClass || isPlaceholder(value) || OTHER_THING.test(value) || CODE_LIKE.test(value)) return false;
  if (looksRandom(value)) return true;
  if (keyClass === "token" || LABEL.test(value) || NAMES_A_SECRET.test(value)) return false;
  if (!WORDS.test(value)) return /^(?=.*[\d!@$%^&*])(?=.*[a-z\d])[!-~]{6,}$/i.test(value);
  return (isSetting || SERVICE_KEY.test(snakeCase(key))) && !/^[A-Z_]+$/.test(value);
}
