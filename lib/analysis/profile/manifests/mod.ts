import { projectFile, solutionFile } from "./dotnet.ts";
import { goMod, goWork } from "./go.ts";
import { denoJson, packageJson, pnpmWorkspace } from "./javascript.ts";
import { gradleScript, pomXml, sbtBuild, versionCatalog } from "./jvm.ts";
import type { Manifest, ManifestFile, ManifestReader } from "./manifest.ts";
import { cmakeLists, makefile } from "./native.ts";
import { composerJson } from "./php.ts";
import { pipfile, pyproject, requirementsFile, setupCfg, setupPy } from "./python.ts";
import { gemfile, gemspec } from "./ruby.ts";
import { cargoToml } from "./rust.ts";
import { swiftPackage } from "./swift.ts";

const READERS: readonly ManifestReader[] = [
  packageJson,
  pnpmWorkspace,
  denoJson,
  pyproject,
  requirementsFile,
  pipfile,
  setupCfg,
  setupPy,
  goMod,
  goWork,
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
export async function readManifest(reader: ManifestReader, file: ManifestFile): Promise<Manifest> {
  const contents = await reader.read(file);
  const dependencies = new Map(contents.dependencies?.map((each) => [`${each.scope} ${each.name}`, each]));
  return {
    ...contents,
    path: file.path,
    ecosystem: reader.ecosystem,
    description: contents.description?.replace(/\s+/g, " ").trim() || undefined,
    requires: contents.requires?.filter((each) => each !== undefined) ?? [],
    dependencies: [...dependencies.values()],
  };
}
