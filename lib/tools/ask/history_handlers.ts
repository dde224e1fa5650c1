/** Questions about people and change. */
import { advise } from "../../base/advice.ts";
import { authorsOf } from "../../analysis/history/authors.ts";
import { churnOf } from "../../analysis/history/churn.ts";
import { declaredOwnersOf } from "../../analysis/history/code_owners.ts";
import { isRefactor, shortHash } from "../../analysis/history/commit_kind.ts";
import { citeHistory, personRow } from "../../analysis/history/evidence.ts";
import { ownershipOf, whoToAsk } from "../../analysis/history/ownership.ts";
import { reshapingsOf } from "../../analysis/history/reshapings.ts";
import { areasOf } from "../../analysis/profile/areas.ts";
import { importsBetween } from "../../analysis/profile/core.ts";
import { activePeople } from "../../analysis/profile/people.ts";
import { RepoloreError } from "../../base/errors.ts";
import { isoDay, listSome, plural, showPath } from "../../base/wording.ts";
import { roleOfPath } from "../../model/file_role.ts";
import { peopleSection } from "../../render/areas.ts";
import { citeCommit, citePerson, showAuthor } from "../../render/citations.ts";
import { phrase } from "../../render/profile.ts";
import { declaredOwnersSection } from "../../render/story.ts";
import {
  type CommitQuery,
  type FoundCommit,
  type FoundCommits,
  searchCommits,
  showFoundCommit,
} from "../history/commit_search.ts";
import { type Handler, pathsInScope } from "./handler.ts";
import { wordsToSearch } from "./search_handlers.ts";

const LISTED = 15;
const FEW = 5;

export const mostChanged: Handler = {
  title: "Most changed files",
  subject: "scope",
  answer(asked) {
    const { history, state } = asked;
    const scope = new Set(pathsInScope(asked));
    const files = churnOf(history, state.files).filter(({ path }) => scope.has(path));
    const describe = ({ path, commits, lastYear, latest }: typeof files[number]) =>
      `- ${showPath(path)}: ${plural(commits, "commit")}, ${lastYear} in the last year; last ${
        shortHash(latest!)
      }`;
    const source = files.filter(({ role }) => role === "source");
    return {
      intro: citeHistory(history),
      sections: [
        { heading: "Source, lately", items: source.map(describe), limit: 10 },
        {
          heading: "Source, ever",
          items: source.toSorted((a, b) => b.commits - a.commits).map(describe),
          limit: FEW,
        },
        {
          heading: "Other files, lately",
          items: files.filter(({ role }) => role !== "source").map(describe),
          limit: FEW,
        },
      ],
    };
  },
};

export const contributors: Handler = {
  title: "Contributors",
  answer: (asked) => ({
    intro: `${plural(authorsOf(asked.history).length, "author")}. ${citeHistory(asked.history)}`,
    sections: [{ ...peopleSection(activePeople(asked.history, areasOf(asked))), limit: FEW }, {
      heading: "By commits, ever",
      items: authorsOf(asked.history).map(({ name, isBot, commits, first, last }) =>
        `- ${showAuthor(name)}${isBot ? " (bot)" : ""}: ${plural(commits.length, "commit")}, ${
          isoDay(first)
        } to ${isoDay(last)}`
      ),
      limit: 10,
    }],
  }),
};

