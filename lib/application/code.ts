import { memoize } from "../base/collections.ts";
import { type DefinitionId, nameOf } from "../graph/definition_id.ts";
import type { Graph } from "../graph/graph.ts";
import type { Definitions } from "../graph/names/definitions.ts";
import type { SyntaxReader } from "../graph/names/lazy_resolver.ts";
import { Memo } from "../graph/names/memo.ts";
import type { Resolver } from "../graph/names/resolver.ts";
import { instanceOf } from "../graph/names/values.ts";
import { meaningsOf } from "../graph/names/verdict.ts";
import type { IndexedFile } from "../index/indexed_file.ts";
import {
  type Call,
  type Declaration,
  type Expression,
  type FileSyntax,
  isScope,
  isUse,
  type Scope,
  type Use,
} from "../model/syntax.ts";
import { isTypeKind } from "../model/tags.ts";
import type { Handler, Place } from "./entities.ts";
import {
  agreedString,
  calleeOf,
  declarationOfScope,
  isList,
  literalOf,
  loopsAround,
  positionalsOf,
  positionOf,
  UNKNOWN_PART,
  verbOf,
  withoutTypeArguments,
} from "./expressions.ts";
import { importsAny, isOwnCode, usesAny } from "./files.ts";

/** Names that stand for each other are followed no further. */
export const DEEPEST = 12;
const LONGEST_STRING = 500;

const handlersByEnd = memoize(({ definitions }: IndexedFile["parsed"]) =>
  Map.groupBy(
    definitions.keys().filter((i) => definitions[i].kind === "handler"),
    (i) => definitions[i].endLine,
  )
);

/** One call of a function, which gives its parameters their values. */
export interface Invocation {
  readonly call: Call;
  readonly callee: Scope;
}

/** A repository's code with its strings, and the constants and functions that its names stand for. */
export class Code {
  readonly resolver: Resolver;
  readonly graph: Graph;
  readonly #strings = new Memo<Expression, string>(UNKNOWN_PART);
  /** What the variables of loops are, in the turn that is being read. */
  readonly #turn = new Map<Declaration, Expression>();

  /** `textOf` gives undefined for a file that cannot be read. */
  constructor(
    readonly definitions: Definitions,
    readonly textOf: (file: number) => Promise<string | undefined>,
    private readonly read: SyntaxReader,
  ) {
    this.resolver = definitions.resolver;
    this.graph = this.resolver.graph;
  }

  filesWhere(test: (file: IndexedFile, position: number) => boolean): number[] {
    return [...this.graph.files.keys()].filter((i) => test(this.graph.files[i], i));
  }

  /** The application's own files that import a module. */
  importersOf(modules: RegExp): number[] {
    return this.filesWhere((file) => isOwnCode(file) && importsAny(file, modules));
  }

  /** The application's own files whose code has one of the words. */
  filesUsing(paths: RegExp, words: readonly string[]): number[] {
    return this.filesWhere((file) => isOwnCode(file) && paths.test(file.path) && usesAny(file, words));
  }

  async callsOf(paths: RegExp, verbs: readonly string[]): Promise<Call[]> {
    return (await this.syntaxOf(this.filesUsing(paths, verbs))).flatMap(({ calls }) =>
      calls.filter((call) => verbs.includes(verbOf(call)))
    );
  }

  async syntaxOf(files: readonly number[]): Promise<FileSyntax[]> {
    return (await this.read(files)).filter((each) => each !== undefined);
  }

  /** Those whose text has the pattern. That only spares parsing the others. */
  async filesSaying(pattern: RegExp, files: readonly number[]): Promise<number[]> {
    const found: number[] = [];
    for (const file of files) if (pattern.test(await this.textOf(file) ?? "")) found.push(file);
    return found;
  }

  /** The types of these files that pass, and those of any file that inherit from them and pass. */
  async typesFrom(files: readonly number[], test: (type: Scope) => boolean): Promise<Scope[]> {
    const seen = new Set(files), found: Scope[] = [];
    while (files.length > 0) {
      const types = (await this.syntaxOf(files)).flatMap(({ types }) =>
        types.filter((each) => each.declaration)
      );
      const passed = await this.flatMap(types, (type) => test(type) ? [type] : []);
      found.push(...passed);
      files = [...new Set(passed.map(({ declaration }) => declaration!.name))].flatMap((base) =>
        this.resolver.graph.usersOf(base).filter((file) =>
          !seen.has(file) && isOwnCode(this.graph.files[file]) &&
          this.graph.files[file].parsed.definitions.some(({ kind, signature }) =>
            isTypeKind(kind) && signature.includes(base)
          ) && seen.add(file)
        )
      );
    }
    return found;
  }

  /** The methods below may need other files, so call them within this. An item that has to wait starts again. */
  async flatMap<T, R>(items: readonly T[], work: (item: T) => readonly R[]): Promise<R[]> {
    return (await this.resolver.map(items, work)).flat();
  }

