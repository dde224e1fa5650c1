/** Python's requirement lines, as pip's files and the lists of other manifests hold them. */

/** A name, its extras, and its specifiers or its URL, without markers. */
const REQUIREMENT =
  /^([a-z\d][\w.-]*) ?(?:\[[^\]]*\] ?)?(?:(@ ?(?:[\w+]+:|[./$])[^;]*)|\(? ?([<>=!~][^;#)]*)\)? ?)?(?:$|[;#])/i;

export function withoutOptions(line: string): string {
  return line.replace(/\s+/g, " ").replace(/ (--|-C).*/, "").trim();
}

/** Undefined for what names no package, such as an option or a path. */
export function readRequirement(line: string): { name: string; version?: string } | undefined {
  const [, name, url, specifiers] = REQUIREMENT.exec(withoutOptions(line)) ?? [];
  return name ? { name, version: (url ?? specifiers)?.trim() } : undefined;
}

/** The lines of a requirements file, joined where they are continued, and without comments. */
export function* requirementLines(text: string): Generator<{ text: string; line: number }> {
  const lines = text.split("\n").map((line) => line.replace(/(^|\s)#.*/, "").trimEnd());
  for (let at = 0; at < lines.length; at++) {
    const line = at + 1;
    let joined = "";
    while (lines[at]?.endsWith("\\")) joined += lines[at++].slice(0, -1);
    joined = (joined + (lines[at] ?? "")).trim();
    if (joined) yield { text: joined, line };
  }
}
