/** What a commit is, judged by its subject and its author. */
import { memoize } from "../../base/collections.ts";
import { type Commit, signersOf } from "../../model/history.ts";
import { isBot } from "../../model/person.ts";

/** The type in `fix(scope)!: …`. A prefix that is no such type, as in `tsdb: …`, names a component. */
const DECLARED_TYPE =
  /^(feat|feature|fix|bugfix|hotfix|docs?|tests?|chore|ci|build|style|refactor|perf)(?:\([^)]*\))?!?:/i;
const FIX_WORD =
  /(?<![\w./-])(?:(?:bug|hot)-?)?fix(?:es|ing|ed(?! (?:size|width|length|point)))?(?![\w-])|\b(?:bugs?|regression|crash(?:es)?|segfault|deadlock|race condition|(?:memory|resource) leak|NPE|CVE-\d+)\b/i;
/** Fixing these fixes no behaviour. */
const COSMETIC =
  /\b(?:typos?|spelling|grammar|wording|javadocs?|docstrings?|docs?|documentation|readme|changelog|lint(?:er|ing)?|clippy|mypy|pyright|checkstyle|flake8|pep ?8|(?:code|coding) style|indentation)\b|\bfix\w* (?:\w+ )?(?:comments?|warnings?|tests?|style|formatting|whitespace)\W*(?:$|\(|in\b)/i;
const REVERT = /^(?:[\w/, ()-]+: *)?(?:partial(?:ly)? )?(?:revert(?:s|ed|ing)?|back(?:ed)? out)\b/i;
const RESTORING =
  /\b(?:revert|restor|undo|roll ?back|re-?(?:appl|land|add|introduc|instat))|\b(?:bring|put|add)s? .*\bback\b|\bback(?:ed)? out\b/i;
const REFACTOR =
  /\b(?:refactor\w*|rewr[io]te|rewritten|rewriting|rework\w*|redesign\w*|restructur\w+|reorgani[sz]\w+|re-?implement\w*|overhaul\w*)\b/i;
const FEATURE =
  /^(?:[\w/, -]+: *)?(?:add(?:s|ed)?|implement(?:s|ed)?|introduc(?:e|es|ed)|support)\b|\[feature\]/i;
const FORMATTING =
  /^style(?:\([^)]*\))?:|\b(?:reformat\w*|re-?indent\w*|prettier|gofmt|gofumpt|rustfmt|clang-format|spotless|pyupgrade|isort|(?:cargo|deno|go) fmt|(?:apply|run|use|with) (?:black|ruff)|trailing (?:white)?spaces?|(?:copyright|license) (?:headers?|years?|dates?))\b|^(?:[\w()]+: *)?(?:(?:fix|apply|run) )?(?:code )?(?:format(?:ting)?|fmt|whitespace)(?: (?:the |all )?(?:code|files|sources?|fixes|only))?\W*(?:\(#\d+\))?$/i;
const ISSUE =
  /(?<![\w&])(?:[\w.-]+\/[\w.-]+)?#\d+\b|\bgh-\d+\b|\b(?!UTF|SHA|ISO|RFC|PEP|HTTP|AES)[A-Z]{3,10}-\d{2,}(?:-\d+)?\b/g;
const ISSUE_URL = /https?:\/\/[\w.-]+\/[\w./-]+?\/(?:issues|pull|merge_requests)\/\d+/g;

const kindOf = memoize(({ subject, isMerge, isBoundary, isIgnored = false }: Commit) => {
  // A merge repeats the words of its branch, and what a shallow clone's first commit did is unknown.
  const text = isMerge || isBoundary ? "" : subject;
  const type = DECLARED_TYPE.exec(text)?.[1].toLowerCase();
  const revert = REVERT.test(text);
  const formatting = isIgnored || FORMATTING.test(text);
  const saysFix = type ? type.endsWith("fix") : FIX_WORD.test(text);
  const fix = saysFix && !revert && !formatting && !COSMETIC.test(text);
  return { text, type, revert, formatting, fix };
});

/** Whether the subject says that it fixes behaviour. "Fix" is a word, and a typo is no fault. */
export function isFix(commit: Commit): boolean {
  return kindOf(commit).fix;
}

export function isRevert(commit: Commit): boolean {
  return kindOf(commit).revert;
}

/** Whether the subject speaks of bringing something back, in any way. */
export function isRestoring({ subject }: Commit): boolean {
  return RESTORING.test(subject);
}

export function isFormatting(commit: Commit): boolean {
  return kindOf(commit).formatting;
}

/** A refactoring or a rewrite. */
export function isRefactor(commit: Commit): boolean {
  const { text, revert } = kindOf(commit);
  return !revert && REFACTOR.test(text);
}

export function isFeature(commit: Commit): boolean {
  const { text, type, fix } = kindOf(commit);
  return type ? type.startsWith("feat") : !fix && FEATURE.test(text);
}

/** Whether making the commit shows knowledge of its files. */
export const showsKnowledge = memoize((commit: Commit): boolean =>
  !commit.isBoundary && !isBot(commit) && !isFormatting(commit)
);

/** The people who know a commit's files by it: its author and co-authors, unless it only formats. */
export const knowersOf = memoize((commit: Commit): readonly string[] =>
  commit.isBoundary || isFormatting(commit)
    ? []
    : signersOf(commit).filter((person) => !isBot(person)).map(({ author }) => author)
);

/** The issues and pull requests that a message names, as it writes them. */
export function issuesIn(message: string): string[] {
  return [...new Set([...message.match(ISSUE) ?? [], ...message.match(ISSUE_URL) ?? []])];
}

export function shortHash({ hash }: Pick<Commit, "hash">): string {
  return hash.slice(0, 8);
}
