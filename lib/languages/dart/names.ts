/** Dart's grammar has no node for a type, a chain or a function with its body: each is a run of siblings. */

import type { Node } from "web-tree-sitter";
import { between, childOfType, codeIn, type Marker, startOf } from "../marker.ts";
import { defineLibrary, namedBindings, type NameRules } from "../name_rules.ts";

export const dartNames: NameRules = {
  queries: ["names/dart.scm"],
  isStatic: true,
  hasImplicitSelf: true,
  self: ["this"],
  base: ["super"],
  protocols: { construct: "constructor", call: "call", index: "[]" },
  modules: {
    bindingsOf: (imported) =>
      imported.names.length > 0
        ? namedBindings(imported, [imported.specifier])
        : [{ local: "*", path: [imported.specifier] }],
  },
  library: defineLibrary({
    unknown: "dynamic Object Function",
    nothing: "null Never",
    prelude:
      "String int double num bool List Map Set Iterable Future Stream Uri DateTime Duration RegExp print",
    transparent: "FutureOr",
    futures: "Future",
    maps: "Map HashMap LinkedHashMap SplayTreeMap MapEntry",
    constructors: /^[A-Z]/,
    properties: {
      element: "first last single firstOrNull lastOrNull value",
      values: "values reversed",
      entries: "entries",
      same: "stream future",
      first: "key",
    },
    methods: {
      same: "where toList toSet skip take sublist followedBy timeout catchError whenComplete",
      element:
        "firstWhere lastWhere singleWhere elementAt removeAt removeLast removeFirst putIfAbsent remove",
      mapped: "map then",
      visits: "forEach any every listen sort removeWhere expand add addAll clear contains close",
    },
  }),
  expanders: {
    link: expandLink,
    new: expandCreation,
    function: expandFunction,
    functionType: expandFunctionType,
    parameter: expandParameter,
    variables: expandVariables,
    type: expandType,
    choice: expandChoice,
    list(node, marker) {
      const [type] = typesAmong(codeIn(childOfType(node, "type_arguments")), marker);
      const first = valueAfter(node, "[");
      marker.mark({
        builtin: node,
        item: type ? marker.make("instance", type, { type }) : first ?? marker.word(node, ""),
      });
    },
    cast(node, marker) {
      marker.mark({ instance: node.parent, type: typesAmong(codeIn(node), marker)[0] });
    },
    test(node, marker) {
      const test = node.parent!,
        name = test.firstNamedChild!,
        within = test.parent!.childForFieldName("consequence");
      const [type] = typesAmong(codeIn(node), marker), isDenied = marker.textOf(node).startsWith("is!");
      if (test.namedChildCount === 2 && type && !isDenied) {
        marker.mark({ narrowing: test, name, type, within: within ?? test.parent });
      }
    },
  },
};

/** The types that a run of siblings spells, such as `a.B<C>?`. */
function typesAmong(nodes: readonly Node[], marker: Marker): Node[] {
  const types: Node[] = [];
  for (const node of nodes) {
    const last = types.at(-1);
    if (node.type === "type_arguments" && last) {
      const type_arguments = marker.group(node, typesAmong(codeIn(node), marker));
      types[types.length - 1] = marker.make("generic", between(last, node), { value: last, type_arguments });
    } else if (node.type === "type_identifier" && last && node.previousSibling?.type === ".") {
      types[types.length - 1] = marker.make("member", between(last, node), { of: last, name: node }, {
        path: true,
      });
    } else if (/^(?:type_identifier|(?:function|record|void)_type)$/.test(node.type)) types.push(node);
  }
  return types;
}

function before(node: Node): Node | null {
  let previous = node.previousNamedSibling;
  while (previous?.isExtra) previous = previous.previousNamedSibling;
  return previous;
}

/** A link stands for the whole chain up to it. */
function expandLink(node: Node, marker: Marker): void {
  const parent = node.parent!, link = parent.type === "selector" ? parent : node;
  if (parent.type === "enum_constant") return;
  let of = before(node.type === "cascade_selector" ? parent : link);
  while (node.type === "cascade_selector" && of?.type === "cascade_section") of = before(of);
  if (node.type === "cascade_selector") marker.mark({ same: parent, value: of });
  if (link !== node) marker.mark({ same: link, value: node });

  const name = childOfType(node, "identifier");
  if (node.type === "argument_part") {
    const written = childOfType(node, "type_arguments");
    const type_arguments = written && marker.group(written, typesAmong(codeIn(written), marker));
    marker.mark({ call: node, callee: of, type_arguments, arguments: childOfType(node, "arguments") });
  } else if (name) marker.mark({ member: node, of, name });
  else if (/^(?:selector|type_arguments)$/.test(node.type)) marker.mark({ same: node, value: of });
  else marker.mark({ index: node, of });
}

/** `new A.b()`, `const A()` and `: super.b()`. */
function expandCreation(node: Node, marker: Marker): void {
  const [type = childOfType(node, "super", "this")] = typesAmong(codeIn(node), marker);
  const name = childOfType(node, "identifier"),
    parts = { call: node, arguments: childOfType(node, "arguments") };
  if (type) marker.mark(name ? { ...parts, of: type, name } : { ...parts, callee: type });
}

