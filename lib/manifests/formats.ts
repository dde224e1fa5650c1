import { projectFile, solutionFile } from "./dotnet.ts";
import { goMod } from "./go.ts";
import { denoJson, packageJson, readPnpmWorkspace } from "./npm.ts";
import { gradleScript, pomXml, sbtBuild, versionCatalog } from "./jvm.ts";
import type { Manifest, ManifestFile, ManifestReader } from "./manifest.ts";
import { parseYaml } from "./markup.ts";
import { cmakeLists, makefile } from "./native.ts";
import { composerJson } from "./php.ts";
import { pipfile, pythonProject, requirementsFile } from "./python.ts";
import { gemfile, gemspec } from "./ruby.ts";
import { cargoToml } from "./cargo.ts";
import { swiftPackage } from "./swift.ts";

const pnpmWorkspace: ManifestReader = {
  ecosystem: "npm",
  matches: /\/pnpm-workspace\.yaml$/,
  read: ({ text }) => (parseYaml(text), { members: readPnpmWorkspace(text) }),
};

const READERS: readonly ManifestReader[] = [
  packageJson,
  pnpmWorkspace,
  denoJson,
  pythonProject,
  requirementsFile,
  pipfile,
  goMod,
  cargoToml,
  pomXml,
  gradleScript,
  versionCatalog,
  sbtBuild,
  swiftPackage,
  projectFile,
  solutionFile,
  gemfile,
  gemspec,
  composerJson,
  cmakeLists,
  makefile,
];

export function readerOf(path: string): ManifestReader | undefined {
  return READERS.find(({ matches }) => matches.test(`/${path}`));
}

/** Throws when the file is broken. */
export function readManifest(reader: ManifestReader, file: ManifestFile): Manifest {
  const contents = reader.read(file);
  const dependencies = new Map(contents.dependencies?.map((each) => [`${each.scope} ${each.name}`, each]));
  return {
    ...contents,
    path: file.path,
    ecosystem: reader.ecosystem,
    description: contents.description?.replace(/\s+/g, " ").trim() || undefined,
    requires: contents.requires?.filter((each) => each !== undefined) ?? [],
    dependencies: [...dependencies.values()].map(({ name, version, scope }) => ({ name, version, scope })),
  };
}