  /** A type, and then the repository's types that it inherits from. */
  lineageOf(type: Scope): Scope[] {
    return this.resolver.hierarchy.ancestryOf(instanceOf(type)).flatMap((each) =>
      each.is === "instance" ? each.type : []
    );
  }

  /** The class that an expression names, or is an instance of. */
  typeOf(expression: Expression | undefined): Scope | undefined {
    const value = expression && this.resolver.inference.valueOf(expression);
    return value?.is === "instance" && value.type.declaration ? value.type : undefined;
  }

  /** Its own, or one that it inherits. */
  memberOf(type: Scope | undefined, name: string): Expression | undefined {
    return (type ? this.lineageOf(type) : []).values().map(({ members }) => members?.get(name)?.[0].value)
      .find(Boolean);
  }

  /** As the index has it, with its modifiers. */
  signatureOf({ declaration }: Scope): string {
    const id = declaration && this.definitions.definitionOf(declaration);
    return id ? this.graph.files[id.file].parsed.definitions[id.definition].signature : "";
  }

  /** Whether it inherits from a library's type whose full name fits. */
  inherits(type: Scope, base: RegExp): boolean {
    return this.lineageOf(type).flatMap(({ supertypes = [] }) => supertypes.map(withoutTypeArguments)).some((
      each,
    ) => base.test(this.fullNameOf(each)) && this.declarationsOf(each).length === 0);
  }

  /** With dots, from the module that it is imported from: `django.db.models.Model`. */
  fullNameOf(expression: Expression | undefined): string {
    if (expression?.kind === "call") return this.fullNameOf(expression.callee);
    if (expression?.kind === "member") return `${this.fullNameOf(expression.object)}.${expression.name}`;
    if (expression?.kind !== "name") return expression?.kind === "module" ? expression.specifier : "";
    const [binding] =
      this.resolver.imports.bindingsOf(this.resolver.fileOf(expression.scope)).get(expression.name) ?? [];
    return binding?.path.join(".").replaceAll("\\", ".") ?? expression.name;
  }

  /** What a name was declared as, through imports and aliases. */
  declarationsOf(expression: Expression | undefined): readonly Declaration[] {
    const { lookup, inference, imports } = this.resolver;
    if (!isUse(expression) && expression?.kind !== "module") return [];
    if (!this.resolver.rulesOf(expression.scope)) return [];
    const value = isUse(expression) ? undefined : inference.valueOf(expression);
    // `require("./a")` is what that file exports.
    const first = value?.is === "module"
      ? imports.memberOf(value, { name: "default" })
      : lookup.meaningOf(expression as Use);
    const chain = meaningsOf(this.resolver, first);
    return chain.findLast((each) => each.is === "declared")?.declarations ?? [];
  }

  /** What a name was given, or else the expression itself. */
  valueOf(expression: Expression | undefined): Expression | undefined {
    if (expression?.kind === "awaited") return this.valueOf(expression.of);
    const [declaration] = this.declarationsOf(expression);
    return this.#turn.get(declaration) ?? declaration?.value ?? expression;
  }

  /** Reads a call once for each turn of the loops around it, as far as they run over lists that are written out. */
  inEachTurn<R>(call: Call, read: () => readonly R[], loops = loopsAround(call)): readonly R[] {
    if (loops.length === 0) return read();
    const [{ over, key, item }, ...inner] = loops, list = this.valueOf(over);
    if (!isList(list)) return this.inEachTurn(call, read, inner);
    try {
      return list.items.flatMap((each) => {
        if (key && each.kind === "pair") this.#turn.set(key, each.key);
        this.#turn.set(item, each.kind === "pair" ? each.value : each);
        return this.inEachTurn(call, read, inner);
      });
    } finally {
      for (const each of [key, item]) this.#turn.delete(each!);
    }
  }

  /** The calls of one of the repository's functions. */
  callsTo({ declaration }: Scope): Call[] {
    if (!declaration) return [];
    const files = this.resolver.graph.usersOf(declaration.name).filter((file) =>
      isOwnCode(this.graph.files[file])
    );
    return this.resolver.syntaxOfAll(files).flatMap(({ calls }) => calls).filter((call) => {
      const meant = verbOf(call) === declaration.name ? this.declarationsOf(calleeOf(call)) : undefined;
      // An extension of a library's type is known by its name alone.
      return meant && (meant.length === 0 || meant.includes(declaration));
    });
  }

