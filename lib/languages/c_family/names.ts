import type { Node } from "web-tree-sitter";
import { maskProse } from "../conditionals.ts";
import { codeIn, type Marker } from "../marker.ts";
import { defineLibrary, type NameRules } from "../name_rules.ts";
import { expandDeclaration, expandLoop, expandType, markParameters, pathThrough } from "./declarators.ts";

/** A header may be in either language, so both have the same rules. */
export function cNames(dialect: "c" | "cpp"): NameRules {
  return {
    queries: ["names/c_family.scm", `names/${dialect}.scm`],
    isStatic: true,
    hasImplicitSelf: true,
    hasOverloads: true,
    self: ["this"],
    protocols: { construct: "constructor", call: "operator()", index: "operator[]", deref: "operator->" },
    modules: { bindingsOf: () => [], sharesTypes: (path) => !/\.(?:c|cc|cpp|cxx|c\+\+|mm?)$/i.test(path) },
    library,
    expanders: {
      declaration: expandDeclaration,
      loop: expandLoop,
      parameters: markParameters,
      type: (node, marker) => expandType(node, marker, dialect === "c"),
      path: expandPath,
      namespace: expandNamespace,
      macro: expandMacro,
    },
  };
}

const library = defineLibrary({
  unknown: "auto void",
  nothing: "nullptr NULL",
  prelude: "std",
  transparent: "reference_wrapper",
  pointers: "unique_ptr shared_ptr weak_ptr optional auto_ptr",
  tuples: "pair tuple",
  maps: "map unordered_map multimap unordered_multimap flat_hash_map node_hash_map btree_map",
  sequences: "array vector list deque set unordered_set priority_queue queue stack span unique_ptr",
  properties: {
    pointer: "iterator const_iterator reverse_iterator const_reverse_iterator",
    element: "value_type",
    first: "first",
    second: "second",
  },
  methods: {
    pointer: "begin end cbegin cend rbegin rend find lower_bound upper_bound lock",
    element: "get release front back top at value data emplace_back",
    visits: "push_back pop_back push pop insert emplace erase clear reset resize reserve swap assign",
    plain: "size empty count",
  },
  functions: { same: "move forward ref cref", pointer: "make_unique make_shared" },
});

/** A path in a declarator names what is declared, and is read with that. */
function expandPath(node: Node, marker: Marker): void {
  const parent = node.parent!;
  const isDeclared = parent.type === "reference_declarator" ||
    parent.childrenForFieldName("declarator").some((each) => each!.id === node.id) ||
    (parent.type.endsWith("_specifier") && parent.childForFieldName("body") !== null);
  if (parent.type === node.type || isDeclared) return;
  const segments: Node[] = [];
  let rest: Node | null = node;
  for (; rest?.type === node.type; rest = rest.childForFieldName("name")) {
    segments.push(...[rest.childForFieldName("scope") ?? []].flat());
  }
  if (rest?.type === "dependent_name") rest = rest.lastNamedChild;
  if (rest?.type === "destructor_name") rest = null;
  const value = pathThrough([...segments, ...rest ? [rest] : []], marker, !node.childForFieldName("scope"));
  if (value) marker.mark({ same: node, value });
}

/** One without a name is no scope, and `a::b` is two. */
function expandNamespace(node: Node, marker: Marker): void {
  const name = node.childForFieldName("name");
  if (!name || node.firstChild!.type === "inline") return;
  for (const each of name.childCount > 0 ? name.descendantsOfType("namespace_identifier") : [name]) {
    marker.make("namespace", node, { name: each });
  }
}

/** The grammar leaves a macro's body as text. A function that it calls by name is read; any other word stays open. */
function expandMacro(node: Node, marker: Marker): void {
  const body = node.childForFieldName("value");
  if (!body) return;
  const parameters = codeIn(node.childForFieldName("parameters")).map((each) => marker.textOf(each));
  const calls = /(?<![.#\w]|->|::|## ?|[\w*&] )[A-Za-z_]\w*(?=\()|(?<=\b(?:return|else) )\w+(?=\()/g;
  for (const { 0: word, index } of maskProse(marker.textOf(body)).matchAll(calls)) {
    if (parameters.includes(word)) continue;
    const startIndex = body.startIndex + index,
      callee = marker.word({ startIndex, endIndex: startIndex + word.length });
    marker.make("call", callee, { callee });
  }
}
