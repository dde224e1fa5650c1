import { groupBy, lazy } from "../../base/collections.ts";
import { fileNameOf } from "../../base/paths.ts";
import type { ImportResolver, ProjectView } from "../../model/resolution.ts";
import type { Import } from "../../model/tags.ts";
import type { Draft, Language, SourceFile } from "../language.ts";
import { cached, fileBeside, nearest, resolvedTo } from "../resolving.ts";
import { importedName, modifiersOf, signTest } from "../syntax.ts";
import { dartNames } from "./names.ts";

const PUBSPEC = "pubspec.yaml";

export const dart: Language = {
  id: "dart",
  name: "Dart",
  family: "dart",
  extensions: [".dart"],
  grammar: "tree-sitter-wasms/out/tree-sitter-dart.wasm",
  queries: ["dart.scm"],
  names: dartNames,
  isTestPath: (path) => path.endsWith("_test.dart"),
  isManifest: (path) => fileNameOf(path) === PUBSPEC,
  createResolver,
  refine,

  readImports({ match, plain }, file) {
    const clauses = file.oneLine(match.capture("specifier")!.endIndex, match.node.endIndex);
    const alias = /\bas (\w+)/.exec(clauses)?.[1];
    const shown = /\bshow ([\w$]+(?:, ?[\w$]+)*)/.exec(clauses)?.[1].split(/, ?/) ?? [];
    return [{ ...plain, names: alias ? [importedName("*", alias)] : shown.map((name) => ({ name })) }];
  },
};

function refine(draft: Draft, file: SourceFile): boolean {
  if (draft.kind === "test") return signTest(draft, file);
  const { match } = draft;
  const head = match.capture("head");
  if (head !== undefined) draft.signature = file.signatureOf(match.node, head.endIndex);
  const list = match.capture("list");
  if (list !== undefined) {
    // The keyword and type of a top-level variable are in no node of its own.
    const lineStart = list.startIndex - list.startPosition.column;
    draft.signature = `${file.oneLine(lineStart, list.startIndex)} ${draft.signature}`.trimStart();
  }
  if (draft.name === "operator") draft.name = /operator ?[^(]*/.exec(draft.signature)![0].trim();
  if (/^(?:variable|field)$/.test(draft.kind) && /\bconst\b/.test(modifiersOf(draft))) {
    draft.kind = "constant";
  }
  draft.exported = !draft.name.startsWith("_");
  return true;
}

function createResolver(project: ProjectView): ImportResolver {
  const pubspecsByName = lazy(() =>
    Map.groupBy(
      project.filesNamed(PUBSPEC),
      (path) => /^name:\s*["']?(\w+)/m.exec(project.manifest(path) ?? "")?.[1],
    )
  );

  function fileOf(fromPath: string, { specifier }: Import): string | undefined {
    const [, name, rest] = /^package:(\w+)\/(.*)/.exec(specifier) ?? [];
    if (name === undefined) return fileBeside(project, fromPath, specifier);
    const pubspec = nearest(fromPath, pubspecsByName().get(name) ?? []);
    return pubspec && fileBeside(project, pubspec, `lib/${rest}`);
  }

  const filesOf = (path: string, imports: readonly Import[]) =>
    imports.flatMap((each) => fileOf(path, each) ?? []);
  const librariesByPart = lazy(() =>
    groupBy(
      project.paths.filter((path) => project.languageOf(path) === dart.id),
      (path) => filesOf(path, project.importsOf(path).filter(({ form }) => form === "part")),
      (path) => path,
    )
  );

  const inViewOf = cached((library: string) => {
    const files = new Set([library, ...filesOf(library, project.importsOf(library))]);
    for (const file of files) {
      for (const exported of filesOf(file, project.importsOf(file).filter(({ reexport }) => reexport))) {
        files.add(exported);
      }
    }
    return [...files];
  });

  return {
    resolve: (fromPath, imported) => resolvedTo(fileOf(fromPath, imported)),
    // A part has no imports of its own: it sees its library, the other parts, and what the library imports.
    siblings(path) {
      const [library] = librariesByPart().get(path) ?? [];
      return library === undefined ? [] : inViewOf(library);
    },
  };
}
