/** Takes out of a pasted report what its template and its author's machine put there. */

const COMMENT_OR_IMAGE =
  /<!--[^]{0,3000}?-->|!\[[^\]\n]*\]\([^)\n]*\)|<img [^>]*>|\(last modified by [^)]*\)/g;
const URL = /\bhttps?:\/\/[^\s)>\]"']+/g;
/** `numpy: 1.2`, `Django==3.0`, `- OS: Linux` */
const VERSION_LINE =
  /^\W*[\w .()/-]{1,40}?(?::\s*|==|\s+)[`'"]?(?:v?\d+\.\d[\w.+-]*|None|Any|Linux|Windows|Darwin|macOS)\b.{0,70}$/;
const CHECKLIST_LINE = /^\s*[-*] \[[ xX]\] (?:I |Minimal|Complete|Verifiable|New issue)/;
const HEADING_WORDS =
  "actual|additional|anything|behaviou?r|bug|code|configuration|context|current|describe|description|did|else|" +
  "environment|example|expect|expected|happen|happened|how|information|installation|issue|no|operating|outcome|" +
  "output|possible|problem|reproduce|reproduction|response|results?|sample|screenshots|solution|steps|summary|" +
  "system|versions?|what|you|your|the|to|for|of|is|a";
const HEADING_LINE = new RegExp(`^(?:[\\W_]*(?:${HEADING_WORDS})(?![a-z]))+[\\W_]*$`, "i");
const LONGEST_TEMPLATE_LINE = 100;

export function withoutBoilerplate(body: string): string {
  const isTemplate = (line: string) =>
    CHECKLIST_LINE.test(line) ||
    (line.length < LONGEST_TEMPLATE_LINE && (HEADING_LINE.test(line) || VERSION_LINE.test(line)));
  return body.replace(COMMENT_OR_IMAGE, " ").replace(URL, tellingPartOf).split("\n")
    .filter((line) => !isTemplate(line)).join("\n");
}

/** A link to a file gives its path and line, and one into a manual its page and anchor. */
function tellingPartOf(url: string): string {
  const [, path, line] = /\/(?:blob|blame)\/[^/]+\/([^#?]+)(?:#L(\d+))?/.exec(url) ?? [];
  if (path) return line ? `${path}:${line}` : path;
  return /\/(?:docs?|rules|api|ref|generated|stable)\//.test(url)
    ? url.split("/").findLast(Boolean)!.replace(/\.html|#/g, " ")
    : "";
}