  /** A string, with constants filled in. A variable that may have several values is not known. */
  stringOf(expression: Expression | undefined, within?: Invocation): string {
    if (!expression) return UNKNOWN_PART;
    return this.#strings[within || this.#turn.size > 0 ? "guard" : "of"](expression, () => {
      if (expression.kind === "text") {
        const text = expression.parts.map((part) =>
          typeof part === "string" ? part : this.stringOf(part, within)
        ).join("");
        return text.length > LONGEST_STRING ? UNKNOWN_PART : text;
      }
      const declarations = this.declarationsOf(expression), [first] = declarations;
      if (this.#turn.has(first)) return this.stringOf(this.#turn.get(first));
      if (within && first?.owner === within.callee && first.role === "parameter") {
        const byDefault = first.value?.kind === "either" ? first.value.items[1] : undefined;
        return this.stringOf(
          this.optionOf(within.call, first.name) ?? positionalsOf(within.call)[positionOf(first) ?? -1] ??
            byDefault,
        );
      }
      const isChanged = first?.owner.file.byName.get(first.name)?.uses?.some((use) =>
        use.isAssigned && use.kind === "name" && this.declarationsOf(use).includes(first)
      );
      return isChanged
        ? UNKNOWN_PART
        : agreedString(declarations.map(({ role, value }) =>
          role === "variable" ? this.stringOf(value, within) : UNKNOWN_PART
        ));
    });
  }

  /** An option's string, which is empty where the option is left out. */
  stringOption(call: Pick<Call, "arguments">, ...names: string[]): string {
    const value = this.optionOf(call, ...names);
    return value ? this.stringOf(value) : "";
  }

  /** A list's items, or the one value that stands in its place. */
  itemsOf(expression: Expression | undefined): readonly Expression[] {
    const value = this.declarationsOf(expression)[0]?.value;
    return [value, expression].find(isList)?.items ?? (expression ? [expression] : []);
  }

  stringsOf(expression: Expression | undefined): string[] {
    return this.itemsOf(expression).map((each) => this.stringOf(each));
  }

  /** A named argument, or an entry of an object or a hash that is passed. */
  optionOf(call: Pick<Call, "arguments">, ...names: string[]): Expression | undefined {
    for (const given of call.arguments.flatMap((each) => each.kind === "list" ? each.items : each)) {
      if (given.kind === "pair" && names.includes(this.stringOf(given.key))) return given.value;
      const member = isScope(given) && names.map((name) => given.members?.get(name)?.[0]).find(Boolean);
      if (member) return member.value;
    }
  }

  placeOf(call: Call): Place {
    return { file: this.resolver.fileOf(call.scope), line: calleeOf(call)?.line ?? 1 };
  }

  handlerOf(id: DefinitionId): Handler {
    const { line, endLine } = this.graph.files[id.file].parsed.definitions[id.definition];
    return { name: nameOf(this.graph, id), file: id.file, line, endLine, id };
  }

  /** The function or class that an expression names, is, or wraps. */
  handlerIn(expression: Expression | undefined, depth = 0): Handler | undefined {
    if (!expression || depth > DEEPEST) return undefined;
    if (isScope(expression)) {
      const declaration = declarationOfScope(expression);
      const id = declaration && this.definitions.definitionOf(declaration);
      if (id) return this.handlerOf(id);
      if (expression.kind !== "function") return undefined;
      return this.#inlineHandler(expression);
    }
    if (expression.kind === "call") {
      const { callee } = expression;
      // `guard(view)`, `View.as_view()`, and a function that makes the handler.
      const inner = [...expression.arguments.toReversed(), ...callee.kind === "call" ? [callee] : []]
        .filter((each) => !isUse(each) || this.#isCode(each));
      const type = callee.kind === "member" && this.#isCode(callee.object) ? [callee.object] : [];
      return [...inner, callee, ...type].values().map((each) => this.handlerIn(each, depth + 1)).find(
        Boolean,
      );
    }
    if (expression.kind === "pair") return this.handlerIn(expression.value, depth + 1);
    const [declaration] = this.declarationsOf(expression);
    if (!declaration || declaration.role === "parameter") return undefined;
    const id = this.definitions.definitionOf(declaration);
    return id ? this.handlerOf(id) : this.handlerIn(declaration.value, depth + 1);
  }

  /** The index names one by its verb and its path, where it sees those beside it. */
  #inlineHandler(scope: Scope): Handler {
    const { line, endLine, context } = scope,
      file = this.resolver.fileOf(scope),
      { definitions } = this.graph.files[file].parsed;
    const call = context && "call" in context ? context.call : undefined;
    const written = call ? `${verbOf(call).toUpperCase()} ${literalOf(call.arguments[0])}`.trim() : "";
    const there =
      handlersByEnd(this.graph.files[file].parsed).get(endLine)?.filter((i) => definitions[i].line <= line) ??
        [];
    const definition = there.find((i) => written.endsWith(definitions[i].name)) ?? there.at(-1);
    return definition === undefined
      ? { name: "(inline)", file, line, endLine }
      : this.handlerOf({ file, definition });
  }

  #isCode(expression: Expression): boolean {
    return this.declarationsOf(expression).some(({ value }) => isScope(value) && value.kind !== "object");
  }
}
