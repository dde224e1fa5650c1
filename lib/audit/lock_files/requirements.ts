/** pip's requirements files. */
import { type Entry, notUnderstood, unpinned } from "./entry.ts";
import { pythonEntry } from "./python.ts";

/** A name, its extras, and its specifiers or its URL, without markers and options. */
const REQUIREMENT =
  /^([a-z\d][\w.-]*) ?(?:\[[^\]]*\] ?)?(?:@ ?[\w+]+:.*|\(? ?([<>=!~][^;#)]*)\)? ?)?(?:$|[;#])/i;
const OPTION =
  /(?:^|\s)(?:-([rceif])|--(r)equirement|--(c)onstraint|--(e)ditable|--(?:extra-)?(i)ndex-url|--(f)ind-links)[\s=]*(?:"([^"]+)"|'([^']+)'|(\S+))/g;
/** These say how pip looks, and add no package. */
const SETTING = /^--(no-index|trusted-host|pre|(no|only|prefer)-binary|require-hashes|use-feature)\b/;

export function requirements(text: string): Entry[] {
  const entries: Entry[] = [];
  const lines = text.split("\n").map((line) => line.replace(/(^|\s)#.*/, "").trimEnd());
  for (let at = 0; at < lines.length; at++) {
    const label = `line ${at + 1}`;
    let joined = "";
    while (lines[at]?.endsWith("\\")) joined += lines[at++].slice(0, -1);
    const line = (joined + (lines[at] ?? "")).trim();
    if (line) entries.push(...line.startsWith("-") ? options(line, label) : [requirement(line, label)]);
  }
  return entries;
}

export function requirement(line: string, label: string): Entry {
  const written = line.replace(/\s+/g, " ").replace(/ (--|-C).*/, "").trim();
  const [, name, specifiers = ""] = REQUIREMENT.exec(written) ?? [];
  if (!name) return /^\.|^[^\s<>=]*[/\\]/.test(written) ? placed(written) : notUnderstood(label);
  const pin = specifiers.split(",").map((each) => /^\s*===?\s*([^*]+)$/.exec(each)?.[1]).find(Boolean);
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
