/** A profile under the keys that `get_snapshot` and `analyze_repo` promise. */
import type { Profile } from "../../analysis/profile/profile.ts";
import type { IndexedFile } from "../../index/indexed_file.ts";
import { Paged } from "../../render/json.ts";
import type { Source } from "../../source/source.ts";

export const SNAPSHOT_VERSION = "1.0.0";

export interface ProfiledFiles {
  readonly source: Source;
  readonly files: readonly IndexedFile[];
  readonly profile: Profile;
}

/** An overview has the top folders, and the entry points that are worth a look. */
export function overviewOf({ folders, entryPoints, languages, primaryLanguage }: Profile) {
  return {
    primaryLanguage: primaryLanguage ?? null,
    languages,
    entryPoints: entryPoints.filter(({ confidence }) => confidence !== "low"),
    folders: folders.filter(({ level }) => level === 1),
  };
}

export function directoriesOf(folders: Profile["folders"]) {
  return folders.map(({ path, fileCount, purpose }) => ({ path, fileCount, purpose: purpose ?? null }));
}

export function fileRows({ files, profile }: ProfiledFiles) {
  return files.map(({ path, role, parsed }, i) => ({
    path,
    language: profile.languageOfFile[i] ?? null,
    lines: parsed.content === "binary" || parsed.content === "unread" ? null : parsed.lines,
    isConfig: role === "config",
    isTest: role === "test",
  }));
}

function manifestRows({ manifests, workspaces }: Profile) {
  return manifests.map(({ path, ecosystem, name, version, requires, dependencies }) => ({
    path,
    ecosystem,
    name: name ?? null,
    version: version ?? null,
    requires,
    members: workspaces.find((each) => each.path === path)?.members ?? [],
    dependencies,
  }));
}

function configsSummary(
  { packageJson, tsConfig, dockerfile, ci, eslint, prettier, envExample }: Profile["configs"],
) {
  const { target = null, module = null, strict = null } = tsConfig?.compilerOptions ?? {};
  return {
    packageJson: packageJson && {
      name: packageJson.name,
      version: packageJson.version,
      type: packageJson.type,
      scripts: Object.keys(packageJson.scripts),
      dependencyCount: Object.keys(packageJson.dependencies).length,
      devDependencyCount: Object.keys(packageJson.devDependencies).length,
    },
    tsConfig: tsConfig && { path: tsConfig.path, target, module, strict },
    dockerfile: dockerfile &&
      {
        baseImage: dockerfile.baseImage,
        exposedPorts: dockerfile.exposedPorts,
        hasMultiStage: dockerfile.hasMultiStage,
      },
    ci: ci.map(({ platform, path, jobs }) => ({ platform, path, jobs })),
    hasEslint: eslint !== null,
    hasPrettier: prettier !== null,
    hasEnvExample: envExample !== null,
  };
}

export const SNAPSHOT_DATA = {
  all({ source, profile }: ProfiledFiles) {
    const { primaryLanguage, languages, entryPoints, folders } = overviewOf(profile);
    return {
      metadata: {
        snapshotVersion: SNAPSHOT_VERSION,
        repoName: source.name,
        repoPath: source.label,
        createdAt: new Date().toISOString(),
      },
      summary: { ...profile.totals, primaryLanguage },
      languages,
      entryPoints: Paged.list(entryPoints),
      directories: Paged.list(directoriesOf(folders)),
      configsSummary: configsSummary(profile.configs),
    };
  },
  files: (snapshot: ProfiledFiles) => ({ ...snapshot.profile.totals, files: Paged.list(fileRows(snapshot)) }),
  languages: ({ profile }: ProfiledFiles) => ({
    primaryLanguage: profile.primaryLanguage ?? null,
    languages: Paged.list(profile.languages),
  }),
  entryPoints: ({ profile }: ProfiledFiles) => ({ entryPoints: Paged.list(profile.entryPoints) }),
  configs: ({ profile }: ProfiledFiles) => ({
    configs: { ...profile.configs, manifests: Paged.list(manifestRows(profile)) },
  }),
  directories: ({ profile }: ProfiledFiles) => ({ directories: Paged.list(directoriesOf(profile.folders)) }),
};
