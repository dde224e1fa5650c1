/** C's declarations for the resolver. A name lies at any depth in its declarator, where no query can find it. */

import type { Node } from "web-tree-sitter";
import { between, childOfType, codeIn, type Marker, type Range } from "../marker.ts";
import { isUpperCaseName } from "../syntax.ts";

interface Declarator {
  readonly name?: Node;
  /** The namespaces and classes before the name. */
  readonly qualifiers: Node[];
  /** Its own parameters, if it declares a function and not a pointer to one. */
  readonly signature?: Node;
  readonly isFunctionPointer: boolean;
  readonly value?: Node;
}

const FIXTURE_TEST = /^(?:TYPED_)?TEST_(?:F|P|CASE_METHOD)$|^TYPED_TEST(?:_P)?$/;

function unwrap(outermost: Node | null, marker: Marker): Declarator {
  const qualifiers: Node[] = [];
  let node = outermost, signature: Node | undefined, value: Node | undefined, isFunctionPointer = false;
  while (node) {
    const { type } = node;
    if (type === "qualified_identifier") {
      qualifiers.push(...[node.childForFieldName("scope") ?? []].flat());
      node = node.childForFieldName("name");
    } else if (/^template_(?:function|type|method)$/.test(type)) node = node.childForFieldName("name");
    else if (type === "operator_cast") return { name: node, qualifiers, signature: node, isFunctionPointer };
    else if (type.endsWith("_declarator") && type !== "structured_binding_declarator") {
      if (type === "init_declarator") value = node.childForFieldName("value")!;
      else if (type.endsWith("function_declarator")) signature = node;
      else if (signature && /pointer|reference/.test(type)) {
        for (const each of signature.childForFieldName("parameters")!.descendantsOfType("identifier")) {
          marker.mark({ label: each });
        }
        [signature, isFunctionPointer] = [undefined, true];
      }
      node = node.childForFieldName("declarator") ??
        codeIn(node).find((each) => /declarator$|identifier$/.test(each.type)) ?? null;
    } else break;
  }
  return { name: node ?? undefined, qualifiers, signature, isFunctionPointer, value };
}

/** `a::B<c>::d`, which the grammar nests to the right. Without a head, it starts at the top. */
export function pathThrough(segments: readonly Node[], marker: Marker, isFromTop = false): Node {
  return segments.reduce((of: Node | undefined, segment) => {
    const isApplied = segment.type.startsWith("template_");
    const name = isApplied ? segment.childForFieldName("name") : segment;
    const type_arguments = isApplied ? segment.childForFieldName("arguments") : undefined;
    if (of) return marker.make("member", between(of, segment), { of, name, type_arguments }, { path: true });
    return isFromTop ? marker.make("absolute", segment, { name }, { path: "" }) : segment;
  }, undefined)!;
}

/** With its template's head, whose parameters belong to it. */
function wholeOf(node: Node): Range {
  let outer = node;
  while (outer.parent?.type === "template_declaration") outer = outer.parent;
  return between(outer, node);
}

export function markParameters(list: Node | null, marker: Marker): void {
  for (const each of list?.children ?? []) {
    const node = each!, type = node.childForFieldName("type");
    if (node.type === "..." || node.type.startsWith("variadic")) {
      const { name } = unwrap(node.childForFieldName("declarator"), marker);
      marker.mark({ parameter: node, name }, { rest: true });
    } else if (type && marker.textOf(node) !== "void") {
      const { name, isFunctionPointer, signature } = unwrap(node.childForFieldName("declarator"), marker);
      marker.mark(
        { parameter: node, name, type: isFunctionPointer || signature ? undefined : type },
        { optional: node.type.startsWith("optional") },
      );
    }
  }
}

function markFunction(declaration: Node, range: Range, declarator: Declarator, marker: Marker): void {
  const { name, qualifiers, signature } = declarator, written = name ? marker.textOf(name) : "";
  const parameters = signature!.childForFieldName("parameters"),
    returned = declaration.childForFieldName("type");
  if (
    !returned && !qualifiers.length && isUpperCaseName(written) && !/field/.test(declaration.parent!.type)
  ) {
    // A macro with a body. That of a test is a method of its fixture.
    const fixture = FIXTURE_TEST.test(written) && codeIn(parameters)[0]?.childForFieldName("type");
    if (fixture) marker.make("extension", range, { receiver: fixture });
    if (declaration.type === "function_definition") marker.make("function", range);
    return;
  }
  if (qualifiers.length > 0) marker.make("extension", range, { receiver: pathThrough(qualifiers, marker) });
  const trailing = childOfType(signature, "trailing_return_type")?.lastNamedChild;
  const type = trailing ?? (returned?.type === "placeholder_type_specifier" ? undefined : returned);
  const isConstructor = !returned && /^\w+$/.test(written);
  const isPure = marker.textOf(declaration).endsWith("= 0;");
  marker.make("function", range, { name, type }, {
    name: isConstructor ? "constructor" : written.replace(/^operator\s+(?=\W)/, "operator"),
    prototype: declaration.type !== "function_definition" && !isPure,
  });
  markParameters(parameters, marker);
}

