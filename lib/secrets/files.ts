/** What a file's name says about the secrets in it. Its folder says nothing, since that depends on the root. */
import { fileNameOf } from "../base/paths.ts";
import { lazy } from "../base/collections.ts";
import { roleOfPath } from "../model/file_role.ts";

export interface FileKind {
  /** In `sigil` code, `"$name"` is a variable. `lines` is INI, properties and the like. */
  readonly syntax: "yaml" | "json" | "toml" | "xml" | "lines" | "shell" | "hcl" | "sigil" | "code";
  /**
   * Among `secrets`, one may stand under any key. In `other` files, a word after `password` is seldom one.
   * In `tests`, only what looks random is not made up.
   */
  readonly holds: "secrets" | "settings" | "other" | "tests";
}

const ENVIRONMENT_FILE = /^\.env(rc)?([._-]|$)|\.env$/;
const KEY_FILE =
  /^id_(rsa|dsa|ecdsa|ed25519)(_sk)?$|^[._]netrc$|^\.(git-credentials|pgpass|htpasswd)$|(?<!pub|public)\.key$|\.(ppk|p12|pfx|jks|keystore|tfstate)$/;
/** A template of a secret file, or code and prose about one. */
const NO_SECRET = /(^|[._-])(example|sample|template|tmpl|dist|defaults?|schema)([._-]|$)|\.([cm]?[jt]s|md)$/;
const ONLY_PEM = /^\s*(-----BEGIN [A-Z ]+-----\n[^"';(){}]*?-----END [A-Z ]+-----\s*)$/;

const COPY_ENDING =
  /(?<=.)(\.(example|sample|template|tmpl|tpl|dist|defaults?|local|backup|bak|old|orig|erb|j2|in|\d+)|~)+$/;
const SYNTAXES: readonly (readonly [FileKind["syntax"], RegExp])[] = [
  ["yaml", /\.ya?ml$|^kubeconfig$/],
  ["json", /\.(json[c5]?|tfstate)$/],
  ["toml", /\.toml$/],
  ["xml", /\.(xml|config|plist|pubxml|csproj|props)$/],
  ["hcl", /\.(tf|tfvars|hcl)$/],
  [
    "shell",
    /\.((ba|z)?sh|mk|dockerfile)$|^(procfile|makefile|(docker|container)file(\.(?!go$|py$|rs$|[jt]s$).*)?)$/,
  ],
  ["sigil", /\.(php|kts?|groovy|gradle|dart|scala|p[lm]|ps1|jl|md)$|^jenkinsfile$/],
  ["code", /\.([cm]?[jt]s|py|rb)$/],
  [
    "lines",
    /\.(ini|cfg|conf|cnf|properties|env|vars|service)$|^\.|^(config|credentials|secrets?)$|^(env|secrets?|credentials)\.txt$/,
  ],
];
const SETTINGS_NAME = /(^|[._-])(settings|config|secrets?|credentials)\.\w+$/;
const STORE_NAME = /(^|[._-])(secrets?|credentials)([._-]|$)|^\.dev\.vars/;
const LOCK_NAME = /[-.]lock\.(json|yaml)$/;
const LABELS_NAME = /^(messages|strings|translations?)[._]/;
const LANGUAGE_IN_NAME = /(?:^|\.)([a-z]{2})(?:[-_][a-z]{2,4})?\.(?:json|ya?ml)$/;
const languages = lazy(() => new Intl.DisplayNames("en", { type: "language", fallback: "none" }));

/** A file that is nothing but secrets. It stays out of packs, searches and diffs. Without `text`, by the name alone. */
export function isSecretFile(path: string, text = ""): boolean {
  const name = fileNameOf(path).toLowerCase();
  if (ENVIRONMENT_FILE.test(name) || KEY_FILE.test(name)) return !NO_SECRET.test(name);
  return text.includes("PRIVATE KEY") && ONLY_PEM.test(text);
}

/** Undefined for a lock file, where `password` names a package. */
export function fileKindOf(path: string): FileKind | undefined {
  const written = fileNameOf(path), name = written.toLowerCase().replace(COPY_ENDING, "");
  if (LOCK_NAME.test(name)) return undefined;
  const syntax = SYNTAXES.find(([, pattern]) => pattern.test(name))?.[0] ?? "code";
  if (syntax === "code" || syntax === "sigil") {
    if (roleOfPath(written) === "test") return { syntax, holds: "tests" };
    return { syntax, holds: SETTINGS_NAME.test(name) ? "settings" : "other" };
  }
  if (isSecretFile(path) || STORE_NAME.test(name)) return { syntax, holds: "secrets" };
  const language = LANGUAGE_IN_NAME.exec(name)?.[1];
  const isLabels = LABELS_NAME.test(name) || (language && languages().of(language));
  return { syntax, holds: isLabels ? "other" : "settings" };
}

export function isConfig(kind: FileKind | undefined): boolean {
  return kind !== undefined && kind.syntax !== "code" && kind.syntax !== "sigil";
}
