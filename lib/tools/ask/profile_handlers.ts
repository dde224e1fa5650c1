/** Questions that the files alone answer. */
import { areasOf } from "../../analysis/profile/areas.ts";
import { coreTypesOf } from "../../analysis/profile/core.ts";
import { isProgrammingLanguage } from "../../analysis/profile/languages.ts";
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
import { defineHandler, pathsInScope } from "./handler.ts";

const LISTED = 15;
const MOST_AREAS = 30;

export const purpose = defineHandler({
  title: "What it does",
  gather: ({ profile, state, history }) => ({ profile, types: coreTypesOf(state.graph, history) }),
  render: ({ profile, types }) => ({
    intro: `${describeSize(profile)}.`,
    sections: [purposeSection(profile.purpose), coreTypesSection(types.slice(0, 6))],
  }),
});

export const structure = defineHandler({
  title: "Structure",
  gather: (asked) => ({
    profile: asked.profile,
    areas: areasOf(asked),
    types: coreTypesOf(asked.state.graph, asked.history),
  }),
  render: ({ profile, areas, types }) => ({
    intro: `${describeSize(profile)}.`,
    sections: [layoutSection(areas, MOST_AREAS), coreTypesSection(types)],
  }),
});

export const stack = defineHandler({
  title: "Stack",
  gather: ({ profile }) => profile,
  render: (profile) => ({
    sections: [{ ...stackSection(profile), heading: undefined }, {
      ...languagesSection(profile.languages),
      limit: 8,
    }],
  }),
});

export const dependencies = defineHandler({
  title: "Dependencies",
  gather: ({ profile, question }) => {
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
    return {
      ecosystems,
      gap: manifestGap(profile),
      vendored: profile.folders.filter(({ role, level }) => role === "vendored" && level === 2),
    };
  },
  render: ({ ecosystems, gap, vendored }) => ({
    intro: gap ?? "Direct dependencies, as the manifests declare them.",
    sections: [
      ...dependencySections(ecosystems).map((section) => ({ ...section, limit: 4 * LISTED })),
      { heading: "Vendored", items: vendored.map(({ path }) => `- ${showPath(path)}/`), limit: LISTED },
    ],
  }),
});

export const entryPoints = defineHandler({
  title: "Entry points",
  gather: ({ profile, state, history }) => ({
    entries: profile.entryPoints,
    types: coreTypesOf(state.graph, history),
  }),
  render: ({ entries, types }) => ({
    sections: [
      { ...entryPointsSection(entries), heading: undefined, limit: LISTED },
      // A library is entered through its types.
      ...entries.some(({ confidence }) => confidence === "high") ? [] : [coreTypesSection(types)],
    ],
  }),
});

export const commands = defineHandler({
  title: "How to build, test and run",
  gather: ({ profile }) => profile,
  render: ({ commands, entryPoints, guides, ecosystems }) => {
    const programs = entryPoints.filter(({ type, confidence }) => type !== "export" && confidence === "high");
    const needs = ecosystems.flatMap(({ requires }) => requires);
    return {
      intro: needs.length > 0 ? `Needs ${phrase(needs.join(", "))}.` : undefined,
      sections: [
        { ...commandsSection(commands), heading: undefined },
        { ...entryPointsSection(programs), whenEmpty: undefined, limit: 5 },
      ],
      footer: `None of these was run.${
        guides.length > 0 ? ` See also ${guides.map(showPath).join(", ")}.` : ""
      }`,
    };
  },
});

export const largest = defineHandler({
  title: "Largest files",
  subject: "scope",
  gather(asked) {
    const { state, profile } = asked;
    const files = pathsInScope(asked).map((path) => state.indexOf(path)).map((i) => ({
      path: state.files[i].path,
      role: state.files[i].role,
      lines: state.files[i].parsed.lines,
      isCode: isProgrammingLanguage(profile.languageOfFile[i] ?? ""),
    }));
    return files.sort((a, b) => b.lines - a.lines);
  },
  render(files) {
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
});
