import { createProjectView } from "../../lib/graph/project_view.ts";
import { isManifestPath, isManifestText, languageOf } from "../../lib/languages/mod.ts";
import { tagFile } from "../../lib/index/syntax/tagger.ts";

export function tag(path: string, text: string) {
  return tagFile(languageOf(path)!, text);
}

/** One line per definition: `kind Parent.name | signature`. */
export async function outline(path: string, text: string) {
  const { definitions, problem } = await tag(path, text);
  if (problem) throw new Error(problem);
  return definitions.map((found) =>
    `${found.kind} ${qualifiedName(definitions, found)} | ${found.signature}`
  );
}

export function qualifiedName(definitions, { parent, receiver, name }) {
  const owner = receiver || (parent < 0 ? "" : qualifiedName(definitions, definitions[parent]));
  return owner ? `${owner}.${name}` : name;
}

/** Tags the files and resolves their imports. */
export async function projectOf(texts: Record<string, string>) {
  const files = [];
  for (const path of Object.keys(texts).sort()) {
    const tags = languageOf(path)
      ? await tag(path, texts[path])
      : { definitions: [], imports: [], namespaces: [] };
    const manifest = isManifestPath(path) || isManifestText(texts[path]) ? texts[path] : undefined;
    files.push({
      path,
      languageId: languageOf(path)?.id,
      ...tags,
      manifest,
      defines: (name) => tags.definitions.some((found) => found.name === name),
    });
  }
  const reported: string[] = [];
  const view = createProjectView(files, (path) => reported.push(path));
  const resolutions = (path: string) => {
    const resolver = languageOf(path)!.createResolver(view);
    return view.importsOf(path).map((imported) => resolver.resolve(path, imported));
  };
  return {
    reported,
    resolutions,
    /** For each import of the file, its targets joined by spaces. */
    targets: (path: string) => resolutions(path).map(({ files }) => files.join(" ")),
    siblings: (path: string) =>
      languageOf(path)!.createResolver(view).siblings!(path).filter((other) => other !== path).toSorted(),
  };
}
