/** Questions that the files alone answer. */
import { areasOf } from "../../analysis/profile/areas.ts";
import { commandsAskedFor } from "../../analysis/profile/command_questions.ts";
import { coreTypesOf } from "../../analysis/profile/core.ts";
import { isProgrammingLanguage } from "../../analysis/profile/languages.ts";
import { isWithin } from "../../base/paths.ts";
import { plural, showPath } from "../../base/wording.ts";
import { coreTypesSection, layoutSection } from "../../render/areas.ts";
import {
  commandsSection,
  dependencySections,
  describeSize,
  entryPointsSection,
  languagesSection,
  manifestGap,
  phrase,
  purposeSection,
  stackSection,
} from "../../render/profile.ts";
import { type Handler, pathsInScope } from "./handler.ts";
import { matchingRecipes } from "./recipes.ts";

const LISTED = 15;
const MOST_AREAS = 30;

export const purpose: Handler = {
  title: "What it does",
  answer: ({ profile, state, history }) => ({
    intro: `${describeSize(profile)}.`,
    sections: [
      purposeSection(profile.purpose),
      coreTypesSection(coreTypesOf(state.graph, history).slice(0, 6)),
    ],
  }),
};

export const structure: Handler = {
  title: "Structure",
  answer: (asked) => ({
    intro: `${describeSize(asked.profile)}.`,
    sections: [
      layoutSection(areasOf(asked), MOST_AREAS),
      coreTypesSection(coreTypesOf(asked.state.graph, asked.history)),
    ],
  }),
};

export const stack: Handler = {
  title: "Stack",
  answer: ({ profile }) => ({
    sections: [{ ...stackSection(profile), heading: undefined }, {
      ...languagesSection(profile.languages),
      limit: 8,
    }],
  }),
};

export const dependencies: Handler = {
  title: "Dependencies",
  answer({ profile, question }) {
    const words = new Set(question.toLowerCase().match(/[\w@./:-]*\w/g));
    const all = profile.ecosystems.flatMap((each) => each.dependencies);
    const named = all.filter(({ name }) =>
      [name, name.split(/[/:]/).at(-1)!].some((each) => words.has(each.toLowerCase()))
    );
    // Those that the question names come first.
    const ecosystems = profile.ecosystems.map((each) => ({
      ...each,
      dependencies: each.dependencies.toSorted((a, b) => +named.includes(b) - +named.includes(a)),
    }));
    const vendored = profile.folders.filter(({ role, level }) => role === "vendored" && level === 2);
    return {
      intro: manifestGap(profile) ?? "Direct dependencies, as the manifests declare them.",
      sections: [
        ...dependencySections(ecosystems).map((section) => ({ ...section, limit: 4 * LISTED })),
        { heading: "Vendored", items: vendored.map(({ path }) => `- ${showPath(path)}/`), limit: LISTED },
      ],
    };
  },
};

export const entryPoints: Handler = {
  title: "Entry points",
  answer: ({ profile: { entryPoints: entries }, state, history }) => ({
    sections: [
      { ...entryPointsSection(entries), heading: undefined, limit: LISTED },
      // A library is entered through its types.
      ...entries.some(({ confidence }) => confidence === "high")
        ? []
        : [coreTypesSection(coreTypesOf(state.graph, history))],
    ],
  }),
};

export const commands: Handler = {
  title: "How to build, test and run",
  async answer(whole) {
    const { profile: { commands, entryPoints, guides, ecosystems }, question } = whole;
    const asked = commandsAskedFor(question, commands);
    const programs = entryPoints.filter(({ path, type, confidence }) =>
      type !== "export" && confidence === "high" &&
      (asked.length === commands.length || asked.some(({ folder }) => isWithin(path, folder)))
    );
    const needs = ecosystems.flatMap(({ requires }) => requires);
    return {
      intro: needs.length > 0 ? `Needs ${phrase(needs.join(", "))}.` : undefined,
      sections: [
        { ...commandsSection(asked), heading: undefined },
        await matchingRecipes(whole),
        { ...entryPointsSection(programs), whenEmpty: undefined, limit: 5 },
      ],
      footer: `None of these was run.${
        guides.length > 0 ? ` See also ${guides.map(showPath).join(", ")}.` : ""
      }`,
    };
  },
};

export const largest: Handler = {
  title: "Largest files",
  subject: "scope",
  answer(asked) {
    const { state, profile } = asked;
    const files = pathsInScope(asked).map((path) => state.indexOf(path)).map((i) => ({
      path: state.files[i].path,
      role: state.files[i].role,
      lines: state.files[i].parsed.lines,
      isCode: isProgrammingLanguage(profile.languageOfFile[i] ?? ""),
    })).sort((a, b) => b.lines - a.lines);
    const { source = [], other = [] } = Object.groupBy(
      files,
      ({ role, isCode }) => role === "source" && isCode ? "source" : "other",
    );
    const total = (some: typeof files) =>
      `${plural(some.length, "file")}, ${plural(some.reduce((sum, { lines }) => sum + lines, 0), "line")}`;
    const describe = ({ path, lines }: typeof files[number]) =>
      `- ${showPath(path)}: ${plural(lines, "line")}`;
    return {
      intro: `${total(files)}; of them source code: ${total(source)}.`,
      sections: [
        { heading: "Source code", items: source.map(describe), limit: LISTED },
        { heading: "Other files", items: other.map((file) => `${describe(file)} (${file.role})`), limit: 5 },
      ],
    };
  },
};
