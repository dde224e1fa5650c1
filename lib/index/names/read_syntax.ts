import type { Node } from "web-tree-sitter";
import { append, countLeading } from "../../base/collections.ts";
import type { Language, Markup } from "../../languages/language.ts";
import type { NameRules } from "../../languages/name_rules.ts";
import { unquote } from "../../languages/syntax.ts";
import { LIMITS } from "../../model/limits.ts";
import {
  type Declaration,
  type Expression,
  type FileSyntax,
  hasMembers,
  isScope,
  isUse,
  type Key,
  outward,
  type Scope,
  SCOPE_FLAGS,
  SCOPE_KINDS,
  type Use,
} from "../../model/syntax.ts";
import { withMatches } from "../syntax/grammars.ts";
import { flattenDeepNesting } from "../syntax/nesting.ts";
import { expand } from "./expansion.ts";
import { ExpressionReader, giveContext, UNKNOWN } from "./expressions.ts";
import { type Captured, type DeclarationKind, type Matches, sortMatches } from "./matches.ts";

/** Parses a file for its scopes, declarations and expressions. Without rules for names, it has only words and strings. */
export function readSyntax(language: Language, text: string): Promise<FileSyntax> {
  const dialect = language.dialectOf?.(text) ?? language;
  const rules: Rules = dialect.names ?? { queries: [`names/${dialect.id}.scm`], self: [] };
  const flat = flattenDeepNesting(text) ?? text, prepared = dialect.prepare?.(flat) ?? flat;
  const source = rules.prepare?.(prepared) ?? prepared;
  return withMatches(
    { ...dialect, queries: rules.queries },
    source,
    LIMITS.parseMs,
    (matches) =>
      new SyntaxBuilder(source, rules, sortMatches(expand(matches, source, rules.expanders))).build(
        dialect.isComponent ? dialect.markupOf?.(text) : undefined,
      ),
  );
}

type Rules = Partial<NameRules> & Pick<NameRules, "queries" | "self">;
/** A key lies at most this many nodes below its call or literal. */
const KEY_REACH = 4;

type Draft = Omit<Declaration, "name" | "line">;

class SyntaxBuilder {
  readonly #exports = new Map<string, Declaration[]>();
  readonly #declarations: Declaration[] = [];
  readonly #types: Scope[] = [];
  readonly #labels: { name: string; line: number }[] = [];
  /** In order of position, the outer first. */
  readonly #scopes: Scope[] = [];
  readonly #scopeOfNode = new Map<number, Scope>();
  readonly #reader: ExpressionReader;
  readonly #file: FileSyntax;

