/** pip's requirements files. */
import { readRequirement, requirementLines, withoutOptions } from "../../manifests/requirements.ts";
import { type Entry, notUnderstood, unpinned } from "./entry.ts";
import { pythonEntry } from "./python.ts";

const OPTION =
  /(?:^|\s)(?:-([rceif])|--(r)equirement|--(c)onstraint|--(e)ditable|--(?:extra-)?(i)ndex-url|--(f)ind-links)[\s=]*(?:"([^"]+)"|'([^']+)'|(\S+))/g;
/** These say how pip looks, and add no package. */
const SETTING = /^--(no-index|trusted-host|pre|(no|only|prefer)-binary|require-hashes|use-feature)\b/;

export function requirements(text: string): Entry[] {
  return [...requirementLines(text)].flatMap(({ text, line }) =>
    (text.startsWith("-") ? options : requirement)(text, `line ${line}`)
  );
}

function requirement(line: string, label: string): Entry {
  const written = withoutOptions(line), { name, version = "" } = readRequirement(line) ?? {};
  if (!name) return /^\.|^[^\s<>=]*[/\\]/.test(written) ? placed(written) : notUnderstood(label);
  const pin = version.split(",").map((each) => /^\s*===?\s*([^*]+)$/.exec(each)?.[1]).find(Boolean);
  return pythonEntry(name, pin?.trim());
}

function placed(place: string): Entry {
  return unpinned(/[#&]egg=([\w.-]+)/.exec(place)?.[1] ?? place);
}

function options(line: string, label: string): Entry[] {
  const entries = [...line.matchAll(OPTION)].map((match): Entry => {
    const [kind, target] = match.slice(1).filter(Boolean);
    if (kind === "i" || kind === "f") return { index: target };
    if (kind === "e") return placed(target);
    if (kind === "c") return { name: target, reason: "constraints do not say what is installed" };
    return target.includes("://")
      ? { name: target, reason: "a file at a URL is not fetched" }
      : { include: target, read: requirements };
  });
  return entries.length > 0 || SETTING.test(line) ? entries : [notUnderstood(label)];
}
