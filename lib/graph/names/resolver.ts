/** What the parts of the resolver ask of each other. A name leads to a type and a type to names, so each needs the rest. */

import type { ImportBinding, Library, NameRules, Protocol } from "../../languages/name_rules.ts";
import type {
  Call,
  Context,
  Declaration,
  Expression,
  FileSyntax,
  Member,
  Name,
  Scope,
  Use,
} from "../../model/syntax.ts";
import type { Import } from "../../model/tags.ts";
import type { Graph } from "../graph.ts";
import type { Verdict } from "../reference.ts";
import type { Bindings, Declared, Foreign, Instance, Meaning, Module, Value } from "./values.ts";

/** A name, and what its place says about the kind of thing that it is. */
export type Wanted = Pick<Use, "name" | "isType" | "isCall" | "arguments" | "typeArgumentCount"> & {
  /** Where it is written, unless the resolver itself asks. */
  readonly scope?: Scope;
};

export interface BoundImport extends ImportBinding {
  readonly imported: Import;
}

export interface Resolver {
  readonly graph: Graph;
  readonly lookup: {
    meaningOf(use: Use): Meaning;
    memberOf(value: Value, wanted: Wanted, rules: NameRules): Meaning;
  };
  readonly namespaces: {
    find(path: string, wanted: Wanted, user: number): Meaning | undefined;
  };
  readonly extensions: {
    on(receiver: Value, use: Use): Meaning | undefined;
    over(member: Meaning, receiver: Value, use: Use): Meaning | undefined;
    inFileClass(use: Member): Meaning | undefined;
    typeIn(receiver: Value, use: Member): Meaning | undefined;
  };
  readonly imports: {
    bindingsOf(file: number): ReadonlyMap<string, readonly BoundImport[]>;
    inView(file: number, wanted: Wanted & { readonly line: number }): Meaning | undefined;
    follow(file: number, binding: ImportBinding, wanted?: Wanted): Meaning;
    memberOf(module: Module, wanted: Wanted): Meaning;
    filesOf(module: Module): ReadonlySet<number>;
    settle(value: Value): Value;
  };
  readonly hierarchy: {
    selfIn(scope: Scope): Value;
    typeHolding(member: Declaration): Scope;
    partsOf(type: Scope): readonly Scope[];
    bindingsOf(instance: Instance, part: Scope): Bindings;
    supertypesOf(instance: Instance): Value[];
    ancestryOf(instance: Instance): readonly Value[];
    memberOf(receiver: Instance, wanted: Wanted, isBare?: boolean): Meaning;
    methodsOf(type: Scope): Declaration[];
    isSame(a: Scope, b: Scope): boolean;
    inherits(type: Scope, from: Scope): boolean;
    isSubtype(type: Scope, of: Scope): boolean;
    hasMembersOf(type: Scope, shape: Scope): boolean;
    isProtocol(type: Scope): boolean;
  };
  readonly inference: {
    valueOf(expression: Expression, bindings?: Bindings): Value;
    typeOf(type: Expression, bindings?: Bindings): Value;
    instantiate(type: Value): Value;
    valueOfMeaning(meaning: Meaning): Value;
    typeParameterNamed(expression: Expression): Declaration | undefined;
  };
  readonly calls: {
    resultOf(call: Call): Value;
    returnedBy(callee: Scope, bindings?: Bindings): Value;
    byProtocol(instance: Instance, protocol: Protocol, given?: readonly Expression[]): Value | undefined;
    argumentOf(callee: Scope, index: number, name: string): Value;
    expectedOf(written: Scope): Value;
    expectedIn(context: Context, rules: NameRules): Value;
    receiverIn(closure: Scope): Value | undefined;
    bindReceiver(extension: Scope, receiver: Value): Bindings;
    fitOf(overload: Scope, given: readonly Expression[], bindings?: Bindings): number;
    signaturesOf(callee: Value): readonly Scope[];
    propsOf(component: Value): Value;
    fixtureFor(parameter: Declaration): Declaration | undefined;
    bestOverloaded(
      found: readonly Declared[],
      given: readonly Expression[],
      typeCount?: number,
    ): Declared | undefined;
    overloadFor(found: Declared, given?: readonly Expression[]): Declaration;
  };
  readonly collections: {
    memberOf(owner: Foreign, name: string, library: Library): Value;
    resultOf(callee: Foreign, call: Call, rules: NameRules): Value;
    callbackOf(callee: Foreign, index: number, rules: NameRules): Value;
    elementOf(value: Value, rules: NameRules): Value;
    loopedOver(value: Value, rules: NameRules): Value;
    entryOf(value: Value, rules: NameRules): Value;
    indexed(value: Value, keys: readonly Expression[], rules: NameRules): Value;
    itemOf(value: Value, whole: Value, index: number, rules: NameRules): Value;
    pointee(value: Value, rules: NameRules): Value;
  };
  readonly partialRules: {
    bare(use: Name, variablesIn: (scope: Scope) => readonly Declaration[]): Meaning;
    member(found: readonly Declared[], wanted: Wanted, isBare: boolean): Meaning | undefined;
    verdict(
      use: Use,
      meaning: Meaning,
      target: readonly Declaration[],
      strict: (meaning: Meaning) => Verdict | undefined,
    ): Verdict | undefined;
  };

  /** Maps items by a function that may ask for any file's syntax. An item that has to wait for one starts again. */
  map<T, R>(items: readonly T[], work: (item: T) => R, signal?: AbortSignal): Promise<R[]>;
  /** Undefined for a file that only the lexical scan can speak for. Call it within `map`. */
  syntaxOf(file: number): FileSyntax | undefined;
  syntaxOfAll(files: Iterable<number>): FileSyntax[];
  /** Whether any file of the repository defines the name. */
  isDefined(name: string): boolean;
  /** By the hash of a type's name, the files that add members to a type of that name from outside it. */
  extenders(): ReadonlyMap<number, readonly number[]>;
  fileOf(scope: Scope): number;
  rulesOf(scope: Scope): NameRules;
  rulesOfFile(file: number): NameRules | undefined;
}
