import type { Node } from "web-tree-sitter";
import { memoize } from "../../base/collections.ts";
import type { ImportResolver, ProjectView } from "../../model/resolution.ts";
import type { Import } from "../../model/tags.ts";
import type { Draft, ImportSite, Language, SourceFile } from "../language.ts";
import { cached, firstOf, nearest, resolvedTo } from "../resolving.ts";
import { ALL_NAMES, importedName, lastSegment, signTest } from "../syntax.ts";
import { elixirNames } from "./names.ts";

const DOC = /@(?:type)?doc\s+(?:~[sS])?"(?:""\s*)?([^\n]*?)"?$/m;
const MODULE_DOC = /^do\s+@moduledoc\s+(?:~[sS])?"(?:""\s*)?([^\n]*?)"?$/m;
const MODULE_DOC_REACH = 400;

export const elixir: Language = {
  id: "elixir",
  name: "Elixir",
  family: "elixir",
  extensions: [".ex", ".exs"],
  grammar: "tree-sitter-wasms/out/tree-sitter-elixir.wasm",
  queries: ["elixir.scm"],
  names: elixirNames,
  lexicon: { tail: /[?!](?!=)/y },
  isTestPath: (path) => /(?:_test|(?:^|\/)test_helper)\.exs$/.test(path),
  createResolver,
  refine,
  readImports,
};

function refine(draft: Draft, file: SourceFile): boolean {
  if (draft.kind === "test") return signTest(draft, file);
  const { match, body } = draft;
  const macroNode = match.capture("macro");
  const macro = macroNode === undefined ? "" : file.textOf(macroNode);
  if (body !== undefined) {
    const opening = file.text.slice(
      body.startIndex,
      Math.min(body.endIndex, body.startIndex + MODULE_DOC_REACH),
    );
    draft.doc = MODULE_DOC.exec(opening)?.[1] ?? draft.doc;
    // Code names a module by its last segment.
    draft.name = lastSegment(draft.name);
    if (macro === "defprotocol") draft.kind = "interface";
    return true;
  }
  if (macro !== "") {
    if (draft.kind !== "type") draft.signature = file.signatureOf(match.node, draft.nameNode.endIndex);
    draft.nameNode = nameIn(draft.nameNode, file);
    draft.name = file.textOf(draft.nameNode);
    draft.doc = DOC.exec(draft.preamble)?.[1] ?? draft.doc;
  }
  if (macro.startsWith("defmacro")) draft.kind = "macro";
  draft.exported = macro !== "" && !macro.endsWith("p");
  return draft.name !== "unquote";
}

/** The name in a head such as `total(cart) when is_map(cart)`, or the operator that it defines. */
function nameIn(head: Node, file: SourceFile): Node {
  const operator = head.childForFieldName("operator");
  if (operator !== null && !/^(?:when|::)$/.test(file.textOf(operator))) return operator;
  const inner = head.childForFieldName(operator === null ? "target" : "left");
  return inner === null ? head : nameIn(inner, file);
}

const modulesMentioned = memoize((_: SourceFile) => new Set<string>());

function readImports({ match, plain }: ImportSite, file: SourceFile): Import[] {
  const macroNode = match.capture("macro");
  const macro = macroNode && file.textOf(macroNode);
  if (macro === undefined) {
    const { startIndex } = match.node;
    const isOwnName = /def(?:module|protocol) $/.test(
      file.text.slice(Math.max(0, startIndex - "defprotocol ".length), startIndex),
    );
    if (isOwnName || modulesMentioned(file).has(plain.specifier)) return [];
    modulesMentioned(file).add(plain.specifier);
  }
  const [, owner = "", group = plain.specifier] = /^([^{]*)\{([^}]*)\}/.exec(plain.specifier) ?? [];
  const alias = macro && /\bas:\s*(\w+)/.exec(file.textOf(match.node))?.[1];
  return (group.match(/[\w.]+/g) ?? []).map((name) => ({
    ...plain,
    specifier: owner + name,
    names: macro === "import" || macro === "use" ? ALL_NAMES : [importedName(lastSegment(name), alias)],
    // Only macros are needed while the file compiles.
    deferred: macro === undefined || macro === "alias",
  }));
}

function createResolver(project: ProjectView): ImportResolver {
  const definersOf = cached((module: string) =>
    project.filesInNamespace(module).filter((path) => project.languageOf(path) === elixir.id)
  );
  return {
    resolve(fromPath, { specifier }) {
      const [head] = specifier.split(".", 1);
      const rest = specifier.slice(head.length);
      const own = project.namespacesOf(fromPath);
      const aliased = project.importsOf(fromPath).filter(({ names: [first] }) =>
        (first.alias ?? first.name) === head
      );
      const heads = head === "__MODULE__" ? own : [head, ...aliased.map((each) => each.specifier)];
      return resolvedTo(firstOf(heads, (start) => nearest(fromPath, definersOf(start + rest))));
    },
  };
}