  constructor(
    text: string,
    private readonly rules: Rules,
    private readonly matches: Matches,
  ) {
    this.#reader = new ExpressionReader(
      text,
      rules,
      matches.expressions,
      this.#scopeOfNode,
      (at) => this.#scopeAt(at),
    );
    const file = {
      exports: this.#exports,
      uses: this.#reader.uses,
      declarations: this.#declarations,
      types: this.#types,
    } as Omit<FileSyntax, "path" | "root" | "imports" | "calls" | "texts" | "byName"> as FileSyntax;
    this.#scopes.push({ kind: "namespace", file, start: 0, end: Infinity, line: 1, endLine: Infinity });
    this.#file = Object.assign(file, { root: this.#scopes[0] });
  }

  build(markup?: Markup): FileSyntax {
    const { scopes, declarations, expressions, marks } = this.matches, reader = this.#reader;
    const nested = scopes.map((captured) => ({
      captured,
      start: captured.node.startIndex,
      end: captured.part("until")?.startIndex ?? captured.node.endIndex,
    }))
      .sort((a, b) =>
        a.start - b.start || b.end - a.end ||
        // A body that holds one function has the same range as it.
        b.captured.node.descendantCount - a.captured.node.descendantCount ||
        SCOPE_KINDS.indexOf(a.captured.kind) - SCOPE_KINDS.indexOf(b.captured.kind)
      );
    for (const { captured: { kind, node }, start, end } of nested) {
      const line = node.startPosition.row + 1, endLine = node.endPosition.row + 1;
      const scope = { kind, file: this.#file, parent: this.#scopeAt(start), start, end, line, endLine };
      this.#scopes.push(scope);
      this.#scopeOfNode.set(node.id, scope);
    }
    nested.forEach(({ captured }, i) => this.#describe(this.#scopes[i + 1], captured));

    const placeOf = (captured: Captured) => (captured.part("name") ?? captured.node).startIndex;
    const isLate = ({ kind }: Captured) => +(kind === "assignment" || kind === "bound");
    for (const captured of declarations.sort((a, b) => isLate(a) - isLate(b) || placeOf(a) - placeOf(b))) {
      this.#declare(captured);
    }
    for (const node of marks.get("result") ?? []) {
      // A returned function starts where its own scope does.
      const scope = outward(this.#scopeAt(node.startIndex - 1)).find(({ kind }) => kind === "function");
      if (scope) this.#addResult(scope, node);
    }
    for (const { kind, node } of expressions.values()) {
      if (kind === "call" || kind === "member" || kind === "absolute" || kind === "text") reader.read(node);
    }

    for (const node of marks.get("label") ?? []) this.#addLabel(node);
    const elided = new Set(marks.get("nested")?.map(({ id }) => id));
    const keys = (["keyword", "attribute"] as const).flatMap((mark) =>
      marks.get(mark)?.map((node) => this.#readKey(node, mark === "attribute", elided)) ?? []
    );
    const imports = (marks.get("import") ?? []).map(({ startIndex, endIndex }) => [startIndex, endIndex]);
    const isImported = (at: number) => imports.some(([start, end]) => start <= at && at < end);
    for (const node of marks.get("token") ?? []) reader.readToken(node);
    for (const node of marks.get("word") ?? []) {
      if (reader.taken.has(node.startIndex) || isImported(node.startIndex)) continue;
      if (node.type.includes("type")) reader.readType(node);
      else reader.read(node);
    }
    for (const node of marks.get("invoked") ?? []) {
      const invoked = reader.read(node);
      if (isUse(invoked)) invoked.isInvoked = true;
    }
    if (markup) this.#readComponent(markup);
    const uses = reader.uses.filter(({ at }) => !isImported(at)).sort((a, b) => a.at - b.at);
    const callable = new Set(marks.get("callable")?.map(({ startIndex }) => startIndex));
    for (const use of uses) {
      const mayBeCall = use.kind === "name" && !use.isCall && callable.has(use.at);
      if (mayBeCall && !holderOf(use.name, use.at, use.scope)) use.isCall = use.isBareCall = true;
    }
    const lines = (marks.get("import") ?? []).map((node) => ({
      start: node.startPosition.row + 1,
      end: node.endPosition.row + 1,
    }));
    const calls = reader.calls.sort((a, b) => a.start - b.start || b.end - a.end);
    const texts = reader.texts.sort((a, b) => a.at - b.at);
    for (const text of texts) {
      const use = uses[countLeading(uses.length, (i) => uses[i].at < text.at) - 1];
      const between = use && reader.text.slice(use.at + use.name.length, text.at);
      if (use && (use.kind === "member" ? /^([! ]?[(\[]| *=)?\s*$/ : /^([! ]?[(\[]\s*| *)$/).test(between)) {
        text.givenTo ??= use;
      }
    }
    const byName = new Map<
      string,
      { uses?: Use[]; declarations?: Declaration[]; keys?: Key[]; labels?: number[] }
    >();
    const named = (name: string) => byName.get(name) ?? byName.set(name, {}).get(name)!;
    for (const use of uses) (named(use.name).uses ??= []).push(use);
    for (const each of this.#declarations) (named(each.name).declarations ??= []).push(each);
    for (const key of keys) (named(key.name).keys ??= []).push(key);
    for (const { name, line } of this.#labels) (named(name).labels ??= []).push(line);
    return Object.assign(this.#file, { uses, calls, texts, imports: lines, byName });
  }

  /** A component is its own default export, whether or not its script says so. */
  #readComponent(markup: Markup): void {
    const { root } = this.#file;
    this.#reader.readChains(markup.chains());
    if (this.#exports.has("default")) return;
    this.#exports.set("default", [{
      role: "variable",
      name: "default",
      line: 1,
      from: 0,
      block: root,
      owner: root,
    }]);
  }

  #scopeAt(offset: number): Scope {
    const scopes = this.#scopes;
    let scope = scopes[Math.max(0, countLeading(scopes.length, (i) => scopes[i].start <= offset) - 1)];
    while (scope.end <= offset) scope = scope.parent!;
    return scope;
  }

  #describe(scope: Scope, captured: Captured): void {
    if (scope.kind === "block") return;
    const reader = this.#reader, has = (flag: string) => captured.has(flag) || undefined;
    const typeOf = (role: string) => captured.part(role) && reader.readType(captured.part(role));
    const supertypes = new Map(captured.parts("supertype").map((node) => [node.startIndex, node]));
    scope.supertypes = [...supertypes].sort(([a], [b]) => a - b).map(([, node]) =>
      this.rules.isStatic ? reader.readType(node) : reader.read(node)
    );
    const head = [...supertypes.values(), ...captured.parts("receiver"), ...captured.parts("head")];
    if (head.length > 0) scope.headEnd = Math.max(...head.map((node) => node.endIndex));
    scope.receiver = this.rules.isStatic
      ? typeOf("receiver")
      : captured.part("receiver") && reader.read(captured.part("receiver"));
    scope.type = typeOf("type");
    if (captured.part("type_mixin")) {
      scope.typeMixins = captured.parts("type_mixin").map((node) => reader.read(node));
    }
    scope.path = captured.property("path");
    for (const [key, flag] of Object.entries(SCOPE_FLAGS)) if (captured.has(key)) scope[flag] = true;
    if (hasMembers(scope)) this.#types.push(scope);
    const body = captured.part("value");
    if (body) this.#addResult(scope, body);

    const nameNode = captured.part("name"), name = captured.property("name");
    if (!nameNode && name === undefined) return;
    const block = has("inner") ? scope : scope.parent!;
    const role = scope.kind === "function" && !has("type") ? "function" : "type";
    const draft = {
      role,
      from: 0,
      block,
      owner: has("global")
        ? this.#file.root
        : (has("member") && outward(block).find(hasMembers)) || (has("hoisted") ? hoisted(block) : block),
      value: scope,
      isPrototype: has("prototype"),
    } as const;
    scope.declaration = this.#add(nameNode ?? captured.node, draft, name);
  }

  #addResult(scope: Scope, node: Node): void {
    const result = this.#reader.read(node);
    if (isScope(result) && result.kind === "block") return;
    (scope.results ??= []).push(result);
    giveContext(result, { returnedBy: scope });
  }

  #declare(captured: Captured<DeclarationKind>): void {
    const reader = this.#reader, { kind, node } = captured;
    if (kind === "using") return this.#open(captured);
    if (kind === "narrowing") return this.#narrow(captured);
    if (kind === "compared") {
      return giveContext(reader.read(captured.part("value")), {
        assignedTo: reader.read(captured.part("target")),
      });
    }
    const [pattern, typeNode, valueNode] = ["name", "type", "value"].map((role) => captured.part(role));
    const place = captured.part("within") ?? pattern ?? node;
    const block = this.#scopeAt(place.startIndex);
    const isInferred = typeNode && /^(var|auto)$/.test(reader.textOf(typeNode));
    let type = typeNode && !isInferred ? reader.readType(typeNode) : undefined;
    let value = valueNode && reader.read(valueNode);
    const via = captured.property("via") as "element" | "entry" | "entered" | undefined;
    if (value && via) value = { kind: via, of: value, scope: block };

    if (kind === "export") {
      const draft = { role: "variable", from: 0, block, owner: this.#file.root, value } as const;
      return void this.#add(pattern ?? node, draft, captured.property("name"), this.#exports);
    }
    if (kind === "assignment" || kind === "bound") {
      const name = reader.textOf(pattern!);
      const [first] = outward(block).map(({ names }) => names?.get(name)).find(Boolean) ?? [];
      if (kind === "bound" && first?.role === "type parameter") {
        first.type = { kind: "both", items: [...first.type ? [first.type] : [], type ?? UNKNOWN] };
      } else if (kind === "assignment" && first && !first.type) {
        const assigned = { ...first, role: "variable", from: node.endIndex, block, value } as const;
        append(first.owner.names!, name, assigned);
      }
      return;
    }

    let owner = !captured.has("hoisted") ? block : hoisted(block);
    // An assignment in a closure may be to a variable of the function around it.
    if (captured.has("shared")) {
      owner = holderOf(reader.textOf(pattern!), node.startIndex, block) ?? owner;
    }
    if (kind === "field") owner = outward(block).find((each) => holdsFields(each)) ?? owner;
    if (kind === "parameter") {
      const name = pattern ? reader.textOf(pattern) : "";
      const isReceiver = this.rules.self.includes(name) || this.rules.selfType?.includes(name);
      const isRest = captured.has("rest");
      const index = (owner.parameters ??= []).length;
      if (isRest && type && captured.property("rest") === "each") {
        type = { kind: "builtin", name: "List", items: [type] };
      }
      if (!isReceiver) {
        owner.parameters.push({
          name: captured.property("keyword") ?? name,
          label: captured.property("label"),
          inheritsDefault: captured.has("inherits"),
          type,
          isRest,
          isOptional: !!value || captured.has("optional"),
        });
      }
      const passed: Expression = { kind: "argument", scope: owner, index, name };
      value = isRest
        ? { kind: "builtin", name: "List", items: [UNKNOWN] }
        : value
        ? { kind: "either", items: [passed, value] }
        : passed;
    }
    if (!pattern) return;
    const role = kind === "parameter" ? kind : kind === "type_parameter" ? "type parameter" : "variable";
    const from = role === "variable"
      ? Math.max(place === pattern ? pattern.endIndex : place.startIndex, valueNode?.endIndex ?? 0)
      // In `f(a=a)`, the default is the outer name.
      : role === "parameter" && valueNode && reader.textOf(pattern) === reader.textOf(valueNode)
      ? valueNode.endIndex
      : 0;
    const flags = {
      isPrototype: captured.has("prototype"),
      isValue: captured.has("value"),
      isLoose: captured.has("loose"),
    };
    this.#bind(pattern, { role, from, block, owner, type, value, ...flags }, kind === "field");
  }

  #open(captured: Captured): void {
    const { node } = captured, opened = this.#reader.read(captured.part("value")), from = node.endIndex;
    const isOne = captured.has("one") && opened.kind === "member";
    if (!isOne && isUse(opened)) this.#reader.readType(captured.part("value"));
    (this.#scopeAt(node.startIndex).opened ??= []).push(
      isOne ? { of: opened.object, name: opened.name, from } : { of: opened, from },
    );
  }

  /** Without `@within`, it holds for the rest of its scope. */
  #narrow(captured: Captured): void {
    const within = captured.part("within"), start = within?.startIndex ?? captured.node.endIndex;
    const scope = this.#scopeAt(captured.node.startIndex), reader = this.#reader;
    (scope.narrowings ??= []).push({
      name: reader.textOf(captured.part("name")!),
      type: reader.readType(captured.part("type")),
      start,
      end: within?.endIndex ?? scope.end,
    });
  }

  /** Declares each name of a pattern, with its part of the value. */
  #bind(pattern: Node, draft: Draft, isField: boolean): void {
    const reader = this.#reader, captured = this.matches.expressions.get(pattern.id), scope = draft.block;
    const whole: Expression = draft.type
      ? { kind: "instance", of: draft.type, scope }
      : draft.value ?? UNKNOWN;
    const bindPart = (part: Node | undefined, value: Expression) =>
      part && this.#bind(part, { ...draft, type: undefined, value }, isField);
    const typeNode = captured?.part("type");
    const typed: Expression = typeNode ? { kind: "instance", of: reader.readType(typeNode), scope } : whole;
    const parts = () => reader.childrenOf(pattern).filter(({ id }) => id !== typeNode?.id);
    switch (captured?.kind) {
      case "same":
        return this.#bind(captured.part("value") ?? parts().at(-1) ?? pattern.child(0)!, draft, isField);
      case "either":
        return parts().forEach((part) => this.#bind(part, draft, isField));
      case "rest":
        return void bindPart(parts().at(-1), whole);
      case "element":
        return void bindPart(parts().at(-1), { kind: "element", of: whole, scope });
      case "list":
      case "tuple": {
        const items = parts();
        if (items.length === 1 && captured.has("single") && whole.kind !== "entry") {
          return this.#bind(items[0], draft, isField);
        }
        return items.forEach((part, index) =>
          bindPart(part, { kind: "item", of: typed, whole, index, isPadded: captured.has("padded"), scope })
        );
      }
      case "record":
        return parts().forEach((part) => {
          const pair = this.matches.expressions.get(part.id);
          if (pair?.kind !== "pair") return bindPart(part, typed);
          const key = pair.part("key") ?? part;
          bindPart(pair.part("value") ?? key, reader.member(typed, key));
        });
      case "member":
      case "index":
        if (!(isField && captured.has("own"))) return;
    }
    if (reader.wordOf(pattern) === undefined && !hasMembers(draft.owner)) return;
    const declaration = this.#add(
      pattern,
      draft,
      undefined,
      isField ? draft.owner.members ??= new Map() : undefined,
    );
    if (draft.role === "type parameter") (draft.owner.typeParameters ??= []).push(declaration);
    giveContext(draft.value, { declaration });
  }

  #add(node: Node, draft: Draft, givenName?: string, table?: Map<string, Declaration[]>): Declaration {
    // A symbol such as `:total` declares `total`.
    const name = givenName ?? unquote(this.#reader.textOf(node)).replace(/^:/, "");
    const declaration = { ...draft, name, line: node.startPosition.row + 1 }, { owner } = draft;
    const isMember = hasMembers(owner) && draft.role !== "type parameter";
    append(table ?? (isMember ? owner.members ??= new Map() : owner.names ??= new Map()), name, declaration);
    const around = isMember && owner.parent!;
    if (around && owner.isLexical) append(around.extensions ??= new Map(), name, declaration);
    if (around && owner.isUnscoped) {
      append(
        hasMembers(around) ? around.members ??= new Map() : around.names ??= new Map(),
        name,
        declaration,
      );
    }
    this.#reader.taken.add(node.startIndex);
    this.#declarations.push(declaration);
    return declaration;
  }

  /** `elided` has the literals whose type is that of an item of the literal around them. */
  #readKey(node: Node, isAttribute: boolean, elided: ReadonlySet<number>): Key {
    const reader = this.#reader, at = node.startIndex, scope = this.#scopeAt(at), pair = node.parent!;
    const holderOf = (inner: Node | null, reach: number): Expression => {
      const kind = inner && this.matches.expressions.get(inner.id)?.kind;
      if (!inner || reach === 0 || kind === "list" || kind === "builtin") return UNKNOWN;
      if (kind === "call" || kind === "instance") return reader.read(inner);
      return elided.has(inner.id)
        ? { kind: "index", of: holderOf(inner.parent, KEY_REACH), items: [], scope }
        : holderOf(inner.parent, reach - 1);
    };
    const of = holderOf(pair, KEY_REACH);
    const key = { name: reader.textOf(node), at, line: node.startPosition.row + 1, scope, of, isAttribute };
    reader.taken.add(at);
    if (isAttribute && pair.namedChildCount > 1) giveContext(reader.read(pair.lastNamedChild!), { key });
    return key;
  }

  #addLabel(node: Node): void {
    this.#reader.taken.add(node.startIndex);
    this.#labels.push({ name: this.#reader.textOf(node), line: node.startPosition.row + 1 });
  }
}

/** The scope in which the name has been assigned above, within the same definition. */
function holderOf(name: string, at: number, innermost: Scope): Scope | undefined {
  for (const scope of outward(innermost)) {
    if (scope.names?.get(name)?.some(({ role, from }) => role !== "function" && from <= at)) return scope;
    if (scope.declaration) break;
  }
}

function hoisted(block: Scope): Scope {
  return outward(block).find(({ kind }) => kind !== "block")!;
}

/** A function that is no method may be a constructor. */
function holdsFields(scope: Scope): boolean {
  return scope.kind === "class" || scope.kind === "extension" ||
    (!!scope.bindsSelf && !hasMembers(scope.parent!));
}
