/** What a file's name says about the secrets in it. */
import { roleOfPath } from "../model/file_role.ts";
import { fileNameOf } from "../base/paths.ts";

/** `code` has its literals in quotes. In a `store`, a secret may stand under any key. */
export type SettingsKind = "data" | "code" | "store";

const ENVIRONMENT_FILE = /^\.env(rc)?([._-]|$)|\.env$/;
const KEY_FILE =
  /^id_(rsa|dsa|ecdsa|ed25519)(_sk)?$|^[._]netrc$|^\.(git-credentials|pgpass|htpasswd)$|^(master|secret|private)\.key$|\.(ppk|p12|pfx|jks|keystore|tfstate)$/;
/** A template of a secret file, or code and prose about one. */
const NO_SECRET = /(^|[._-])(example|sample|template|tmpl|dist|defaults?|schema)([._-]|$)|\.([cm]?[jt]s|md)$/;
const ONLY_PEM = /^\s*(-----BEGIN [A-Z ]+-----\n[^"';(){}]*?-----END [A-Z ]+-----\s*)$/;

const COPY_ENDING =
  /(\.(example|sample|template|tmpl|tpl|dist|defaults?|local|backup|bak|old|orig|erb|j2|in|\d+)|~)+$/;
const DATA_NAME =
  /\.(ya?ml|json[c5]?|toml|ini|cfg|conf|cnf|config|properties|xml|plist|tfvars|tfstate|tf|hcl|env|vars|service|pubxml)$|^\.|^(config|kubeconfig|credentials|secrets?|procfile|(docker|container)file(\..*)?|(env|secrets?|credentials)\.(sh|txt))$/;
const CODE_NAME = /(^|[._-])(settings|config|secrets?|credentials)\.(py|rb|php|exs|[cm]?[jt]s)$/;
const CODE_FOLDER = /(^|\/)(settings|config|environments|initializers)\/[^/]+\.(py|rb|php|exs|[cm]?[jt]s)$/;
const STORE_NAME = /(^|[._-])(secrets?|credentials)([._-]|$)|^\.dev\.vars/;
/** There, `password` is the key of a label or of a package. */
const NO_SETTINGS =
  /(^|\/)(locales?|i18n|l10n|langs?|translations?|localization|messages)([/_.])|(^|\/)strings\.xml$|[-.]lock\.(json|yaml)$/;

/** A file that is nothing but secrets. It stays out of packs, searches and diffs. Without `text`, by the name alone. */
export function isSecretFile(path: string, text = ""): boolean {
  const name = fileNameOf(path).toLowerCase();
  if (ENVIRONMENT_FILE.test(name) || KEY_FILE.test(name)) return !NO_SECRET.test(name);
  return text.includes("PRIVATE KEY") && ONLY_PEM.test(text);
}

/** Undefined for a file that holds no settings. */
export function settingsKindOf(path: string): SettingsKind | undefined {
  const lower = path.toLowerCase(), name = fileNameOf(lower).replace(COPY_ENDING, "");
  if (NO_SETTINGS.test(lower)) return undefined;
  if (isSecretFile(path) || /^\.dev\.vars/.test(name)) return "store";
  if (CODE_NAME.test(name) || CODE_FOLDER.test(lower)) {
    return roleOfPath(path) === "test" ? undefined : "code";
  }
  if (!DATA_NAME.test(name)) return undefined;
  return STORE_NAME.test(name) ? "store" : "data";
}
