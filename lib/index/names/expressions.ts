import type { Node } from "web-tree-sitter";
import { lineFinder } from "../../base/text.ts";
import type { Markup } from "../../languages/language.ts";
import type { NameRules } from "../../languages/name_rules.ts";
import { namedChildrenOf, unquote } from "../../languages/syntax.ts";
import {
  type Call,
  type Context,
  type Expression,
  isScope,
  isUse,
  type Scope,
  type Use,
  type WrittenText,
} from "../../model/syntax.ts";
import { impliedTextOf } from "./expansion.ts";
import type { Captured, ExpressionKind, Matches } from "./matches.ts";

export const UNKNOWN: Expression = { kind: "unknown" };
const STRING: Expression = { kind: "builtin", name: "String", items: [] };
const NUMBER: Expression = { kind: "builtin", name: "int", items: [] };

const WORD = /^[#@]?[\p{L}_$][\p{L}\p{N}_$]*$/u;
const LONGEST_WORD = 200;
const QUOTE = /^[@$a-zA-Z]{0,2}#*["'`]/;
/** What a string or a symbol begins with, and the quote that ends it. */
const OPENING = /^(?:[@$a-zA-Z]{0,2}#*("""|'''|["'`])|:)/;
const ASSIGNMENT = /\]?\s*(?:\|\||\?\?|[+.])?=(?![=~>])/y;
/** Deeper expressions are data, and would overflow the stack. */
const DEEPEST = 300;

/** Builds the expression of any node, once, and keeps every use of a name that it meets. */
export class ExpressionReader {
  readonly uses: Use[] = [];
  readonly calls: Call[] = [];
  readonly texts: WrittenText[] = [];
  /** The offsets of the words that have been accounted for. */
  readonly taken = new Set<number>();
  readonly #built = new Map<number, Expression>();
  #depth = 0;

  constructor(
    readonly text: string,
    private readonly rules: Partial<NameRules>,
    private readonly captured: Matches["expressions"],
    private readonly scopes: ReadonlyMap<number, Scope>,
    readonly scopeAt: (offset: number) => Scope,
  ) {}

  textOf(node: Node): string {
    return impliedTextOf(node) ?? this.text.slice(node.startIndex, node.endIndex);
  }

  wordOf(node: Node): string | undefined {
    const word = node.endIndex - node.startIndex > LONGEST_WORD ? "" : this.textOf(node);
    // Ruby's `empty?` is one token; elsewhere the mark is an operator.
    return WORD.test(node.childCount === 0 ? word.replace(/[?!]$/, "") : word) ? word : undefined;
  }

  read(node: Node | undefined): Expression {
    if (!node || this.#depth > DEEPEST) return UNKNOWN;
    let expression = this.#built.get(node.id);
    if (!expression) {
      const captured = this.captured.get(node.id);
      this.#depth++;
      expression = captured ? this.#build(captured) : this.scopes.get(node.id) ?? this.#leaf(node);
      this.#depth--;
      this.#built.set(node.id, expression);
    }
    return expression;
  }

  readType(node: Node | undefined): Expression {
    return asType(this.read(node));
  }

  /** The member that `nameNode` names, which may be a quoted key or a symbol. */
  member(object: Expression, nameNode: Node): Use {
    const name = unquote(this.textOf(nameNode)).replace(/^:/, "");
    const isAssigned = this.#isAssigned(nameNode);
    return this.#use({ kind: "member", object, name, ...this.#placeOf(nameNode), isAssigned }, nameNode);
  }

  /** A word of code that the grammar leaves unparsed. Only the marks beside it say what it is. */
  readToken(node: Node): void {
    const { startIndex: at, endIndex: end } = node, last = this.uses.at(-1);
    if (this.taken.has(at)) return;
    const before = this.text.slice(Math.max(0, at - 2), at), after = this.text.slice(end, end + 3);
    const isInPath = before === "::" && last && last.at + last.name.length === at - 2;
    const use = isInPath || /::|[^.]\.$/.test(before)
      ? this.member(isInPath ? last : UNKNOWN, node)
      : this.#use({ kind: "name", name: this.textOf(node), ...this.#placeOf(node) });
    use.isType = /^::\w/.test(after);
    use.isCall = /^(\(|::<)/.test(after) && !this.text.startsWith("fn ", at - 3);
  }

  /** The names in a component's template, which sees the top level of its script. */
  readChains(chains: ReturnType<Markup["chains"]>): void {
    const lineOf = lineFinder(this.text);
    for (const [first, ...members] of chains) {
      const place = { line: lineOf(first.at), scope: this.scopeAt(first.at), isInTemplate: true };
      members.reduce<Use>(
        (object, member) => this.#use({ kind: "member", object, ...member, ...place }),
        this.#use({ kind: "name", ...first, ...place }),
      );
    }
  }

  childrenOf(node: Node | undefined): Node[] {
    return namedChildrenOf(node).filter((child) => !child.isExtra);
  }

  #placeOf({ startIndex: at, startPosition }: Node) {
    return { at, line: startPosition.row + 1, scope: this.scopeAt(at) };
  }

  #isAssigned({ endIndex }: Node): boolean {
    ASSIGNMENT.lastIndex = endIndex;
    return ASSIGNMENT.test(this.text);
  }

  #use(use: Use, node?: Node): Use {
    if (node && impliedTextOf(node) !== undefined) return use;
    this.uses.push(use);
    this.taken.add(use.at);
    return use;
  }

  #leaf(node: Node): Expression {
    const name = this.wordOf(node);
    if (name !== undefined) {
      return this.#use(
        { kind: "name", name, ...this.#placeOf(node), isAssigned: this.#isAssigned(node) },
        node,
      );
    }
    const opening = this.text.slice(node.startIndex, node.startIndex + 6);
    if (node.type.includes("string") && QUOTE.test(opening)) return STRING;
    return /^-?\d[\w.]*$/.test(this.textOf(node)) ? NUMBER : UNKNOWN;
  }

  #build(captured: Captured<ExpressionKind>): Expression {
    const { kind, node } = captured, scope = this.scopeAt(node.startIndex);
    const part = (role: string) => this.read(captured.part(role));
    const value = () => this.read(captured.part("value") ?? this.childrenOf(node).at(-1));
    const operands = () => {
      const given = captured.parts("item");
      return (given.length > 0 ? given : this.childrenOf(node)).map((each) => this.read(each));
    };
    switch (kind) {
      case "member": {
        const [name = ""] = this.rules.self ?? [];
        const of: Expression = captured.has("own")
          ? { kind: "instance", of: { kind: "name", name, ...this.#placeOf(node) }, scope }
          : captured.has("expected")
          ? { kind: "expected", scope }
          : part("of");
        const object: Expression = captured.has("pointer") ? { kind: "pointee", of, scope } : of;
        const member = this.member(captured.has("path") ? asType(object) : object, captured.part("name")!);
        return this.#withTypeArguments(asMarked(member, captured), captured);
      }
      case "absolute": {
        const word = captured.part("name") ?? node, place = this.#placeOf(word);
        const name = captured.property("name") ?? this.textOf(word), path = captured.property("path");
        const spelled = this.textOf(word), use: Use = { kind: "name", name, path, ...place };
        return asMarked(name === spelled ? this.#use(use, word) : use, captured);
      }
      case "call":
        return this.#call(captured, scope);
      case "generic":
        return this.#withTypeArguments(value(), captured);
      case "index":
        return {
          kind,
          of: part("of"),
          items: captured.parts("item").map((each) => this.read(each)),
          mayBe: (["applied", "offset"] as const).find((each) => captured.has(each)),
          scope,
        };
      case "tuple":
      case "either":
      case "both": {
        const items = operands();
        return items.length === 1 && captured.has("single") ? items[0] : { kind, items };
      }
      case "builtin":
        return captured.has("quoted") ? this.#quotedType(node) : {
          kind,
          name: captured.property("type") ?? "List",
          items: captured.parts("item").map((each) => this.read(each)),
        };
      case "same": {
        const same = value(), type = captured.part("type");
        if (type) giveContext(same, { castTo: this.readType(type) });
        if (captured.part("target")) giveContext(same, { assignedTo: part("target") });
        return same;
      }
      case "module":
        return { kind, specifier: unquote(this.textOf(captured.part("specifier")!)), scope };
      case "instance": {
        const of = this.readType(captured.part("type"));
        giveContext(part("value"), { castTo: of });
        return { kind, of, scope };
      }
      case "text":
        return this.#text(captured);
      case "sum":
        return { kind: "text", parts: operands() };
      case "list":
        return { kind, items: operands() };
      case "pair": {
        const key = captured.part("key"), word = key && this.wordOf(key);
        return { kind, key: word ? { kind: "text", parts: [word] } : part("key"), value: part("value") };
      }
      case "record":
        return UNKNOWN;
      default:
        return { kind, of: value(), scope };
    }
  }

  /** Escapes stay as they are written. */
  #text(captured: Captured): Expression {
    const { node } = captured, written = this.textOf(node);
    const [opening = "", quote = ""] = OPENING.exec(written) ?? [];
    const parts: (string | Expression)[] = [];
    let at = node.startIndex + opening.length;
    for (const hole of captured.parts("hole").sort((a, b) => a.startIndex - b.startIndex)) {
      const { startIndex, endIndex } = hole.parent!.id === node.id ? hole : hole.parent!;
      // Some grammars leave the marks around a hole outside it.
      const before = this.text.slice(at, startIndex),
        mark = hole.parent!.id === node.id ? /\$?\{$|\$$/.exec(before)?.[0] ?? "" : "";
      parts.push(before.slice(0, before.length - mark.length), this.read(hole));
      at = endIndex + +mark.endsWith("{");
    }
    const rest = this.text.slice(at, node.endIndex);
    parts.push(quote ? rest.slice(0, rest.lastIndexOf(quote)) : rest);
    const place = { ...this.#placeOf(node), isAssigned: this.#isAssigned(node) }, of = captured.part("of");
    const given = of && this.read(of);
    this.texts.push({ kind: "text", parts, ...place, givenTo: isUse(given) ? given : undefined });
    return this.texts.at(-1)!;
  }

  #call(captured: Captured, scope: Scope): Call {
    const [object, name] = [captured.part("of"), captured.part("name")];
    const written = object && name
      ? this.member(this.read(object), name)
      : this.read(captured.part("callee"));
    const isNew = captured.has("new");
    const isAnnotation = captured.has("annotation");
    const callee = this.#withTypeArguments(
      (isNew || isAnnotation) && this.rules.isStatic ? asType(written) : written,
      captured,
    );
    const trailing = captured.parts("trailing").map((each) => this.read(each));
    for (const each of trailing) if (isScope(each)) each.isTrailing = true;
    const given = this.childrenOf(captured.part("arguments")).map((each) => this.read(each)).concat(trailing);
    const gives = captured.part("gives") && this.readType(captured.part("gives"));
    const { startIndex: start, endIndex: end } = captured.node;
    const call: Call = {
      kind: "call",
      callee,
      arguments: given,
      isNew,
      isAnnotation,
      mayMake: captured.has("makes"),
      gives,
      scope,
      start,
      end,
    };
    this.calls.push(call);
    let called = callee;
    while (called.kind === "generic") called = called.of;
    if (isUse(called)) Object.assign(called, { isCall: true, arguments: given });
    given.forEach((argument, index) => giveContext(argument, { call, index }));
    return call;
  }

  #withTypeArguments(of: Expression, captured: Captured): Expression {
    const list = captured.part("type_arguments");
    if (!list) return of;
    const items = this.childrenOf(list).filter(({ type }) => type !== "lifetime").map((each) =>
      this.readType(each)
    );
    if (isUse(of)) of.typeArgumentCount = items.length;
    return { kind: "generic", of, items, scope: this.scopeAt(list.startIndex) };
  }

  /** `"a.B"`, and the same made optional. */
  #quotedType(node: Node): Expression {
    const path = /^["']([\w.]+)(?:\[.*\])?(?: \| None)?["']$/.exec(this.textOf(node))?.[1].split(".");
    if (!path) return UNKNOWN;
    const place = { ...this.#placeOf(node), isType: true };
    return path.slice(1).reduce<Use>(
      (object, name) => this.#use({ kind: "member", object, name, ...place }),
      this.#use({ kind: "name", name: path[0], ...place }),
    );
  }
}

/** Tells the functions and object literals that make up a value where they are written. */
export function giveContext(value: Expression | undefined, context: Context): void {
  if (isScope(value)) value.context ??= context;
  else if (value?.kind === "call" && value.callee.kind === "member") giveContext(value.callee, context);
  else if (value?.kind === "member" && value.object.kind === "expected") value.object.context ??= context;
  else if (value?.kind === "pair" && "call" in context) giveContext(value.value, context);
  else if (value?.kind === "either") value.items.forEach((each) => giveContext(each, context));
  else if (value?.kind === "list") value.items.forEach((each) => giveContext(each, { itemOf: context }));
}

function asMarked(use: Use, captured: Captured): Use {
  use.isOnlyNamed = captured.has("named");
  use.isCall ||= use.isOnlyNamed || captured.has("call");
  use.isType ||= captured.has("type");
  return use;
}

function asType(expression: Expression): Expression {
  if (isUse(expression)) expression.isType = true;
  if (expression.kind === "member") asType(expression.object);
  if ("of" in expression) asType(expression.of);
  if ("items" in expression) expression.items.forEach(asType);
  return expression;
}