function expandFunction(signature: Node, marker: Marker): void {
  const parent = signature.parent!, parts = codeIn(signature);
  const head = /^(?:method_signature|declaration)$/.test(parent.type) ? parent : signature;
  const body = head.nextNamedSibling?.type === "function_body" ? head.nextNamedSibling : head;
  const names = parts.filter(({ type }) => type === "identifier"), range = between(head, body);
  if (signature.type.includes("constructor")) {
    const isPlain = names.length === 1;
    const type = marker.word(startOf(head), marker.textOf(names[0]));
    marker.make("function", range, { name: names.at(-1), type }, { name: isPlain && "constructor" });
    typesAmong(parts, marker);
    return;
  }
  const operator = signature.type === "operator_signature" &&
    /operator\s*([^\s(]+)/.exec(marker.textOf(signature))?.[1];
  marker.make("function", range, { name: names[0], type: typesAmong(parts, marker)[0] }, {
    name: operator,
    getter: signature.type === "getter_signature",
  });
}

function expandFunctionType(node: Node, marker: Marker): void {
  marker.mark({ function: node, type: typesAmong(codeIn(node), marker)[0] });
  for (const each of codeIn(childOfType(node, "parameter_type_list"))) {
    const typed = childOfType(each, "typed_identifier") ?? each;
    if (each.type !== "normal_parameter_type") continue;
    marker.mark({
      parameter: each,
      name: childOfType(typed, "identifier"),
      type: typesAmong(codeIn(typed), marker)[0],
    });
  }
}

function expandParameter(node: Node, marker: Marker): void {
  const optional = node.parent!.type === "optional_formal_parameters";
  const field = childOfType(childOfType(node, "constructor_param", "super_formal_parameter"), "identifier");
  if (field) {
    const keyword = marker.textOf(field);
    marker.mark({ member: field, name: field }, { own: true });
    marker.mark({ parameter: node, type: typeOfField(node, keyword, marker) }, { optional, keyword });
    return;
  }
  const [written] = typesAmong(codeIn(node), marker), own = childOfType(node, "formal_parameter_list");
  const type = own ? marker.make("function", own, { type: written }) : written;
  marker.mark({ parameter: node, name: childOfType(node, "identifier"), type }, { optional });
}

function typeOfField(parameter: Node, name: string, marker: Marker): Node | undefined {
  let body: Node | null = parameter;
  while (body && !body.type.endsWith("_body")) body = body.parent;
  const field = codeIn(body).find((each) =>
    codeIn(childOfType(each, "initialized_identifier_list")).some((one) =>
      marker.textOf(one.firstChild!) === name
    )
  );
  return typesAmong(codeIn(field), marker)[0];
}

/** The last link of what follows a token, up to the next variable. */
function valueAfter(node: Node, token: string): Node | undefined {
  const children = node.children as Node[], start = children.findIndex(({ type }) => type === token);
  const end = children.findIndex(({ type }, i) => i > start && (type === "," || type === ")"));
  return start < 0
    ? undefined
    : children.slice(start, end < 0 ? undefined : end).findLast((each) => each.isNamed && !each.isExtra);
}

function expandVariables(node: Node, marker: Marker): void {
  const isList = node.type.endsWith("_list"), written: Node[] = isList ? [] : codeIn(node);
  for (let at = isList && before(node); at && /type|builtin/.test(at.type); at = before(at)) {
    written.unshift(at);
  }
  const name = node.childForFieldName("name");
  const [type] = typesAmong(written.filter((each) => !name || each.startIndex < name.startIndex), marker);
  if (node.type === "for_loop_parts") {
    if (name) marker.mark({ variable: name, name, type, value: valueAfter(node, "in") }, { via: "element" });
    return;
  }
  const others = codeIn(node).filter((each) =>
    /^(?:initialized_identifier|static_final_declaration)$/.test(each.type)
  );
  for (const each of isList ? others : [node, ...others]) {
    marker.mark({
      variable: each,
      name: each === node ? name : each.firstNamedChild,
      type,
      value: valueAfter(each, "="),
    });
  }
}

function expandType(node: Node, marker: Marker): void {
  const name = childOfType(node, "identifier"), own = typesAmong(codeIn(node), marker);
  if (node.type === "extension_declaration") {
    return marker.mark({
      extension: node,
      receiver: own[0] ?? marker.word(startOf(node), "dynamic"),
      label: name,
    });
  }
  if (node.type === "type_alias") {
    const isModern = childOfType(node, "=") !== undefined,
      written = codeIn(node).filter(({ type }) => type === "type_identifier");
    return marker.mark({
      alias: node,
      name: isModern ? written[0] : written.at(-1),
      type: isModern ? own[1] : undefined,
    });
  }
  const base = childOfType(node, "superclass");
  const supertype = [base, childOfType(base ?? node, "mixins"), childOfType(node, "interfaces")]
    .flatMap((each) => typesAmong(codeIn(each), marker));
  const isMixin = node.type === "mixin_declaration";
  marker.mark({ class: node, name, supertype: isMixin ? [...own, ...supertype] : supertype }, {
    mixin: isMixin,
  });
  for (
    const constant of codeIn(childOfType(node, "enum_body")).filter(({ type }) => type === "enum_constant")
  ) {
    const type = marker.word(startOf(node), marker.textOf(name!));
    marker.mark({ variable: constant, name: constant.childForFieldName("name"), type });
  }
}

/** `a ? b : c` and `a ?? b`. */
function expandChoice(node: Node, marker: Marker): void {
  const divider = childOfType(node, ":", "??");
  marker.mark({
    either: node,
    item: [divider && before(divider), codeIn(node).at(-1)].flatMap((each) => each ?? []),
  });
}
