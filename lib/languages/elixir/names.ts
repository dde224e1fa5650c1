/** Everything in Elixir is a call, and an alias holds for the rest of its block. So one walk reads the file in order. */

import type { Node } from "web-tree-sitter";
import { childOfType, codeIn, type Marker, type Range, startOf } from "../marker.ts";
import { defineLibrary, type NameRules } from "../name_rules.ts";

export const elixirNames: NameRules = {
  queries: ["names/elixir.scm"],
  isStatic: true,
  hasImplicitSelf: true,
  keepsMethodsApart: true,
  hasOverloads: true,
  self: [],
  modules: { bindingsOf: () => [], sharesTypes: () => true },
  library: defineLibrary({
    prelude:
      `Access Agent Application Atom Base Code Date DateTime Enum Exception File Float GenServer IO Integer Kernel
      Keyword List Logger Macro Map MapSet Mix Module NaiveDateTime Path Process Range Regex Registry Stream String
      Supervisor System Task Time Tuple URI`,
  }),
  expanders: {
    file: (node, marker) =>
      new Walk(marker).block(node, { module: "", aliases: new Map(), variables: new Set() }),
  },
};

interface Place {
  readonly module: string;
  /** The scope of the module, or of a `quote`. */
  readonly scope?: Node;
  readonly aliases: Map<string, string>;
  /** The bare names met so far in the definition. */
  readonly variables: Set<string>;
  readonly isType?: boolean;
}

const DEFINER = /^(?:def(?:macro|guard|n)?p?|defdelegate)$/;
const DEEPEST = 400;

class Walk {
  #depth = 0;

  constructor(private readonly marker: Marker) {}

  block(node: Node, outer: Place): void {
    const place = { ...outer, aliases: new Map(outer.aliases) };
    for (const child of codeIn(node)) this.#visit(child, place);
  }

  #visit(node: Node, place: Place, piped: Node[] = []): void {
    if (this.#depth > DEEPEST) return;
    this.#depth++;
    const { type } = node, operator = type.endsWith("_operator") && node.childForFieldName("operator")!.type;
    if (type === "call") this.#call(node, place, piped);
    else if (type === "identifier") this.#word(node, place, piped);
    else if (type === "alias" || type === "dot") this.#module(node, place);
    else if (operator === "@") this.#attribute(node.lastNamedChild!, place);
    else if (operator === "|>") {
      const left = node.childForFieldName("left")!;
      this.#visit(left, place);
      this.#visit(node.childForFieldName("right")!, place, [this.marker.word(startOf(left), "")]);
    } else if (!(operator === "&" && this.#capture(node.lastNamedChild!, place))) {
      if (type === "do_block") this.block(node, place);
      else for (const child of codeIn(node)) this.#visit(child, place);
    }
    this.#depth--;
  }

  /** A bare name is a variable, unless it is piped to, or is a whole statement that nothing above has bound. */
  #word(node: Node, { variables, isType }: Place, piped: Node[]): void {
    const name = this.marker.textOf(node);
    const isCall = piped.length > 0 ||
      (!variables.has(name) && /^(?:do_block|body|source)$/.test(node.parent!.type));
    if (isType) this.marker.mark({ absolute: node }, { type: true });
    else if (isCall) {
      this.marker.make("call", node, { callee: node, arguments: this.marker.group(node, piped) });
    } else {
      variables.add(name);
      this.marker.mark({ label: node, record: node });
    }
  }

