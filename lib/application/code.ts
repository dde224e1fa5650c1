import { countLeading, memoize } from "../base/collections.ts";
import { hashName, termsOfName } from "../base/words.ts";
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
  outward,
  type Scope,
  type Use,
} from "../model/syntax.ts";
import { isTypeKind } from "../model/tags.ts";
import type { Handler, Place } from "./entities.ts";

export const UNKNOWN_PART = "…";
/** Names that stand for each other are followed no further. */
export const DEEPEST = 12;
const LONGEST_STRING = 500;

/** A repository's code with its strings, and the constants and functions that its names stand for. */
export class Code {
  readonly resolver: Resolver;
  readonly graph: Graph;
  readonly #strings = new Memo<Expression, string>(UNKNOWN_PART);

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
    return this.filesWhere((file) =>
      isOwnCode(file) && file.parsed.imports.some(({ specifier }) => modules.test(specifier))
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
        this.resolver.usersOf(base).filter((file) =>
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

  /** Whether it inherits from a library's type whose full name fits. */
  inherits(type: Scope, base: RegExp): boolean {
    return this.lineageOf(type).flatMap(({ supertypes = [] }) => supertypes.map(withoutTypeArguments)).some((
      each,
    ) => base.test(this.fullNameOf(each)) && this.declarationsOf(each).length === 0);
  }

  /** With dots, from the module that it is imported from: `django.db.models.Model`. */
  fullNameOf(expression: Expression | undefined): string {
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
    const value = isUse(expression) ? undefined : inference.valueOf(expression);
    // `require("./a")` is what that file exports.
    const first = value?.is === "module"
      ? imports.memberOf(value, { name: "default" })
      : lookup.meaningOf(expression as Use);
    const chain = meaningsOf(this.resolver, first);
    return chain.findLast((each) => each.is === "declared")?.declarations ?? [];
  }

  /** A string, with constants filled in. Of several values that a variable may have, the first that is known. */
  stringOf(expression: Expression | undefined): string {
    return !expression ? UNKNOWN_PART : this.#strings.of(expression, () => {
      if (expression.kind === "text") {
        const text = expression.parts.map((part) => typeof part === "string" ? part : this.stringOf(part))
          .join("");
        return text.length > LONGEST_STRING ? UNKNOWN_PART : text;
      }
      const values = this.declarationsOf(expression).filter(({ role }) => role === "variable").map((
        { value },
      ) => this.stringOf(value));
      return values.find((each) => !each.includes(UNKNOWN_PART)) ?? values[0] ?? UNKNOWN_PART;
    });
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
      const { line, endLine } = expression;
      return { name: "(inline)", file: this.resolver.fileOf(expression), line, endLine };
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

  #isCode(expression: Expression): boolean {
    return this.declarationsOf(expression).some(({ value }) => isScope(value) && value.kind !== "object");
  }
}

/** Not tests, nor what was copied or generated. */
export function isOwnCode({ role }: IndexedFile): boolean {
  return role === "source" || role === "config" || role === "example" || role === "script";
}

/** Text that people here wrote for a machine. */
export function isHandWritten({ role, parsed }: IndexedFile): boolean {
  return ["text", "generated"].includes(parsed.content) &&
    !["vendored", "doc", "changelog", "lock"].includes(role);
}

/** Whether a file may have the word, by its search terms. */
export function mayMention({ parsed }: IndexedFile, word: string): boolean {
  return termsOfName(word).every((term) => parsed.terms.has(hashName(term)));
}

/** A string as it is written, with `UNKNOWN_PART` for each interpolation. */
export function literalOf(expression: Expression | undefined): string {
  return expression?.kind === "text"
    ? expression.parts.map((part) => typeof part === "string" ? part : UNKNOWN_PART).join("")
    : "";
}

export function isList(
  expression: Expression | undefined,
): expression is Expression & { items: readonly Expression[] } {
  return expression?.kind === "list" || expression?.kind === "tuple";
}

export function withoutTypeArguments(expression: Expression | undefined): Expression | undefined {
  return expression?.kind === "generic" ? expression.of : expression;
}

/** The name that is called. */
export function calleeOf({ callee }: Call): Use | undefined {
  const called = withoutTypeArguments(callee);
  return isUse(called) ? called : undefined;
}

export function verbOf(call: Call): string {
  return calleeOf(call)?.name ?? "";
}

/** What is before the dot. */
export function receiverOf(call: Call): Expression | undefined {
  const callee = calleeOf(call);
  return callee?.kind === "member" ? callee.object : undefined;
}

export function positionalsOf(call: Call): Expression[] {
  return call.arguments.filter(({ kind }) => kind !== "pair");
}

/** The calls whose closures a call is written in, the outermost first. */
export function enclosingCalls({ scope }: Call): Call[] {
  return outward(scope).flatMap(({ context }) => context && "call" in context ? [context.call] : []).toArray()
    .reverse();
}

/** The function or type that a decorator or an annotation stands on. */
export function decoratedBy(call: Call): Scope | undefined {
  const { line } = calleeOf(call) ?? { line: 0 }, named = namedScopesOf(call.scope.file);
  let at = countLeading(named.length, (i) => named[i].declaration!.line < line);
  while (named[at]?.end <= call.end) at++;
  return named[at];
}

const annotationsIn = memoize(({ calls }: FileSyntax) =>
  Map.groupBy(calls.filter(({ isAnnotation }) => isAnnotation), decoratedBy)
);

export function annotationsOn(scope: Scope, names: RegExp): Call[] {
  return (annotationsIn(scope.file).get(scope) ?? []).filter((call) => names.test(verbOf(call)));
}

const namedScopesOf = memoize(({ declarations }: FileSyntax) =>
  declarations.filter(({ role }) => role === "function" || role === "type").map(({ value }) => value).filter(
    isScope,
  )
    .sort((a, b) => a.declaration!.line - b.declaration!.line)
);

function declarationOfScope({ declaration, context }: Scope): Declaration | undefined {
  return declaration ?? (context && "declaration" in context ? context.declaration : undefined);
}
