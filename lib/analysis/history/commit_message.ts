/** The part of a commit message that explains it. */

const TRAILER =
  /^\s*(?:[\w-]+-by|cc|change-id|git-svn-id|reviewed-on|signed-off)\s*:|^\s*\(cherry picked from/i;
const BARE_LINK =
  /^\s*(?:clos(?:e[sd]?)|fix(?:e[sd])?|resolve[sd]?|see|refs?|issues?|related(?: to)?)\s*:?\s*\S*[#/-]\d+[\s,.#\d]*$/i;
const FURNITURE = /^\s*(?:[-*] \[[ x]\]|[-=_*]{3,}\s*$|#{1,6} |```|This reverts commit [0-9a-f]+\.?\s*$)/i;

/** A squashed pull request lists its steps, and those of few words ("* lint") explain nothing. */
const SHORT_STEP = /^\* \S+(?: \S+){0,3}\s*$/;

/** The body on one line, without trailers, bare issue links, template leftovers and repeats of the subject. */
export function explanationIn(message: string): string {
  const [subject, ...paragraphs] = message.replace(/<!--[^]*?-->/g, "").split(/\n\s*\n/);
  const lines = paragraphs.filter((paragraph) => !SHORT_STEP.test(paragraph)).flatMap((paragraph) =>
    paragraph.split("\n")
  ).filter((line) =>
    !TRAILER.test(line) && !BARE_LINK.test(line) && !FURNITURE.test(line) &&
    !subject.startsWith(line.replace(/^\s*\* /, "").trim())
  );
  return [...new Set(lines)].join(" ").replace(/\s+/g, " ").trim();
}

/** The hash in git's own "This reverts commit …". */
export function revertedIn(message: string): string | undefined {
  return /This reverts commit ([0-9a-f]{7,64})/.exec(message)?.[1];
}

/** Where `#42`, `gh-42` or `owner/name#42` leads, given the project's page. GitHub redirects to a pull request. */
export function linkOf(issue: string, projectUrl: string | undefined): string | undefined {
  const [, project, number] = /^(?:([\w.-]+\/[\w.-]+)?#|gh-)(\d+)$/.exec(issue) ?? [];
  if (!number || !projectUrl) return undefined;
  const { origin, hostname } = new URL(projectUrl);
  return `${project ? `${origin}/${project}` : projectUrl}${
    hostname.includes("gitlab") ? "/-" : ""
  }/issues/${number}`;
}
