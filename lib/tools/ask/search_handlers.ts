/** Questions that are answered by matching their words against the code and the commits. */
import { mentionIn, topicOf } from "../../analysis/ask/mention.ts";
import { similarCommits } from "../../analysis/rank/commit_match.ts";
import { parseTask } from "../../analysis/rank/task.ts";
import { listSome, showPath } from "../../base/wording.ts";
import { hashName, namesIn, termsOfName, termsOfText } from "../../base/words.ts";
import type { Commit, History } from "../../model/history.ts";
import { citeCommit } from "../../render/citations.ts";
import { type FoundCode, foundCodeAsMarkdown } from "../../render/found_code.ts";
import { phrase } from "../../render/profile.ts";
import { bullets, type Section } from "../../render/report.ts";
import { gatherCode } from "../map/find_code.ts";
import type { Asked, Body, Handler } from "./handler.ts";
import { lookUp, showSubject } from "./subject.ts";

const MOST_COMMITS = 5;
const RESULTS = { listed: 5, withCode: 2 };
const CODE_SHARE = 0.6;
const MOST_CODE_TOKENS = 800;
/** A commit must have this share of the question's weight. */
const LEAST_MATCH = 0.45;

function matchingCommits(history: History, topic: string): Commit[] {
  return similarCommits(history, parseTask(topic).terms, MOST_COMMITS)
    .filter(({ similarity }) => similarity >= LEAST_MATCH).map(({ commit }) => commit);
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
  const { question, state: { files }, history } = asked;
  const topic = topicOf(question) || question;
  const isHeld = (term: string) => files.some(({ parsed }) => parsed.terms.has(hashName(term)));
  const words = [...new Set(namesIn(topic))].filter((word) => termsOfName(word).length > 0);
  const absent = words.filter((word) => !isHeld(termsOfName(word).at(-1)!));
  const mention = mentionIn(question);
  const named = mention ? lookUp(mention, asked).matches : [];
  const missing = mention?.isExact && named.length === 0 ? mention.text : undefined;
  const found = termsOfText(topic).some(isHeld) ? await leadingCode(asked, topic) : undefined;
  const commits = matchingCommits(history, topic);
  const sections = (code: string | undefined): Section[] => [
    { heading: "By name", items: bullets(named, showSubject) },
    { heading: "Code", items: code ? [code] : [], whenEmpty: "No code matches." },
    {
      heading: "Commits",
      items: commits.map((commit) =>
        `- ${citeCommit(commit)} (${listSome(history.pathsOf(commit).map(showPath), 2)})`
      ),
    },
  ];
  const notes = [
    lead,
    missing && `No file, folder or definition is named ${phrase(missing)}.`,
    absent.length > 0 &&
    `No file has the ${absent.length > 1 ? "words" : "word"} ${listSome(absent.map(phrase), 5)}.`,
  ];
  return (view) => {
    const budget = Math.floor(Math.min(MOST_CODE_TOKENS, view.budget * CODE_SHARE));
    const code = found?.results.length ? foundCodeAsMarkdown(found, { ...view, budget }) : undefined;
    return {
      intro: notes.filter(Boolean).join(" "),
      sections: sections(code).map((section) => ({ ...section, more: "raise token_budget" })),
    };
  };
}

export const where: Handler = {
  title: "Where it is done",
  answer: (asked) => answerBySearch(asked, "The best matches for the question's words, best first."),
};

export const search: Handler = {
  title: "Search results",
  answer: (asked) =>
    answerBySearch(
      asked,
      "This is a search, not an answer: the code and commits that best match the question's words.",
    ),
};
