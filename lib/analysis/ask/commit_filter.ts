/** The time, the kind and the author by which a question narrows the commits. */

export interface CommitFilter {
  readonly since?: string;
  readonly until?: string;
  readonly kind?: "revert" | "fix" | "feature" | "refactor";
  readonly author?: string;
}

const COUNT = String.raw`(?:\d+|a|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)`;
const UNIT = "(?:day|week|month|year)s?";
const MONTHS = "january february march april may june july august september october november december".split(
  " ",
);
const MONTH = `(?:${MONTHS.map((name) => name.slice(0, 3)).join("|")})[a-z]*`;
const MONTH_ALONE = new RegExp(
  String.raw`(?<=\b(?:in|during|since|after|before|until|between|from|and|to) )(${
    MONTHS.join("|")
  })\b(?! \d)`,
  "gi",
);
const BACK = String
  .raw`(?:the )?(?:last|past) (?:${COUNT} )?${UNIT}|${COUNT} ${UNIT} ago|this (?:week|month|year)|yesterday|today`;
const DATE = String.raw`(?:${MONTH} )?(?:19|20)\d\d(?:-\d\d){0,2}`;
const POINT = String
  .raw`(?:the )?(?:tag |version |release |commit )?(${BACK}|${DATE}(?![.\w]\w)|v?\d+(?:\.\d+)+(?:-[\w.]*\w)?|v\d+|[0-9a-f]{7,40})(?: release| tag)?\b`;

/** Each gives the sides that its groups bound. */
const PERIODS = ([
  [`(?:between|from) ${POINT} (?:and|to) ${POINT}`, ["since"], ["until"]],
  [`(?:since|after) ${POINT}`, ["since"]],
  [`(?:before|until) ${POINT}`, ["until"]],
  [String.raw`(?:in|during|on) (${DATE})\b`, ["since", "until"]],
  [String.raw`(?:(?:in|during|over) )?(${BACK})\b`, ["since"]],
] as const).map(([source, ...sides]) => ({ pattern: new RegExp(String.raw`\b${source}`, "i"), sides }));

const KINDS = {
  revert: /\b(revert\w*|rolled back|backed out)\b/i,
  fix: /\b(bug ?fixe?s?|fixes|bugs (?:\w+ ){0,2}fixed)\b/i,
  feature: /\b(new )?features\b/i,
  refactor: /\brefactor(ings|s)\b/i,
} as const;
const AUTHOR =
  /\b(?:by|did|has) (\p{Lu}[\p{L}'-]+(?: \p{Lu}[\p{L}'-]+){0,2}|[\w-]+(?= (?:been|work|commit|chang)))/u;

/** A month without a year is the latest of its name. */
function withYears(question: string, now: Date): string {
  return question.replace(
    MONTH_ALONE,
    (month) =>
      `${month} ${now.getUTCFullYear() - +(MONTHS.indexOf(month.toLowerCase()) > now.getUTCMonth())}`,
  );
}

/** `rest` is the question without them. A name counts only when `isAuthor` knows it. */
export function commitFilterIn(
  question: string,
  isAuthor: (name: string) => boolean = () => false,
  now = new Date(),
): { filter: CommitFilter; rest: string } {
  const filter: Record<string, string> = {};
  let rest = withYears(question, now);
  for (const { pattern, sides } of PERIODS) {
    const found = pattern.exec(rest);
    if (!found) continue;
    sides.forEach((own, i) => own.forEach((side) => filter[side] ??= found[i + 1]));
    rest = rest.replace(pattern, "");
  }
  const [kind, words] = Object.entries(KINDS).find(([, words]) => words.test(rest)) ?? [];
  if (kind) [filter.kind, rest] = [kind, rest.replace(words!, "")];
  const author = AUTHOR.exec(rest)?.[1];
  if (author && isAuthor(author)) [filter.author, rest] = [author, rest.replace(author, "")];
  return { filter, rest };
}
