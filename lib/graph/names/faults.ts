/** What a compiler would refuse, as far as the resolver can be sure of it. Call each within `Resolver.map`. */

import { folderOf } from "../../base/paths.ts";
import { plural } from "../../base/wording.ts";
import { type Declaration, type FileSyntax, isScope, type Scope, type Use } from "../../model/syntax.ts";
import { hashName } from "../../base/words.ts";
import { importsEverything } from "../modules.ts";
import type { DefinitionId } from "../definition_id.ts";
import type { Dangling, Lacking, UnfitCall } from "../reference.ts";
import type { Definitions } from "./definitions.ts";
import { isUnexplained } from "./libraries.ts";
import type { Resolver } from "./resolver.ts";
import { takesCount } from "./signatures.ts";
import { importedMeanings } from "./uses.ts";
import { type Instance, instanceOf, type Meaning, UNKNOWN, type Value } from "./values.ts";

/** Where no library can add a member to a type, as a trait or an extension does. */
const HAS_CLOSED_TYPES = /\.(tsx?|java|go)$/;
/** Where the count of arguments is checked, and all of them are read. */
const COUNTS_ARGUMENTS = /\.(tsx?|java|go|cs|rs|py)$/;
/** Where a method that is called through its type is also given its receiver. */
const PASSES_RECEIVER = /\.(go|rs|py)$/;
const EMPTY_BASES = ["Generic", "ABC", "object"];
/** A type with one of these answers to any name. */
const CATCH_ALLS = ["__getattr__", "__getattribute__", "__get", "__call", "__callStatic", "method_missing"];
/** What every object has, or what a language writes for a record or an enum. */
export const OF_EVERY_OBJECT =
  /^(__\w+|getClass|equals|hashCode|toString|clone|copy|finalize|notify(All)?|wait|GetType|Equals|GetHashCode|ToString|ReferenceEquals|MemberwiseClone|constructor|hasOwnProperty|valueOf|prototype|to_s|inspect|hash|description)$/;

/** The lines where a name means nothing that the repository or a library is known to have. */
export function danglingIn(resolver: Resolver, syntax: FileSyntax, name: string): Dangling[] {
  const file = resolver.fileOf(syntax.root), { uses = [], keys = [] } = syntax.byName.get(name) ?? {};
  const inCode = uses.flatMap((use): Dangling[] => {
    const meaning = resolver.lookup.meaningOf(use);
    if (meaning.is !== "missing" && !isUnexplained(resolver, use, meaning)) return [];
    return [{ line: use.line, isMember: use.kind === "member", lacking: lackingFor(resolver, use, meaning) }];
  });
  const inKeys = keys.flatMap(({ line, of }): Dangling[] => {
    const literal = of.kind === "call" ? UNKNOWN : resolver.inference.valueOf(of);
    const isMissing = literal.is === "instance" &&
      resolver.hierarchy.memberOf(literal, { name }).is === "missing";
    return isMissing ? [{ line, isMember: true, lacking: lackingType(resolver, literal, name) }] : [];
  });
  const inImports = importedMeanings(resolver, syntax, name).flatMap(
    ({ line, meanings = [] }): Dangling[] => {
      if (!meanings.some((each) => each.is === "value" && resolver.imports.settle(each.value) === UNKNOWN)) {
        return [];
      }
      const binding = [...resolver.imports.bindingsOf(file).values()].flat()
        .findLast(({ imported, path }) => imported.line <= line && path.at(-1) === name);
      const module = binding && resolver.imports.follow(file, { local: "", path: binding.path.slice(0, -1) });
      const files = module && module.is === "value" && module.value.is === "module" && binding.path.length > 1
        ? resolver.imports.filesOf(module.value)
        : undefined;
      return [{ line, isMember: false, lacking: files && lackingModule(resolver, files, name) }];
    },
  );
  return [...inImports, ...inCode, ...inKeys];
}

function lackingFor(resolver: Resolver, use: Use, meaning: Meaning): Lacking | undefined {
  if (meaning.is === "missing") {
    return use.isAssigned && !isTyped(resolver, meaning.receiver.type)
      ? undefined
      : lackingType(resolver, meaning.receiver, use.name, !!use.arguments);
  }
  const object = use.kind === "member" && resolver.inference.valueOf(use.object);
  return object && object.is === "module"
    ? lackingModule(resolver, resolver.imports.filesOf(object), use.name)
    : undefined;
}