  /** `&total/1` */
  #capture(operand: Node, place: Place): boolean {
    const [left, right] = ["left", "right"].map((field) => operand.childForFieldName(field));
    const target = left?.childForFieldName("target") ?? left;
    if (operand.childForFieldName("operator")?.type !== "/" || right?.type !== "integer") return false;
    if (!/^(?:identifier|dot)$/.test(target!.type) || childOfType(left, "arguments")) return false;
    this.#markCall(operand, target!, this.#blanks(operand, Number(this.marker.textOf(right))), place);
    return true;
  }

  #blanks(at: Range, count: number): Node[] {
    return Array.from({ length: Math.min(count, 255) }, () => this.marker.word(startOf(at), ""));
  }

  #call(node: Node, place: Place, piped: Node[]): void {
    const target = node.childForFieldName("target")!, body = childOfType(node, "do_block");
    const given = codeIn(childOfType(node, "arguments")),
      macro = target.type === "identifier" ? this.marker.textOf(target) : "";
    if (/^def(?:module|protocol|impl)$/.test(macro) && given.length > 0) {
      return this.#defineModule(node, macro, given, place);
    }
    if (DEFINER.test(macro) && given.length > 0) return this.#defineFunction(node, macro, given, place);
    if (/^(?:alias|import|require|use)$/.test(macro) && given.length > 0) {
      return this.#directive(node, macro, given, place);
    }
    if (macro === "quote" && /\bdefp? |\buse /.test(this.marker.textOf(node))) {
      // What it defines belongs to whichever module expands it.
      const scope = this.marker.make("class", node, { supertype: this.marker.word(startOf(node), "") });
      place = { ...place, scope };
    }
    if (body) this.marker.mark({ function: body });
    const all = [...piped, ...given, ...body ? [body] : []];
    const isField = target.type === "dot" && !childOfType(node, "arguments") && !body && piped.length === 0;
    this.#markCall(node, target, all, place, isField);
    for (const each of [...given, ...body ? [body] : []]) this.#visit(each, place);
  }

  #markCall(node: Node, target: Node, given: readonly Node[], place: Place, mayBeField = false): void {
    const { marker } = this, parts = { call: node, arguments: marker.group(node, given) };
    const left = target.childForFieldName("left"), name = target.childForFieldName("right");
    if (target.type === "identifier") {
      return place.isType
        ? marker.mark({ absolute: target }, { type: true })
        : marker.mark({ ...parts, callee: target });
    }
    if (target.type !== "dot") return this.#visit(target, place);
    const of = this.#module(left!, place)?.node;
    if (name?.type !== "identifier") return;
    if (of && place.isType) marker.make("member", name, { of, name }, { type: true });
    else if (!of && mayBeField) marker.mark({ member: node, name });
    else {marker.mark({
        ...parts,
        of: of ?? marker.make(left!.type === "atom" ? "builtin" : "record", left!),
        name,
      });}
  }

  /** Reads a module's name, with its aliases spelled out. Anything else is visited. */
  #module(node: Node, place: Place, prefix?: string): { node: Node; name: string } | undefined {
    const { marker } = this, written = marker.textOf(node);
    if (!/^(?:__MODULE__|[A-Z]\w*)(?:\.[A-Z]\w*)*$/.test(written)) {
      if (node.type === "dot") { for (const each of codeIn(node)) this.#visit(each, place); }
      else if (node.type !== "alias") this.#visit(node, place);
      return undefined;
    }
    const [head, ...rest] = written.replace(/^Elixir\./, "").split(".");
    const start = prefix
      ? `${prefix}.${head}`
      : head === "__MODULE__"
      ? place.module
      : place.aliases.get(head) ?? head;
    const whole = [start, ...rest].join("."), dot = whole.lastIndexOf(".");
    const name = this.#lastWordOf(node), path = whole.slice(0, Math.max(0, dot));
    return {
      node: marker.make("absolute", node, { name }, { path, name: whole.slice(dot + 1), type: true }),
      name: whole,
    };
  }

  /** The words before it only lead there. */
  #lastWordOf(node: Node): Node {
    const words = [...this.marker.textOf(node).matchAll(/\w+/g)].map(({ 0: word, index }) =>
      this.marker.word({
        startIndex: node.startIndex + index,
        endIndex: node.startIndex + index + word.length,
      })
    );
    this.marker.mark({ label: words.slice(0, -1) });
    return words.at(-1)!;
  }

  #defineModule(node: Node, macro: string, [first, ...others]: Node[], outer: Place): void {
    const { marker } = this, written = marker.textOf(first);
    let scope: Node,
      module = `${outer.module}.${written}`.replace(/^\.|^.*\.(?=__MODULE__)/, "").replace(
        "__MODULE__",
        outer.module,
      );
    if (macro === "defimpl" || !/^[\w.]+$/.test(written)) {
      scope = marker.make("class", node, { supertype: this.#module(first, outer)?.node });
      module = "";
    } else {
      const [head] = written.split("."), path = module.slice(0, Math.max(0, module.lastIndexOf(".")));
      if (outer.module && head !== "__MODULE__") outer.aliases.set(head, `${outer.module}.${head}`);
      scope = marker.make(macro === "defprotocol" ? "interface" : "class", node, {
        name: this.#lastWordOf(first),
      }, { path });
    }
    const place = { module, scope, aliases: outer.aliases, variables: new Set<string>() };
    for (const each of [...others, childOfType(node, "do_block") ?? []].flat()) this.#visit(each, place);
  }

  #defineFunction(node: Node, macro: string, [first, ...others]: Node[], outer: Place): void {
    const { marker } = this, place = { ...outer, variables: new Set<string>() };
    const isGuarded = first.childForFieldName("operator")?.type === "when";
    const head = isGuarded ? first.childForFieldName("left")! : first,
      name = head.childForFieldName("target") ?? head;
    const parameters = codeIn(childOfType(head, "arguments"));
    if (name.type !== "identifier" || marker.textOf(name) === "unquote") this.#visit(head, place);
    else {
      marker.mark({ function: node, name }, { member: true });
      for (const each of parameters) {
        marker.mark({ parameter: each }, {
          optional: each.childForFieldName("operator")?.type === "\\\\",
          rest: marker.textOf(each).startsWith("unquote_splicing"),
        });
        this.#visit(each, place);
      }
      const to = macro === "defdelegate" && this.#option(others[0], "to");
      if (to && !this.#option(others[0], "as")) {
        marker.make("member", name, { of: this.#module(to, place)?.node, name }, { call: true });
        return;
      }
    }
    const rest = [
      isGuarded ? first.childForFieldName("right")! : [],
      others,
      childOfType(node, "do_block") ?? [],
    ];
    for (const each of rest.flat()) this.#visit(each, place);
  }

  #option(keywords: Node | undefined, key: string): Node | undefined {
    return codeIn(keywords).find((pair) => this.marker.textOf(pair).startsWith(`${key}:`))?.childForFieldName(
      "value",
    ) ??
      undefined;
  }

  #directive(node: Node, macro: string, [first, options]: Node[], place: Place): void {
    const { marker } = this, group = first.type === "dot" && childOfType(first, "tuple");
    const prefix = group ? this.#module(first.childForFieldName("left")!, place)?.name : undefined;
    const as = macro === "use" ? undefined : this.#option(options, "as");
    for (const written of group ? codeIn(group) : [first]) {
      const module = this.#module(written, place, prefix),
        only = macro === "import" && this.#option(options, "only");
      if (!module) continue;
      if (macro === "alias" || as) {
        place.aliases.set(as ? marker.textOf(as) : module.name.split(".").at(-1)!, module.name);
      }
      const names = only ? codeIn(childOfType(only, "keywords")) : [];
      if (macro === "import" && names.length === 0) marker.make("using", node, { value: module.node });
      for (const pair of names) {
        const key = pair.firstNamedChild!, { startIndex } = key;
        const name = marker.word({ startIndex, endIndex: startIndex + marker.textOf(key).lastIndexOf(":") });
        const value = marker.make("member", name, { of: module.node, name }, { named: true });
        marker.make("using", node, { value }, { one: true });
      }
    }
    if (as) marker.mark({ label: as });
    if (macro !== "use") return;
    // It may define any function.
    this.#inherit(place, marker.word(startOf(place.scope ?? node), ""));
    if (options) this.#visit(options, place);
  }

  #inherit({ scope }: Place, supertype: Node | undefined): void {
    if (scope && supertype) this.marker.mark({ class: scope, supertype });
  }

  #attribute(operand: Node, place: Place): void {
    const { marker } = this, name = operand.childForFieldName("target") ?? operand;
    const [value] = codeIn(childOfType(operand, "arguments")), kind = marker.textOf(name);
    if (name.type !== "identifier") return this.#visit(operand, place);
    if (!value) return marker.mark({ word: name });
    let head: Node = value;
    while (head.type === "binary_operator") head = head.childForFieldName("left")!;
    const declared = head.childForFieldName("target") ?? head,
      parameters = codeIn(childOfType(head, "arguments"));
    if (!/^(?:spec|typep?|opaque|(?:macro)?callback)$/.test(kind) || declared.type !== "identifier") {
      marker.mark({ field: operand, name });
      return this.#visit(value, place);
    }
    if (kind === "spec") marker.mark({ absolute: declared }, { named: true });
    else if (kind.endsWith("callback")) marker.mark({ function: value, name: declared }, { member: true });
    else marker.mark({ alias: value, name: declared }, { member: true });
    if (kind.endsWith("callback")) { for (const parameter of parameters) marker.mark({ parameter }); }
    const inType = { ...place, isType: true };
    for (const each of parameters) this.#visit(each, inType);
    for (let at = head; at.id !== value.id; at = at.parent!) {
      this.#visit(at.parent!.childForFieldName("right")!, inType);
    }
  }
}
