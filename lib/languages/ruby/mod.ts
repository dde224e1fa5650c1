import type { Node } from "web-tree-sitter";
import { lazy } from "../../base/collections.ts";
import { folderOf, foldersUpFrom } from "../../base/paths.ts";
import type { ImportResolver, ProjectView } from "../../model/resolution.ts";
import type { Draft, Language, SourceFile } from "../language.ts";
import { cached, fileBeside, nearest, resolvedTo, searchByEnding } from "../resolving.ts";
import { lastSegment, namedChildrenOf, signTest } from "../syntax.ts";
import { rubyNames } from "./names.ts";

/** The folders that Bundler, Rails and the test runners put on the load path. */
const LOAD_ROOT = /(?:^|(?:^|\/)(?:lib|test|spec|app\/\w+)\/)$/;

export const ruby: Language = {
  id: "ruby",
  name: "Ruby",
  family: "ruby",
  extensions: [".rb", ".rake", ".ru"],
  interpreters: ["ruby"],
  grammar: "tree-sitter-wasms/out/tree-sitter-ruby.wasm",
  queries: ["ruby.scm"],
  names: rubyNames,
  lexicon: { tail: /[?!](?![=\w])/y, call: /(?<![@$]|[^:]:)[a-z_]\w*\b(?!:| *=[^=~>])/y },
  isTestPath: (path) => /(?:_spec|_test|(?:^|\/)(?:test|spec)_\w+)\.rb$/.test(path),
  createResolver,
  refine,
  readImports: ({ plain }) => plain.specifier.includes("#{") ? [] : [plain],
};

function refine(draft: Draft, file: SourceFile): boolean {
  if (draft.kind === "test") return signTest(draft, file);
  const { match: { node }, parent, nameNode } = draft;
  const macro = draft.match.capture("macro");
  if (macro !== undefined) draft.signature = `${file.textOf(macro)} ${file.textOf(nameNode)}`;
  else if (node.type !== "assignment" && node.type !== "alias") {
    const last = node.childForFieldName("parameters") ?? node.childForFieldName("superclass") ?? nameNode;
    draft.signature = file.signatureOf(node, last.endIndex);
  }
  // An operator such as `<=>` only looks like a name in angle brackets.
  draft.name = nameNode.type === "operator" ? file.textOf(nameNode) : lastSegment(draft.name);
  if (draft.kind === "module" && isMixin(draft)) draft.kind = "trait";
  if (draft.kind === "function" && parent?.kind === "module") {
    draft.kind = "method";
    draft.receiver = parent.name;
  }
  if (parent && (node.type === "method" || macro !== undefined)) {
    draft.exported = !isPrivate(node, parent, file);
  }
  return !draft.name.includes("#{");
}

/** A module of methods, as against one that is a namespace for classes. */
function isMixin({ body }: Draft): boolean {
  const types = namedChildrenOf(body).map(({ type }) => type);
  return types.includes("method") && !types.includes("class") && !types.includes("module");
}

const visibilityLabels = new WeakMap<Draft, Node[]>();

function isPrivate(member: Node, owner: Draft, file: SourceFile): boolean {
  const labels = visibilityLabels.get(owner) ??
    namedChildrenOf(owner.body).filter((child) =>
      child.type === "identifier" && /^(?:private|protected|public)$/.test(file.textOf(child))
    );
  visibilityLabels.set(owner, labels);
  const label = labels.findLast(({ startIndex }) => startIndex < member.startIndex);
  return label !== undefined && file.textOf(label) === "private";
}

function createResolver(project: ProjectView): ImportResolver {
  const endingWith = searchByEnding(project);
  const gemAbove = cached((folder: string) =>
    foldersUpFrom(folder).find((above) =>
      project.filesIn(above).some((path) => /\.gemspec$|(?:^|\/)Gemfile$/.test(path))
    ) ?? ""
  );
  const filesByGem = lazy(() =>
    Map.groupBy(
      project.paths.filter((path) => project.languageOf(path) === ruby.id),
      (path) => gemAbove(folderOf(path)),
    )
  );
  return {
    resolve(fromPath, { specifier, form }) {
      const file = specifier.endsWith(".rb") ? specifier : `${specifier}.rb`;
      if (form === "relative" || file.startsWith(".")) return resolvedTo(fileBeside(project, fromPath, file));
      const loadable = endingWith(file).filter((path) =>
        path !== fromPath && LOAD_ROOT.test(path.slice(0, -file.length))
      );
      return resolvedTo(nearest(fromPath, loadable));
    },
    // Constants are global, and most projects load them by name with no `require`.
    siblings: (path) => filesByGem().get(gemAbove(folderOf(path))) ?? [],
  };
}
