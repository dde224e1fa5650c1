/** Questions that are answered by matching their words against the code and the commits. */
import { advise } from "../../base/advice.ts";
import { mentionIn, topicOf } from "../../analysis/ask/mention.ts";
import { searchWordsOf } from "../../analysis/history/message_search.ts";
import { isFiller } from "../../analysis/rank/task.ts";
import { hashName, namesIn, termsOfName, termsOfText } from "../../base/words.ts";
import { type FoundCode, foundCodeAsMarkdown } from "../../render/found_code.ts";
import { phrase } from "../../render/profile.ts";
import { bullets, type Section } from "../../render/report.ts";
import { searchCommits, showFoundCommit } from "../history/commit_search.ts";
import { absentWordsNote, gatherCode } from "../map/find_code.ts";
import type { Asked, Body, Handler } from "./handler.ts";
import { matchingRecipes } from "./recipes.ts";
import { lookUp, showSubject, type Subject } from "./subject.ts";

const MOST_COMMITS = 4;
const WHERE = "The best matches for the question's words, best first.";
const ASKS_WHEN = /^(when (was|were|did)|(which|what) commit)\b/i;
const ASKS_HOW_TO = /^how (to|(do|can|should) (i|we|you))\b/i;
const RESULTS = { listed: 5, withCode: 2 };
const CODE_SHARE = 0.6;
const MOST_CODE_TOKENS = 800;
const MOST_DATED = 200;

/** The commits whose subjects or bodies have the topic's words, or most of them. */
export async function matchingCommits(asked: Asked, topic: string, limit = MOST_COMMITS): Promise<Section> {
  const words = wordsToSearch(topic), { signal } = asked.context;
  const { commits } = words.length > 0
    ? await searchCommits(asked, { words: words.join(" ") }, { limit, withPartial: true, signal })
    : { commits: [] };
  const close = commits.filter(({ lacks = [] }) => lacks.length <= words.length / 2);
  return {
    heading: "Commits with these words",
    items: close.map(showFoundCommit),
    more: "get_history section=commits",
  };
}

/** Relevance favours the newest commit, and "when" asks for the first. */
async function earliestCommit(asked: Asked, topic: string): Promise<Section> {
  const words = wordsToSearch(topic).join(" "), { signal } = asked.context;
  const { commits } = words
    ? await searchCommits(asked, { words }, { limit: MOST_DATED, signal })
    : { commits: [] };
  const sought = searchWordsOf(words);
  const named = commits.filter(({ message }) =>
    sought.every(({ pattern }) => pattern.test(message.toLowerCase()))
  );
  return {
    heading: "The earliest commit with these words in its subject",
    items: named.sort((a, b) => a.date.localeCompare(b.date)).slice(0, 1).map(showFoundCommit),
  };
}

export function wordsToSearch(topic: string): string[] {
  return namesIn(topic).filter((word) =>
    !isFiller(word) && !/^(why|when|commit|added|introduced?)$/i.test(word)
  );
}

/** The file of the best code for the question's topic, when one stands out. */
export async function fileBySearch(asked: Asked): Promise<Subject | undefined> {
  const topic = mentionIn(asked.question)?.text ?? "", { files } = asked.state;
  const { results: [best], confidence } = await leadingCode(asked, topic),
    file = best ? asked.state.indexOf(best.path) : -1;
  const hasAll = () =>
    namesIn(topic).every((word) =>
      termsOfName(word).slice(-1).every((term) => files[file].parsed.terms.has(hashName(term)))
    );
  return file >= 0 && confidence !== "low" && hasAll()
    ? { path: best.path, isFolder: false, files: [file] }
    : undefined;
}

/** The start of what `find_code` would say. The answer has its own notes from memory and history. */
async function leadingCode(asked: Asked, topic: string): Promise<FoundCode> {
  const { results, passages, confidence } = await gatherCode(asked, topic, asked.context, {
    resultsWithNotes: 0,
  });
  return {
    results: results.slice(0, RESULTS.listed),
    passages: passages.filter(({ result }) => result < RESULTS.withCode),
    confidence,
  };
}

async function answerBySearch(asked: Asked, lead: string): Promise<Body> {
  const { question, state: { files } } = asked;
  const topic = topicOf(question) || question;
  const isHeld = (term: string) => files.some(({ parsed }) => parsed.terms.has(hashName(term)));
  const mention = mentionIn(question);
  const named = mention ? lookUp(mention, asked).matches : [];
  const missing = mention?.isExact && named.length === 0 ? mention.text : undefined;
  const found = termsOfText(topic).some(isHeld) ? await leadingCode(asked, topic) : undefined;
  const commits = await matchingCommits(asked, topic, lead === WHERE ? 2 : MOST_COMMITS);
  const leading = [
    ...ASKS_WHEN.test(question) ? [await earliestCommit(asked, topic)] : [],
    ...ASKS_HOW_TO.test(question) ? [await matchingRecipes(asked)] : [],
  ];
  const sections = (code: string | undefined): Section[] => [
    ...leading,
    { heading: "By name", items: bullets(named, showSubject) },
    {
      heading: "Code",
      items: code ? [code] : [],
      whenEmpty: advise("No code matches. Try the code's own terms, or repo_summary to learn them."),
    },
    commits,
  ];
  const notes = [
    lead,
    missing && !asked.isMissTold && `No file, folder or definition is named ${phrase(missing)}.`,
    absentWordsNote(asked.state, topic),
  ];
  return (view) => {
    const budget = Math.floor(Math.min(MOST_CODE_TOKENS, view.budget * CODE_SHARE));
    const code = found?.results.length ? foundCodeAsMarkdown(found, { ...view, budget }) : undefined;
    return {
      intro: notes.filter(Boolean).join(" "),
      sections: sections(code).map((section) => ({ more: "raise token_budget", ...section })),
    };
  };
}

export const where: Handler = {
  title: "Where it is done",
  answer: (asked) => answerBySearch(asked, WHERE),
};

export const search: Handler = {
  title: "Search results",
  answer: (asked) =>
    answerBySearch(
      asked,
      "This is a search, not an answer: the code and commits that best match the question's words.",
    ),
};
