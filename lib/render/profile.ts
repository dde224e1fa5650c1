/** The parts of a profile as sections of a report, shared by the snapshot, the summary and the questions. */
import type { ProjectCommand } from "../analysis/profile/written_commands.ts";
import type { EntryPoint } from "../analysis/profile/entry_points.ts";
import type { Folder } from "../analysis/profile/folders.ts";
import type { LanguageShare } from "../analysis/profile/languages.ts";
import { SCOPES } from "../manifests/manifest.ts";
import type { Profile } from "../analysis/profile/profile.ts";
import type { Quote } from "../analysis/profile/purpose.ts";
import type { StackDependency, StackEcosystem } from "../analysis/profile/stack.ts";
import { oneLine, plural } from "../base/wording.ts";
import { fileLink, folderLink, placeLink, sentenceLinks, shortList } from "./links.ts";
import type { Section } from "./report.ts";

export type Stack =
  & Pick<
    Profile,
    "primaryLanguage" | "languages" | "ecosystems" | "notable" | "workspaces" | "unreadManifests"
  >
  & {
    readonly configs: Pick<Profile["configs"], "ci" | "dockerfile" | "dockerCompose">;
  };

const LONGEST_QUOTE = 440;
const LONGEST_PHRASE = 100;
const NAMED_IN_A_LINE = 8;
const LEAST_PERCENTAGE = 2;

export const phrase = (text: string) => oneLine(text, LONGEST_PHRASE);
const someFiles = (paths: readonly string[], most: number) =>
  shortList(paths.map((path) => fileLink(path)), most);

export function describeSize(
  { totals, primaryLanguage }: Pick<Profile, "totals" | "primaryLanguage">,
): string {
  const language = primaryLanguage ? `, mainly ${primaryLanguage}` : "";
  return `${plural(totals.totalFiles, "file")}, ${plural(totals.totalLines, "line")}${language}`;
}

export function purposeSection(quotes: readonly Quote[]): Section {
  return {
    heading: "Purpose",
    items: quotes.map(({ text, path, line }) =>
      `> ${oneLine(text, LONGEST_QUOTE)} (${placeLink(path, line)})`
    ),
    whenEmpty: "Neither a README nor a manifest says what it is for.",
  };
}

export function languagesSection(languages: readonly LanguageShare[]): Section {
  return {
    heading: "Languages",
    items: languages.map(({ name, percentage, fileCount, lineCount }) =>
      `- ${name}: ${percentage}%, ${plural(fileCount, "file")}, ${plural(lineCount, "line")}`
    ),
    whenEmpty: "No file is in a known language.",
  };
}

function describeEcosystem({ name, manifests, requires, dependencies }: StackEcosystem): string {
  const runtime = dependencies.filter(({ scope }) => scope === "runtime").map((each) => phrase(each.name));
  const needs = requires.length > 0 ? `needs ${phrase(requires.join(", "))}; ` : "";
  const others = dependencies.length - runtime.length;
  return `- ${name} (${someFiles(manifests, 1)}): ${needs}` +
    plural(runtime.length, "runtime dependency", "runtime dependencies") +
    (runtime.length > 0 ? `: ${shortList(runtime, NAMED_IN_A_LINE)}` : "") +
    (others > 0 ? `; ${others} optional or for development` : "");
}

/** Why the dependencies may be fewer than they are, or that there is no manifest. */
export function manifestGap(
  { ecosystems, unreadManifests }: Pick<Stack, "ecosystems" | "unreadManifests">,
): string | undefined {
  if (unreadManifests.length > 0) {
    return `Could not be read, so not counted: ${someFiles(unreadManifests, 3)}.`;
  }
  return ecosystems.length === 0 ? "No package manifest." : undefined;
}

export function stackSection(stack: Stack): Section {
  const { languages, ecosystems, notable, workspaces, configs } = stack;
  const gap = manifestGap(stack);
  const { ci, dockerfile, dockerCompose } = configs;
  const shares = languages.filter(({ percentage }) => percentage >= LEAST_PERCENTAGE)
    .map(({ name, percentage }) => `${name} ${Math.round(percentage)}%`);
  const items = [
    shares.length > 0 && `- Languages, by lines: ${shares.join(", ")}`,
    ...ecosystems.map(describeEcosystem),
    gap && `- ${gap}`,
    ...notable.map(({ kind, names }) => `- ${kind}: ${names.join(", ")}`),
    ...workspaces.map(({ path, members }) =>
      `- Workspace of ${plural(members.length, "member")} (${fileLink(path)})`
    ),
    dockerfile && `- Container from ${phrase(dockerfile.baseImage)} (${fileLink(dockerfile.path)})`,
    dockerCompose &&
    `- Compose services: ${shortList(dockerCompose.services.map(phrase), NAMED_IN_A_LINE)} (${
      fileLink(dockerCompose.path)
    })`,
    ...Map.groupBy(ci, ({ platform }) => platform).entries().map(([platform, files]) =>
      `- CI: ${
        platform === "other" ? fileLink(files[0].path) : `${platform}, ${plural(files.length, "file")}`
      }`
    ),
  ];
  return { heading: "Stack", items: items.filter((item) => typeof item === "string") };
}

export function dependencySections(ecosystems: readonly StackEcosystem[]): Section[] {
  return SCOPES.flatMap((scope) =>
    ecosystems.flatMap(({ name, manifests, dependencies }): Section[] => {
      const inScope = dependencies.filter((each) => each.scope === scope);
      if (inScope.length === 0 && scope !== "runtime") return [];
      const describe = ({ name, version, askedBy }: StackDependency) =>
        `- ${phrase(`${name} ${version ?? ""}`)}` +
        (askedBy.join() === manifests[0] ? "" : ` (${someFiles(askedBy, 1)})`);
      return [{
        heading: `${name}, ${scope}: ${inScope.length} (${someFiles(manifests, 1)})`,
        items: inScope.map(describe),
        whenEmpty: "None.",
      }];
    })
  );
}

export function commandsSection(commands: readonly ProjectCommand[]): Section {
  return {
    heading: "Build and test",
    items: commands.map(({ goal, command, runs, folder, path, line }) =>
      `- ${goal}: \`${phrase(command)}\`${folder && ` in ${folderLink(folder)}`}` +
      `${runs ? `, which runs \`${phrase(runs)}\`` : ""} (${line ? "" : "usual for "}${
        placeLink(path, line)
      })`
    ),
    whenEmpty: "No manifest, guide or CI file names a command.",
  };
}

export function entryPointsSection(entryPoints: readonly EntryPoint[]): Section {
  return {
    heading: "Entry points",
    items: entryPoints.map(({ path, type, confidence, source }) =>
      `- ${fileLink(path)}: ${type}, ${sentenceLinks(oneLine(source, 2 * LONGEST_PHRASE), path)}` +
      (confidence === "high" ? "" : `; ${confidence} confidence`)
    ),
    whenEmpty: "None: no manifest declares one, and no source file has a `main` function.",
  };
}

export function describeFolder({ path, fileCount, purpose }: Folder, detail?: string): string {
  // "Source code" tells nothing beside the names of the code.
  const words = [detail && purpose === "source code" ? "" : phrase(purpose ?? "").replace(/\.$/, ""), detail];
  return `- ${folderLink(path)} (${plural(fileCount, "file")}): ${words.filter(Boolean).join("; ")}`;
}

export function foldersSection(folders: readonly Folder[]): Section {
  return {
    heading: "Folders",
    items: folders.map((folder) => describeFolder(folder)),
    whenEmpty: "All files are at the top.",
  };
}