export function expandDeclaration(node: Node, marker: Marker): void {
  const type = node.childForFieldName("type"), { type: place } = node.parent!;
  const isLocal = /_statement$|^condition_clause$/.test(place);
  const isExtern = /^extern\b/.test(childOfType(node, "storage_class_specifier")?.text ?? "");
  for (const [i, outermost] of node.childrenForFieldName("declarator").entries()) {
    const declarator = unwrap(outermost, marker),
      { name, qualifiers, signature, isFunctionPointer } = declarator;
    if (node.type === "type_definition") {
      marker.make("alias", outermost!, { name, type: isFunctionPointer || signature ? undefined : type });
    } else if (
      signature && (node.type === "function_definition" || (!isLocal && place !== "friend_declaration"))
    ) {
      markFunction(node, i === 0 ? wholeOf(node) : outermost!, declarator, marker);
    } else if (signature && isLocal && type && !isExtern && looksLikeArguments(signature)) {
      // `Cart cart(a, b);` reads as a prototype.
      const given = codeIn(signature.childForFieldName("parameters")).map((each) => each.firstNamedChild!);
      marker.make("call", outermost!, { callee: type, arguments: marker.group(signature, given) }, {
        new: true,
      });
      marker.mark({ variable: outermost, name, type });
    } else if (name && !signature && !(isLocal && isExtern)) {
      if (qualifiers.length > 0) {
        marker.make("extension", wholeOf(node), { receiver: pathThrough(qualifiers, marker) });
      }
      const value = declarator.value ?? node.childForFieldName("value");
      marker.mark(
        { variable: outermost, name, type: isFunctionPointer ? undefined : type, value },
        { prototype: isExtern && !value },
      );
      if (type && value) markInitializer(type, value, marker);
    }
  }
}

function looksLikeArguments(signature: Node): boolean {
  const given = codeIn(signature.childForFieldName("parameters"));
  return given.length > 0 &&
    given.every((each) => each.firstNamedChild && each.firstNamedChild.type !== "primitive_type");
}

function markInitializer(type: Node, value: Node, marker: Marker): void {
  if (value.type === "argument_list" && type.type !== "primitive_type") {
    marker.make("call", value, { callee: type, arguments: value }, { new: true });
  }
  for (const pair of value.type === "initializer_list" ? codeIn(value) : []) {
    const designator = pair.childForFieldName("designator");
    if (designator?.type !== "field_designator") continue;
    marker.mark({ member: designator, of: marker.make("instance", type, { type }) });
  }
}

export function expandLoop(loop: Node, marker: Marker): void {
  const declarator = loop.childForFieldName("declarator"), { name } = unwrap(declarator, marker);
  marker.mark(
    {
      variable: declarator,
      name,
      type: loop.childForFieldName("type"),
      value: loop.childForFieldName("right"),
    },
    { via: "element" },
  );
}

/** A struct, a union, a class or an enum, with its body. In C each is global, wherever it is written. */
export function expandType(node: Node, marker: Marker, isGlobal = false): void {
  const written = node.childForFieldName("name"), holder = node.parent!;
  const isPlainEnum = node.type === "enum_specifier" && !childOfType(node, "class", "struct");
  // The members of one that has no name, and names nothing, are those of the scope around it.
  if (!written && (isPlainEnum || !holder.childForFieldName("declarator"))) return;
  const { name, qualifiers } = unwrap(written, marker), range = wholeOf(node);
  const supertype = codeIn(childOfType(node, "base_class_clause")).filter(({ type }) =>
    /type|identifier/.test(type)
  );
  if (written?.type === "template_type") {
    // A specialization has its template's name, and members of its own.
    marker.make("extension", range, { receiver: name, supertype });
    return;
  }
  if (qualifiers.length > 0) marker.make("extension", range, { receiver: pathThrough(qualifiers, marker) });
  const properties = { unscoped: isPlainEnum, global: isGlobal };
  if (holder.type === "template_declaration") {
    marker.make("class", range, { name, supertype, head: written }, properties);
  } else marker.mark({ class: node, name, supertype, head: written }, properties);
}
