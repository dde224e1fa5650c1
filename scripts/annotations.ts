/**
 * Turns the JSON of `impact --check` into GitHub's annotations.
 * Usage: repolore impact --check --json | deno run scripts/annotations.ts [PREFIX], where PREFIX leads to the folder that was checked
 */

import type { Finding } from "../lib/analysis/findings/finding.ts";

/** A line break would let a repository's text start a command of its own, and `,` or `:` another property. */
const escaped = (text: string, marks: RegExp) => text.replace(marks, encodeURIComponent);
const IN_MESSAGE = /[%\r\n]/g, IN_PROPERTY = /[%\r\n:,]/g;

const { findings = [] }: { findings?: Finding[] } = await new Response(Deno.stdin.readable).json();
for (const { level, kind, path, line, message } of findings) {
  const file = escaped((Deno.args[0] ?? "") + path, IN_PROPERTY), title = `repolore%3A ${level} (${kind})`;
  console.log(
    `::${level === "broken" ? "error" : "warning"} file=${file},line=${line},title=${title}::${
      escaped(message, IN_MESSAGE)
    }`,
  );
}
