import type { Node } from "web-tree-sitter";
import { fileNameOf, withoutExtension } from "../base/paths.ts";
import { accessorNamesOf, createJvmResolver, jvmModules } from "./java.ts";
import type { Draft, Language, SourceFile } from "./language.ts";
import { childOfType, startOf } from "./marker.ts";
import { defineLibrary, type NameRules } from "./name_rules.ts";
import { ALL_NAMES, blank, importedName, lastSegment, modifiersOf } from "./syntax.ts";

const PLATFORM_MODIFIER = /^(?:\w+ )*(?:expect|actual) /;

const names: NameRules = {
  queries: ["names/kotlin.scm"],
  isStatic: true,
  isIncomplete: true,
  self: ["this"],
  base: ["super"],
  hasImplicitSelf: true,
  hasOverloads: true,
  modules: jvmModules,
  protocols: { call: "invoke", index: "get", iterate: "iterator", next: "next" },
  library: defineLibrary({
    unknown: "Any",
    nothing: "null Nothing",
    prelude:
      "String Int Long Boolean Char Byte Double Float ByteArray IntArray Array List MutableList Set Map",
    maps: "Map MutableMap HashMap LinkedHashMap ConcurrentHashMap",
    tuples: "Pair Triple",
    constructors: /^[A-Z]/,
    universals: { same: "also apply takeIf takeUnless", result: "let run with use" },
    passing: "also let use takeIf takeUnless",
    entering: "apply run with buildString buildList buildSet buildMap sequence",
    properties: {
      same: "Companion INSTANCE",
      element: "value",
      values: "values",
      first: "first key",
      second: "second",
    },
    methods: {
      same:
        `filter filterNot sorted sortedBy reversed toList toMutableList toSet toTypedArray asSequence iterator drop take
        distinct onEach`,
      element:
        `get first firstOrNull last lastOrNull single singleOrNull find getValue getOrNull getOrPut getOrThrow next
        poll peek removeAt removeFirst removeLast`,
      mapped: "map mapNotNull",
      visits:
        "forEach any all none count flatMap sumOf groupBy associateBy add addAll put append appendLine yield",
    },
    functions: {
      same: "checkNotNull requireNotNull",
      list: "listOf mutableListOf arrayListOf setOf mutableSetOf arrayOf sequenceOf",
    },
  }),
  hasVariants: (...definitions) => definitions.some((each) => PLATFORM_MODIFIER.test(each?.signature ?? "")),
  classOfFile: (path) =>
    `${withoutExtension(fileNameOf(path)).replace(/^./, (first) => first.toUpperCase())}Kt`,
  synonymsOf: accessorNamesOf,
  expanders: {
    /** Outside its own function, an object has only the type that it implements. */
    object(node, marker) {
      const type = childOfType(node, "delegation_specifier")?.descendantsOfType("user_type")[0];
      if (type && node.parent?.parent?.type === "class_body") marker.mark({ instance: node, type });
    },
    /** `this@name` is the receiver of the class or of the extension that has the name. */
    this(label, marker) {
      let around = label.parent;
      const isNamed = (node: Node) =>
        node.type === "function_declaration" && childOfType(node, "simple_identifier")?.text === label.text;
      while (around && !isNamed(around)) around = around.parent;
      const type = around ? childOfType(around, "user_type", "nullable_type") : label;
      marker.mark({ instance: label.parent, type: type ?? marker.word(label, ""), label: around && label });
    },
    it(lambda, marker) {
      const place = startOf(lambda);
      if (!childOfType(lambda, "->")) marker.make("parameter", place, { name: marker.word(place, "it") });
    },
  },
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
  const extended = draft.parent === undefined && modifiers.endsWith(".") &&
    childOfType(node, "user_type", "nullable_type");
  if (extended && extended.endIndex <= draft.nameNode.startIndex) {
    draft.receiver = /^[\w.]*?(\w+)(?![\w.])/.exec(file.textOf(extended))?.[1] ?? "";
  }
  draft.declarationOnly = /\bexpect\b/.test(modifiers) || !!draft.parent?.declarationOnly;
  draft.exported = !/\bprivate\b/.test(modifiers);
  return true;
}
