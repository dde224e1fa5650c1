import { listSome, plural, showPath } from "../../base/wording.ts";
import { Paged } from "../../render/json.ts";
import {
  dependencySections,
  describeSize,
  entryPointsSection,
  foldersSection,
  languagesSection,
  phrase,
  stackSection,
} from "../../render/profile.ts";
import { renderReport, type Section } from "../../render/report.ts";
import { PATH_PARAM } from "../frame/repository.ts";
import { defineTool } from "../frame/tool.ts";
import {
  APPLICATION_SECTIONS,
  isListed,
  type Listing,
  listingReport,
  LISTINGS,
} from "./application_sections.ts";
import { profileOf } from "./open_profile.ts";
import { fileRows, overviewOf, type ProfiledFiles, SNAPSHOT_DATA } from "./snapshot_data.ts";

const SECTIONS = ["all", "files", "languages", "entryPoints", "configs", "directories"] as const;
type SectionName = (typeof SECTIONS)[number];

const NOTES: Record<SectionName, (snapshot: ProfiledFiles) => string> = {
  all: () => "Deeper folders and low-confidence entry points are in their own sections.",
  files: () => "Ignored files are left out.",
  languages: () => "Shares are of lines, without vendored, generated and lock files.",
  entryPoints: () => "From manifests, main functions and customary names.",
  configs: ({ profile }) =>
    `Leaves out ${
      plural(profile.foreignManifests, "manifest")
    } in tests, examples, documents and vendored code.`,
  directories: () => "Two levels. A purpose is a manifest's description, or goes by names.",
};

const REPORTS: Record<SectionName, (snapshot: ProfiledFiles) => Section[]> = {
  all({ profile }) {
    const { entryPoints, folders } = overviewOf(profile);
    return [stackSection(profile), entryPointsSection(entryPoints), foldersSection(folders)];
  },
  files: (snapshot) => [{
    items: fileRows(snapshot).map(({ path, lines }) =>
      `- ${showPath(path)}${lines === null ? "" : ` (${plural(lines, "line")})`}`
    ),
  }],
  languages: ({ profile }) => [languagesSection(profile.languages)],
  entryPoints: ({ profile }) => [entryPointsSection(profile.entryPoints)],
  configs({ profile }) {
    const { ci, other, tsConfig, additionalTsConfigs, eslint, prettier, envExample } = profile.configs;
    const files = [tsConfig, eslint, prettier, envExample, ...other].flatMap((each) => each?.path ?? []);
    return [
      stackSection(profile),
      ...dependencySections(profile.ecosystems),
      {
        heading: "CI jobs",
        items: ci.map(({ path, jobs }) => `- ${showPath(path)}: ${listSome(jobs.map(phrase), 10) || "none"}`),
      },
      {
        heading: "Configuration files",
        items: [...files, ...additionalTsConfigs].map((path) => `- ${showPath(path)}`),
      },
    ];
  },
  directories: ({ profile }) => [foldersSection(profile.folders)],
};

export const getSnapshot = defineTool({
  name: "get_snapshot",
  group: "history",
  description:
    "Get the repository's files, languages, entry points, folders, configs with their dependencies, HTTP routes, environment variables (settings), tables or unused code.",
  command: { name: "snapshot", positionals: ["section"] },
  params: {
    path: PATH_PARAM,
    section: { type: "string", values: [...SECTIONS, ...APPLICATION_SECTIONS, "unused"], default: "all" },
  },
  defaultFormat: "json",
  paged: true,
  async run({ path, section }, context): Promise<Listing | (ProfiledFiles & { section: SectionName })> {
    const workspace = await context.session.open(path);
    const { source } = workspace;
    const { state } = await context.refresh(workspace, { ifShown: section === "unused" });
    if (section === "unused") {
      return await (await import("./unused_section.ts")).listUnused(workspace, state, context);
    }
    if (isListed(section)) {
      return {
        section,
        ...await LISTINGS[section](await context.application(workspace, state), context.signal),
      };
    }
    return { section, source, files: state.files, profile: await profileOf(state, source, context) };
  },
  markdown: (snapshot, view) =>
    renderReport(
      "rows" in snapshot ? listingReport(snapshot) : {
        title: phrase(snapshot.source.name),
        intro: `${describeSize(snapshot.profile)}.`,
        sections: REPORTS[snapshot.section](snapshot),
        footer: NOTES[snapshot.section](snapshot),
      },
      view,
    ),
  json: (snapshot) =>
    "rows" in snapshot
      ? {
        [snapshot.section]: Paged.list(snapshot.rows),
        _citation: "The working tree as it is now",
        _note: snapshot.note,
      }
      : ({
        ...SNAPSHOT_DATA[snapshot.section](snapshot),
        _citation: `The working tree as it is now: ${plural(snapshot.files.length, "file")}`,
        _note: NOTES[snapshot.section](snapshot),
      }),
});
