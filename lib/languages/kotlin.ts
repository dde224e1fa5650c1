import { createJvmResolver, jvmModules } from "./java.ts";
import type { Draft, Language, SourceFile } from "./language.ts";
import { defineLibrary, type NameRules } from "./name_rules.ts";
import { ALL_NAMES, blank, importedName, lastSegment, modifiersOf } from "./syntax.ts";

const names: NameRules = {
  queries: ["names/kotlin.scm"],
  isStatic: true,
  isIncomplete: true,
  self: ["this"],
  base: ["super"],
  hasImplicitSelf: true,
  hasOverloads: true,
  modules: jvmModules,
  library: defineLibrary({}),
};

export const kotlin: Language = {
  id: "kotlin",
  name: "Kotlin",
  family: "jvm",
  extensions: [".kt", ".kts"],
  grammar: "tree-sitter-wasms/out/tree-sitter-kotlin.wasm",
  queries: ["kotlin.scm"],
  names,
  lexicon: { sigil: /\$(?=\w)/y, call: /[a-z]\w* \{/y },
  isTestPath: (path) => /(?:Tests?|TestCase|[a-z\d]IT)\.kt$/.test(path),
  createResolver: createJvmResolver,
  prepare,
  refine,

  readImports({ match, plain }, file) {
    const [, wildcard, alias] = /^(?:(\.\*)|\s+as\s+(\w+))/.exec(
      file.text.slice(match.capture("specifier")!.endIndex, match.node.endIndex),
    ) ?? [];
    return [{ ...plain, names: wildcard ? ALL_NAMES : [importedName(lastSegment(plain.specifier), alias)] }];
  },
};

const ANNOTATIONS_OF_ANNOTATION = /(?:@\w+(?:\([^()]*\))?\s+){1,10}(?=(?:\w+ )?annotation class )/g;
const CONSTRUCTOR_BELOW_CLASS =
  /(\bclass \w+(?:<[^\n]*>)?)(\n\s*(?:\/\/.*\n\s*|\/\*(?:[^*]|\*(?!\/)){0,4000}\*\/\s*)*)((?:@\w+(?:\([^()]*\))?\s+)*(?:\w+ ){0,3}constructor)\(/g;
/** In `class A : B by b {` the grammar takes the body for a lambda that is passed to `b`. */
const DELEGATE_BEFORE_BODY = / by [\w.]+(?:\([^()\n]*\))?(?= \{)(?<=(?<!\bva[lr] \w+) : [^\n{}=]{1,200})/g;

/** The grammar trips on `fun interface`, `$$"`, `@A(b) annotation class`, and a constructor below its class. */
function prepare(text: string): string {
  return text.replace(/\bfun(?= interface\b)|\${2,9}(?=")/g, blank)
    .replace(ANNOTATIONS_OF_ANNOTATION, (found) => found.replace(/\([^()]*\)|@.* $/g, blank))
    .replace(DELEGATE_BEFORE_BODY, blank)
    .replace(CONSTRUCTOR_BELOW_CLASS, (_, head, comments, words) => `${head}(${comments}${blank(words)}`);
}

function refine(draft: Draft, file: SourceFile): boolean {
  const { node } = draft.match;
  const parameters = draft.match.capture("parameters");
  if (parameters !== undefined) draft.signature = file.signatureOf(node, parameters.endIndex);
  if (node.type === "property_declaration" && draft.match.capture("value") === undefined) {
    draft.signature = file.signatureOf(node, draft.match.capture("declared")!.endIndex);
  }
  const modifiers = modifiersOf(draft);
  if (draft.kind === "class" && /\binterface\b/.test(modifiers)) draft.kind = "interface";
  else if (draft.kind === "class" && /\benum\b/.test(modifiers)) draft.kind = "enum";
  else if (/\bconst\b/.test(modifiers)) draft.kind = "constant";
  // An extension is called as a member of the type that it extends.
  if (draft.parent === undefined) draft.receiver = /(\w+)(?:<.*>)?\??\.$/.exec(modifiers)?.[1] ?? "";
  draft.exported = !/\bprivate\b/.test(modifiers);
  return true;
}
