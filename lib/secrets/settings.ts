/** Secrets in a config file, by the keys and values that its parser gives. */
import { findInline, findInLines } from "./assignments.ts";
import type { FileKind } from "./files.ts";
import { treeOf } from "./formats/mod.ts";
import type { Setting } from "./formats/tree.ts";
import { classOfKey, isPlaceholder, isSecretSetting, looksRandom } from "./judge.ts";
import type { Span } from "./spans.ts";

/** A word that may be a secret's key. Those in a workflow's `${{ }}`, or set to one, are not. */
const CANDIDATE =
  /(?:pass|pw|secret|token|key|auth|salt|credential|jwt)(?<=(?<start>[\w-]{0,40}))(?<end>[\w-]{0,40})(?![\w-]|: \$\{\{| \}\})/gi;
/** Translations are full of such keys, so the value has to be more than a sentence. */
const CANDIDATE_AMONG_LABELS =
  /(?:[pP]ass|PASS|[sS]ecret|SECRET|[tT]oken|TOKEN|[kK]ey|KEY)\w{0,20}["']?\s{0,80}[:=]\s{0,80}["']?(?:[!-~]{0,80}\d|[a-z]{1,80}["']?,?$)/m;
/** Their keys are the names of commands and packages. */
const NO_SETTINGS = /^(scripts|tasks|bin|require(-dev)?|\w*[dD]ependencies)$/;
const SECRET_DATA = /^(data|stringData|kubectl\.kubernetes\.io\/last-applied-configuration)$/;
const ADDRESS_KEY = /^(type|provider|host|port|database|user(name)?)$/;

export async function findSecretSettings(text: string, { syntax, holds }: FileKind): Promise<Span[]> {
  if (!mayHoldSecret(text, holds)) return [];
  const inline = findInline(text, holds);
  if (syntax === "shell") return inline;
  const { settings, unparsed } = await treeOf(text, syntax);
  return [
    ...inline,
    ...secretsAmong(settings, "", holds, text),
    ...unparsed.flatMap(([start, end]) =>
      findInLines(text.slice(start, end), holds).map(([from, to]): Span => [start + from, start + to])
    ),
  ];
}

/** Most config files hold none, and parsing them all would triple the time that masking takes. */
function mayHoldSecret(text: string, holds: FileKind["holds"]): boolean {
  if (holds === "other") return CANDIDATE_AMONG_LABELS.test(text);
  return holds === "secrets" || text.matchAll(CANDIDATE).some(({ groups }) => {
    const word = groups!.start + groups!.end;
    return classOfKey(word) || /^jwt/i.test(word);
  });
}

/** `all` is for the data of a Kubernetes Secret. */
function secretsAmong(
  siblings: readonly Setting[],
  parent: string,
  holds: FileKind["holds"] | "all",
  text: string,
): Span[] {
  const valueOf = (key: RegExp) => {
    const span = siblings.find((each) => key.test(each.key))?.span;
    return span && text.slice(...span);
  };
  const isKubernetesSecret = valueOf(/^kind$/) === "Secret", name = valueOf(/^(name|key|ParameterKey)$/i);
  const isLogin = /^[a-z\d_.@-]+$/.test(valueOf(/(^|[._])(host|user(name)?)$/i) ?? "");
  return siblings.flatMap(({ key: own, span, children = [] }) => {
    // As in `{name: DB_PASSWORD, value: …}` and `password: {default: …}`.
    const key = own === "" ? parent : /^(value|default|ParameterValue)$/i.test(own) ? name ?? parent : own;
    const within = isKubernetesSecret && SECRET_DATA.test(own) ? "all" : holds;
    const value = span ? text.slice(...span).trim() : "";
    const isSecret = within === "all"
      ? !isPlaceholder(value) && !ADDRESS_KEY.test(own)
      : NO_SETTINGS.test(parent)
      ? false
      : isSecretSetting(key, value, within, isLogin && /^pass(word)?$|_PASSWORD$/.test(key)) ||
        // A bare `key` takes its meaning from its object.
        /^key$/i.test(own) && looksRandom(value) && isSecretSetting(`${parent}_key`, value, within);
    return [...span && isSecret ? [span] : [], ...secretsAmong(children, key, within, text)];
  });
}
