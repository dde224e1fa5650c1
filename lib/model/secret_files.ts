/** Files whose content stays out of packs, search results and diffs. */
import { credentialIn } from "./credentials.ts";
import { fileNameOf } from "./paths.ts";

const ENVIRONMENT_FILE = /^\.env(rc)?([._-]|$)|\.env$/;
const KEY_FILE =
  /^id_(rsa|dsa|ecdsa|ed25519)(_sk)?$|^[._]netrc$|^\.(git-credentials|pgpass|htpasswd)$|^(master|secret|private)\.key$|\.(ppk|p12|pfx|jks|keystore|tfstate)$/;
/** A template of a secret file, or code and prose about one. */
const NO_SECRET = /(^|[._-])(example|sample|template|tmpl|dist|defaults?|schema)([._-]|$)|\.([cm]?[jt]s|md)$/;
/** These often hold only settings, so their content decides. */
const MAY_HOLD_CREDENTIALS =
  /^\.(npmrc|pypirc|yarnrc\.yml|dockercfg)$|^\.?(credentials|secrets?)(\.(json|ya?ml|toml|ini|xml|properties|txt))?$|\.tfvars$/;
/** The header alone is in any code that parses keys. */
const PRIVATE_KEY = /-----BEGIN [A-Z ]*PRIVATE KEY( BLOCK)?-----[^]{0,200}?[A-Za-z0-9+/]{40}/;

/** Without `text`, by the name alone. */
export function looksSecret(path: string, text = ""): boolean {
  if (PRIVATE_KEY.test(text)) return true;
  const name = fileNameOf(path).toLowerCase();
  if (ENVIRONMENT_FILE.test(name) || KEY_FILE.test(name)) return !NO_SECRET.test(name);
  return MAY_HOLD_CREDENTIALS.test(name) && credentialIn(text) !== undefined;
}