export const recentCommits: Handler = {
  title: "Recent commits",
  subject: "scope",
  takesTopic: true,
  async answer(asked) {
    const { history, subject, topic, filter, context: { signal, offset } } = asked;
    const words = wordsToSearch(topic ?? "").join(" ") || undefined,
      query = { ...filter, words, path: subject?.path };
    const search = (wanted: CommitQuery) => searchCommits(asked, wanted, { limit: offset + LISTED, signal });
    let found: FoundCommits, unread = "";
    try {
      found = await search(query);
    } catch (error) {
      if (!(error instanceof RepoloreError && error.code === "invalid_argument")) throw error;
      unread = `The time is left out: ${error.message} `;
      found = await search({ ...query, since: undefined, until: undefined });
    }
    // The words may be a part of the question that was not understood, so finding none proves nothing.
    if (words && found.total === 0) return undefined;
    const terms = [
      filter?.kind && `of the kind ${filter.kind}`,
      filter?.author && `by ${phrase(filter.author)}`,
      words && `with the words ${phrase(words)}`,
      found.period,
    ];
    // A reason is worth its tokens where it was asked for.
    const show = (commit: FoundCommit) =>
      showFoundCommit({
        ...commit,
        files: commit.files.slice(0, 2),
        quote: words || filter?.kind === "revert" ? commit.quote : undefined,
      });
    return {
      intro: `${unread}${[plural(found.total, "commit"), ...terms].filter(Boolean).join(" ")}${
        words ? "" : ", without merges"
      }. From ${citeHistory(history)}`,
      sections: [{ items: found.commits.map(show) }],
      footer: found.total > found.commits.length
        ? advise(`For the rest: offset=${found.commits.length}.`)
        : undefined,
    };
  },
};

export const owner: Handler = {
  title: "Ownership",
  subject: "named",
  answer(asked) {
    const { history, subject } = asked;
    const ownership = ownershipOf(history, pathsInScope(asked));
    const { commits, people, contributors, clarity } = ownership;
    if (contributors.length === 0) {
      return {
        intro: `No person has a commit there${commits > 0 ? ", formatting aside" : ""}. ${
          citeHistory(history)
        }`,
        sections: [],
      };
    }
    const describe = (each: typeof contributors[number]) => `- ${citePerson(personRow(each))}`;
    return {
      intro:
        `Ownership is ${clarity}: ${plural(commits, "commit")} by ${
          plural(people.size, "person", "people")
        }` +
        `${subject?.symbol ? " in its whole file" : ""}. Shares leave out bots and formatting. From ${
          citeHistory(history)
        }.`,
      sections: [
        {
          heading: "Who to ask now",
          items: whoToAsk(ownership).slice(0, 3).map(describe),
          whenEmpty: "None of its authors has a commit in the last year.",
        },
        { heading: "By commits", items: contributors.map(describe), limit: FEW },
        declaredOwnersSection(declaredOwnersOf(history, pathsInScope(asked))),
      ],
    };
  },
};
const WIDE_FILES = 10;

const DESIGN_DOCUMENT = /architecture|design|internals|(^|\/)(adrs?|decisions|rfcs?)\//i;

export const whyStructure: Handler = {
  title: "Why it is structured so",
  answer(asked) {
    const { history, state } = asked;
    const folders = areasOf(asked).filter(({ role }) => role === "source").map(({ path }) => path);
    const documents = state.files.filter(({ path, role }) =>
      role === "doc" && DESIGN_DOCUMENT.test(path) && /\.(md|rst|adoc|txt)$/.test(path)
    );
    const refactorings = history.commits.filter((commit) =>
      history.sizeOf(commit) >= WIDE_FILES && isRefactor(commit) &&
      history.pathsOf(commit).filter((path) => roleOfPath(path) === "source").length >= WIDE_FILES
    );
    const imports = [...importsBetween(state.graph, folders)].filter(([, uses]) => uses.length > 0);
    return {
      intro: `The motives are known only where someone wrote them down; this is the record. ${
        citeHistory(history)
      }`,
      sections: [
        {
          heading: "Documents on design",
          items: documents.map(({ path }) => `- ${showPath(path)}`),
          limit: FEW,
          whenEmpty: "None by name.",
        },
        {
          heading: "Commits that moved the most files",
          items: reshapingsOf(history).map(({ commit, moves, example }) =>
            `- ${citeCommit(commit)} (${moves} moved, as from ${example})`
          ),
          limit: FEW,
        },
        {
          heading: "Wide refactorings",
          items: refactorings.map((commit) => `- ${citeCommit(commit)}`),
          limit: FEW,
        },
        {
          heading: "Which folder imports which, in files",
          items: imports.map(([folder, uses]) =>
            `- ${showPath(folder)}/: ${
              listSome(uses.map(([target, count]) => `${showPath(target)}/ ${count}`), 4)
            }`
          ),
          limit: 10,
        },
      ],
      footer: advise("For what the authors wrote about one folder, use why_is_this_weird."),
    };
  },
};
