/** Questions that are answered by matching their words against the code and the commits. */
import { mentionIn, topicOf } from "../../analysis/ask/mention.ts";
import { similarCommits } from "../../analysis/rank/commit_match.ts";
import { parseTask } from "../../analysis/rank/task.ts";
import { fenced, listSome, showPath } from "../../base/wording.ts";
import { hashName, namesIn, termsOfName, termsOfText } from "../../base/words.ts";
import type { Commit, History } from "../../model/history.ts";
import { citeCommit } from "../../render/citations.ts";
import { phrase } from "../../render/profile.ts";
import { bullets, type Section } from "../../render/report.ts";
import type { Asked, Body, Handler } from "./handler.ts";
import { relevantCode } from "./relevant_code.ts";
import { lookUp, showSubject } from "./subject.ts";

const MOST_COMMITS = 5;
const MAP_SHARE = 0.6;
const LARGEST_MAP = 1200;
/** A commit must have this share of the question's weight. */
const LEAST_MATCH = 0.45;

function matchingCommits(history: History, topic: string): Commit[] {
  return similarCommits(history, parseTask(topic).terms, MOST_COMMITS)
    .filter(({ similarity }) => similarity >= LEAST_MATCH).map(({ commit }) => commit);
}

function answerBySearch(asked: Asked, lead: string): Body {
  const { question, state: { files }, history } = asked;
  const topic = topicOf(question) || question;
  const isHeld = (term: string) => files.some(({ parsed }) => parsed.terms.has(hashName(term)));
  const words = [...new Set(namesIn(topic))].filter((word) => termsOfName(word).length > 0);
  const absent = words.filter((word) => !isHeld(termsOfName(word).at(-1)!));
  const mention = mentionIn(question);
  const named = mention ? lookUp(mention, asked).matches : [];
  const missing = mention?.isExact && named.length === 0 ? mention.text : undefined;
  const drawMap = termsOfText(topic).some(isHeld) ? relevantCode(asked, topic) : undefined;
  const commits = matchingCommits(history, topic);
  const sections = (map: string | undefined): Section[] => [
    { heading: "By name", items: bullets(named, showSubject) },
    {
      heading: "Code",
      items: map ? [fenced(map.trimEnd())] : [],
      whenEmpty: drawMap ? "Nothing fits: raise token_budget." : "No code matches.",
    },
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
  return ({ budget, tokenizer }) => {
    const map = drawMap?.(Math.floor(Math.min(LARGEST_MAP, budget * MAP_SHARE)), tokenizer);
    return {
      intro: notes.filter(Boolean).join(" "),
      sections: sections(map).map((section) => ({ ...section, more: "raise token_budget" })),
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