function isTyped(resolver: Resolver, type: Scope): boolean {
  return !!resolver.rulesOf(type).isStatic || /\.tsx?$/.test(type.file.path);
}

function lackingType(
  resolver: Resolver,
  receiver: Instance,
  name: string,
  isCall = false,
): Lacking | undefined {
  const { hierarchy } = resolver, { type } = receiver, rules = resolver.rulesOf(type);
  const named = type.declaration ?? type.parent?.declaration;
  if (type.kind === "object" || type.kind === "function" || named?.role !== "type") return undefined;
  const ancestry = hierarchy.ancestryOf(instanceOf(type));
  const isCatchAll = (each: string) =>
    hierarchy.memberOf(receiver, { name: each, isCall: true }, true).is === "declared";
  // The word may be that of a subtype, to which a test has narrowed the value.
  const isNamedNear = !rules.isStatic && resolver.graph.symbols.has(hashName(name)) &&
    hasSubtypes(resolver, named);
  const isOurs = (each: Value) =>
    each.is === "instance" || (each.is === "foreign" && EMPTY_BASES.includes(each.name));
  const { kind, signature = "" } = resolver.graph.files[resolver.fileOf(type)].parsed.definitions
    .find(({ line }) => line === named.line) ?? {};
  // Only the compiler knows the members of an enum, and of a type that is computed from others.
  const isComputed = kind === "enum" || /\btype \w+.*= *[^{ ]|\btype \w+.*=$/.test(signature);
  const isKnown = ancestry.every(isOurs) && !type.isMixin && !isComputed && !OF_EVERY_OBJECT.test(name) &&
    !CATCH_ALLS.some(isCatchAll);
  const isClosed = isKnown && !isNamedNear && !rules.library.prelude.has(name) &&
    (HAS_CLOSED_TYPES.test(type.file.path) || (isCall && type.file.path.endsWith(".php")));
  return { file: resolver.fileOf(type), line: named.line, name: named.name, isKnown, isClosed };
}

function hasSubtypes({ graph }: Resolver, { name }: Declaration): boolean {
  const heir = new RegExp(
    `\\b(extends|implements)\\b.*\\b${RegExp.escape(name)}\\b|[&|] ?${RegExp.escape(name)}\\b|\\b${
      RegExp.escape(name)
    } ?[&|]`,
  );
  return graph.usersOf(name).some((file) =>
    graph.files[file].parsed.peekDefinitions().some(({ signature }) => heir.test(signature))
  );
}

/** Only where no file that it exposes names it. */
function lackingModule({ graph }: Resolver, own: ReadonlySet<number>, name: string): Lacking | undefined {
  const { files, modules, symbols } = graph, exposed = [...own].flatMap((file) => modules.exposedBy(file));
  const [file] = [...own].filter((each) => files[each].role !== "test");
  const isOpen = (each: number) =>
    files[each].parsed.problem || files[each].role === "generated" ||
    modules.importsOf(each).some(({ imported, files }) =>
      imported.reexport && importsEverything(imported) && files.size === 0
    ) ||
    CATCH_ALLS.some((catchAll) => files[each].parsed.definesHash(hashName(catchAll)));
  const defines = (each: number) =>
    files[each].parsed.definesHash(hashName(name)) ||
    (files[each].parsed.uses.has(hashName(name)) && own.size === 1);
  if (
    file === undefined || /^(default$|__)/.test(name) || exposed.some((each) => isOpen(each) || defines(each))
  ) return undefined;
  // A package's tests may add to it.
  const isBeside = (symbol: number) =>
    folderOf(files[symbols.file[symbol]].path) === folderOf(files[file].path);
  if (files[file].family === "go" && symbols.named(hashName(name)).some(isBeside)) return undefined;
  return { file, line: 1, isKnown: true, isClosed: true };
}

/** The calls on some lines that pass too few or too many arguments, or a keyword that no parameter has. */
export function unfitCallsIn(
  definitions: Definitions,
  syntax: FileSyntax,
  lines: ReadonlySet<number>,
): UnfitCall[] {
  const { resolver } = definitions;
  return syntax.uses.filter((use) => use.arguments && lines.has(use.line) && !use.isInvoked).flatMap(
    (use) => {
      const value = resolver.inference.valueOf(use), given = use.arguments!;
      const overloads = calleesFor(resolver, use, value), declaration = overloads[0]?.declaration;
      const callee = declaration && definitions.definitionOf(declaration);
      const isSpread =
        given.some(({ kind }) => kind === "element" || kind === "rest" || kind === "unknown") ||
        (given.length === 1 && given[0].kind === "call" && syntax.path.endsWith(".go"));
      if (
        !callee || isSpread || isWrapped(resolver, callee) || !isChecked(syntax, overloads[0])
      ) return [];
      const keywords = given.flatMap((each) =>
        each.kind === "pair" && each.key.kind === "text" ? [String(each.key.parts[0])] : []
      );
      const stray = keywords.find((word) =>
        !overloads.some(({ names, parameters }) =>
          names?.has(word) || parameters?.some(({ isRest }) => isRest)
        )
      );
      const { parameters = [] } = overloads[0],
        needed = parameters.filter(({ isOptional, isRest }) => !isOptional && !isRest).length;
      const isTooFew = given.length < needed, count = isTooFew ? needed : parameters.length;
      const fits = overloads.some((each) => takesCount(each, given.length));
      if (fits && !stray) return [];
      const fault = stray
        ? `has no parameter \`${stray}\``
        : `${isTooFew ? "needs" : "takes"} ${plural(count, "argument")}, but is given ${given.length}`;
      return [{ line: use.line, callee, fault }];
    },
  );
}

function calleesFor(resolver: Resolver, use: Use, value: Value): readonly Scope[] {
  const meaning = resolver.lookup.meaningOf(use), rules = resolver.rulesOf(use.scope);
  // Where overloads are chosen by their arguments, a call that fits none finds nothing.
  if (
    meaning.is === "missing" && rules.hasOverloads &&
    lackingType(resolver, meaning.receiver, use.name)?.isClosed
  ) {
    const any = resolver.hierarchy.memberOf(meaning.receiver, { name: use.name, isCall: true });
    return resolver.calls.signaturesOf(resolver.inference.valueOfMeaning(any));
  }
  if (meaning.is !== "declared" || meaning.declarations.some(({ role }) => role === "parameter")) return [];
  // Through its type, a method is also given its receiver.
  const isUnbound = meaning.receiver?.isType && value.is === "function" &&
    PASSES_RECEIVER.test(use.scope.file.path);
  const isOpen = value.is === "instance" &&
    resolver.hierarchy.ancestryOf(instanceOf(value.type)).some(({ is }) => is !== "instance");
  return isUnbound || isOpen ||
      (meaning.receiver &&
        resolver.hierarchy.ancestryOf(meaning.receiver).some(({ is }) => is !== "instance") &&
        rules.hasOverloads)
    ? []
    : resolver.calls.signaturesOf(value);
}

function isChecked(caller: FileSyntax, callee: Scope): boolean {
  const isExtension = callee.file.path.endsWith(".cs") && !!callee.receiver;
  return COUNTS_ARGUMENTS.test(caller.path) && COUNTS_ARGUMENTS.test(callee.file.path) && !isExtension;
}

/** A decorator may give a function other parameters. */
function isWrapped({ graph }: Resolver, { file, definition }: DefinitionId): boolean {
  const { path, parsed } = graph.files[file], { startLine, line } = parsed.definitions[definition];
  return path.endsWith(".py") && startLine < line;
}

/** Whether a type has no method of the name, but for the one that asks for it. */
export function lacksMethod(definitions: Definitions, type: DefinitionId, required: Declaration): boolean {
  const { resolver } = definitions, scope = definitions.declarationsOf(type)[0]?.value;
  const { signature } = resolver.graph.files[type.file].parsed.definitions[type.definition];
  if (!isScope(scope) || scope.kind !== "class" || /\babstract\b|\bABC/.test(signature)) return false;
  const ancestry = resolver.hierarchy.ancestryOf(instanceOf(scope));
  const found = resolver.hierarchy.memberOf(instanceOf(scope), { name: required.name }, true);
  const called = resolver.hierarchy.memberOf(instanceOf(scope), { name: required.name, isCall: true }, true);
  return [found, called].every((each) =>
    each.is === "missing" || (each.is === "declared" && each.declarations.includes(required))
  ) &&
    (scope.file.path.endsWith(".rs") ||
      ancestry.every((each) =>
        each.is === "instance" || (each.is === "foreign" && EMPTY_BASES.includes(each.name))
      ));
}
