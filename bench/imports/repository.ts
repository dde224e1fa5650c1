/** Tags a checkout and resolves its imports, with nothing else of repolore in the way. */

import { join } from "node:path";
import { createProjectView, type ProjectFile } from "../../lib/graph/project_view.ts";
import { isManifestPath, isManifestText, type Language, languageOf } from "../../lib/languages/mod.ts";
import { comparePaths } from "../../lib/base/paths.ts";
import type { ImportResolver } from "../../lib/model/resolution.ts";
import type { Import } from "../../lib/model/tags.ts";
import { tagFile } from "../../lib/index/syntax/tagger.ts";

export interface ResolvedImport {
  readonly from: string;
  readonly language: Language;
  readonly imported: Import;
  readonly files: readonly string[];
}

export interface Repository {
  readonly paths: readonly string[];
  readonly imports: readonly ResolvedImport[];
  readonly resolveMs: number;
  read(path: string): string;
}

/** The tracked files under a folder, relative to it. */
export function listFiles(root: string): string[] {
  const listing = new Deno.Command("git", { args: ["ls-files", "-z"], cwd: root }).outputSync();
  if (!listing.success) throw new Error(`${root} is not a git repository`);
  return new TextDecoder().decode(listing.stdout).split("\0")
    .filter((path) => isFile(join(root, path))).sort(comparePaths);
}

export async function resolveRepository(root: string): Promise<Repository> {
  const paths = listFiles(root);
  const read = (path: string) =>
    new TextDecoder().decode(Deno.readFileSync(join(root, path))).replaceAll("\r\n", "\n");

  const files: ProjectFile[] = [];
  for (const path of paths) {
    const language = languageOf(path);
    const tags = language && await tagFile(language, read(path));
    const names = new Set(tags?.definitions.map(({ name }) => name));
    files.push({
      path,
      languageId: language?.id,
      namespaces: tags?.namespaces ?? [],
      imports: tags?.imports ?? [],
      manifest: isManifestPath(path) || (/\.jsonc?$/.test(path) && isManifestText(read(path)))
        ? read(path)
        : undefined,
      defines: (name) => names.has(name),
    });
  }

  const started = performance.now();
  const project = createProjectView(files, (path, message) => console.error(`${path}: ${message}`));
  const resolvers = new Map<Language, ImportResolver>();
  const imports: ResolvedImport[] = [];
  for (const file of files) {
    const language = languageOf(file.path);
    if (language === undefined) continue;
    const resolver = resolvers.get(language) ?? language.createResolver(project);
    resolvers.set(language, resolver);
    for (const imported of file.imports) {
      imports.push({
        from: file.path,
        language,
        imported,
        files: resolver.resolve(file.path, imported).files,
      });
    }
  }
  return { paths, imports, resolveMs: performance.now() - started, read };
}

function isFile(path: string): boolean {
  try {
    return Deno.lstatSync(path).isFile;
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return false;
    throw error;
  }
}
