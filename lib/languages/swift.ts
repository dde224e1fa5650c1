import { lazy } from "../base/collections.ts";
import { extensionOf, fileNameOf, folderOf, isWithin, joinPath } from "../base/paths.ts";
import { swiftPackageName, swiftTargetPaths } from "../manifests/swift.ts";
import type { ImportResolver, ProjectView } from "../model/resolution.ts";
import { type Definition, isCallableKind } from "../model/tags.ts";
import type { Draft, Language, SourceFile } from "./language.ts";
import { childOfType, codeIn, startOf } from "./marker.ts";
import { defineLibrary, type NameRules } from "./name_rules.ts";
import { nearest } from "./resolving.ts";
import { blank, lastSegment, modifiersOf, namedChildrenOf } from "./syntax.ts";

/** What costs a type its members. Each starts with its own text, which keeps the search fast. */
const UNKNOWN_TO_GRAMMAR = new RegExp(
  [
    // The grammar accepts these among statements, but not among members.
    /#(?<=^[ \t]*#)(?:if|elseif|else|endif|error|warning)\b.*/,
    /where (?<=\btypealias [^\n]{1,200})[^\n;}]*/,
    // It takes the block after `switch await next()` for a trailing closure.
    /(?:try )?await (?<=\b(?:switch|while|if) [^\n{]{1,200})(?=[^\n{]{1,200}\{$)/,
  ].map(({ source }) => source).join("|"),
  "gm",
);
/** The grammar takes any character between backticks but a plain space. */
const RAW_NAME = /`(?<=\b(?:func|struct|class|enum|case|let|var) `)[^`\n]+`/g;

const names: NameRules = {
  queries: ["names/swift.scm"],
  isStatic: true,
  isIncomplete: true,
  // A call on `Self` is dispatched, as one on `self` is.
  self: ["self", "Self"],
  base: ["super"],
  hasImplicitSelf: true,
  hasOverloads: true,
  modules: { arePackages: true, bindingsOf: ({ specifier }) => [{ local: "*", path: [specifier] }] },
  library: defineLibrary({
    unknown: "Any AnyObject",
    nothing: "nil",
    prelude: "String Int Double Bool Array Dictionary Set",
    transparent: "Optional",
    maps: "Dictionary",
    constructors: /^[A-Z]/,
    properties: { same: "self", element: "first last", values: "values", first: "key", second: "value" },
    methods: {
      same: "filter sorted reversed dropFirst dropLast prefix suffix",
      element: "first last removeFirst removeLast popLast removeValue",
      mapped: "map compactMap",
      visits: "forEach contains allSatisfy flatMap",
    },
  }),
  selectorOf,
  expanders: {
    parameter(node, marker) {
      const name = childOfType(node, ":")!.previousNamedSibling!, type = codeIn(node).at(-1);
      marker.mark({ parameter: node, name, type }, {
        label: marker.textOf(node.firstNamedChild!).replaceAll("`", ""),
        optional: node.nextSibling?.type === "=",
        rest: childOfType(node, "...") && "each",
      });
    },
    collection(node, marker) {
      const value = marker.word(startOf(node), node.type === "array_type" ? "Array" : "Dictionary");
      marker.mark({ generic: node, value, type_arguments: node });
    },
    /** What is assigned to a value, or compared with it, has its type. */
    comparison(node, marker) {
      const [target, ...others] = codeIn(node);
      const cases = others.flatMap((each) => codeIn(each).filter(({ type }) => type === "switch_pattern"))
        .map((pattern) => childOfType(pattern.firstNamedChild, "simple_identifier"));
      for (
        const value of node.type === "switch_statement"
          ? cases
          : others.filter((each) => marker.textOf(each)[0] === ".")
      ) {
        if (value) marker.make("compared", value, { value, target });
      }
    },
    /** Without names of its own, a closure has `$0` and `$1`. */
    closure(node, marker) {
      const place = startOf(node);
      for (const name of childOfType(node, "lambda_function_type") ? [] : ["$0", "$1"]) {
        marker.make("parameter", place, { name: marker.word(place, name) }, { optional: true });
      }
    },
  },
};

/** `code:in:`, of `func place(code: String, in region: Region = .all)`. */
function selectorOf({ kind, name, signature }: Definition): string {
  if (!isCallableKind(kind)) return "";
  let depth = 0, labels = "";
  const rest = signature.slice(signature.search(/\b(?:func|init|subscript)\b/)).replace(name, "").replace(
    /->|"[^"]*"/g,
    "",
  );
  for (const { 0: mark, index } of rest.matchAll(/[(<[{,}\]>)]/g)) {
    depth += "(<[{".includes(mark) ? 1 : mark === "," ? 0 : -1;
    if (depth === 0 && mark === ")") break;
    const label = depth === 1 && "(,".includes(mark) &&
      /^\s*(?:@\w+ )*`?(\w+)`?(?: `?\w+`?)?:/.exec(rest.slice(index + 1));
    if (label && rest.lastIndexOf("(", index) >= 0) labels += `${label[1]}:`;
  }
  return labels;
}

export const swift: Language = {
  id: "swift",
  name: "Swift",
  family: "swift",
  extensions: [".swift"],
  grammar: "@cursorless/tree-sitter-wasms/out/tree-sitter-swift.wasm",
  queries: ["swift.scm"],
  names,
  isTestPath: (path) => /(?:Tests?|TestCase|Spec)\.swift$/.test(path),
  isManifest: (path) => fileNameOf(path) === "Package.swift",
  createResolver,
  prepare: (text) =>
    text.replace(UNKNOWN_TO_GRAMMAR, blank).replace(RAW_NAME, (name) => name.replaceAll(" ", "\u00a0")),
  refine,
};

function refine(draft: Draft, file: SourceFile): boolean {
  const { node } = draft.match;
  if (draft.kind === "extension") draft.name = lastSegment(draft.name.split("<", 1)[0]);
  if (node.type === "property_declaration") {
    const accessors = namedChildrenOf(node).find(({ type }) =>
      /^(?:computed_property|willset_didset_block)$/.test(type)
    );
    if (accessors !== undefined) draft.signature = file.signatureOf(node, accessors.startIndex);
    if (draft.kind === "variable" && /\blet\b/.test(modifiersOf(draft))) draft.kind = "constant";
  }
  const isHidden = (each: Draft) => /\b(?:file)?private\b(?!\(set)/.test(modifiersOf(each));
  draft.exported = !isHidden(draft) && !(draft.parent?.kind === "extension" && isHidden(draft.parent));
  return true;
}

/** A package's target is a folder in `Sources` or `Tests`. An Xcode target is most often a top folder. */
function moduleOf(path: string): string {
  return /^(?:.*?\/)??(?:Sources|Tests|Plugins)\/[^/]+(?=\/)/.exec(path)?.[0] ??
    /^[^/]+(?=\/)/.exec(path)?.[0] ?? "";
}

function createResolver(project: ProjectView): ImportResolver {
  const placedTargets = lazy(() =>
    project.filesNamed("Package.swift").flatMap((manifest) =>
      swiftTargetPaths(project.manifest(manifest) ?? "")
        .flatMap(({ name, path }) =>
          [joinPath(folderOf(manifest), path) ?? []].flat().map((folder) => ({ name, folder }))
        )
    ).sort((a, b) => b.folder.length - a.folder.length)
  );
  // Without a package manifest, the folders in `Sources` are parts of one module.
  const targetOf = (path: string) => {
    const placed = placedTargets().find(({ folder }) => folder !== "" && isWithin(path, folder));
    if (placed) return placed.folder;
    const folder = moduleOf(path);
    const [, root, kind] = /^(.*?)(Sources|Tests|Plugins)\/[^/]+$/.exec(folder) ?? [];
    if (kind === undefined) return folder;
    const manifest = project.manifest(`${root}Package.swift`) ?? "";
    return manifest.includes(`"${fileNameOf(folder)}"`) ? folder : root + kind;
  };
  const filesByTarget = lazy(() =>
    Map.groupBy(project.paths.filter((path) => project.languageOf(path) === swift.id), targetOf)
  );
  const targetsByName = lazy(() =>
    Map.groupBy(filesByTarget().keys(), (folder) => {
      const placed = placedTargets().find((each) => each.folder === folder);
      if (placed) return placed.name;
      if (fileNameOf(folder) !== "Sources") return fileNameOf(folder);
      const root = folder.slice(0, -"Sources".length);
      return swiftPackageName(project.manifest(`${root}Package.swift`) ?? "") ??
        fileNameOf(root.slice(0, -1));
    })
  );
  /** A target written in C offers the headers in its `include` folder. */
  const headersByTarget = lazy(() =>
    Map.groupBy(
      project.paths.filter((path) => extensionOf(path) === ".h"),
      (path) => /(?:^|\/)Sources\/([^/]+)\/include\//.exec(path)?.[1],
    )
  );
  return {
    resolve(fromPath, { specifier }) {
      const [module] = specifier.split(".", 1);
      const target = nearest(fromPath, targetsByName().get(module) ?? []);
      if (target === undefined) return { files: headersByTarget().get(module) ?? [] };
      return { files: filesByTarget().get(target)!, wholePackage: true };
    },
    siblings: (path) => filesByTarget().get(targetOf(path)) ?? [],
  };
}
