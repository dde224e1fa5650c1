/** The members that code adds to a type from outside, and that the type itself does not list. */

import { append, remembered } from "../../base/collections.ts";
import { hashName } from "../../base/words.ts";
import {
  type Declaration,
  hasMembers,
  isUse,
  type Member,
  outward,
  type Scope,
  type Use,
} from "../../model/syntax.ts";
import { qualifiedName } from "../../model/tags.ts";
import { Memo } from "./memo.ts";
import type { Resolver } from "./resolver.ts";
import { accepts, MISFIT, nameOfType } from "./signatures.ts";
import type { Declared, Meaning, Value } from "./values.ts";

/** Further than any supertype. */
const ANY_RECEIVER = 1000;

export class Extensions {
  readonly #inView = new Memo<Use, readonly Declaration[]>([]);

  constructor(private readonly resolver: Resolver) {}

  /** Of those that are in view and take the receiver, the ones that fit best. */
  on(receiver: Value, use: Use): Meaning | undefined {
    const { calls } = this.resolver;
    if (use.isType || (receiver.is !== "instance" && receiver.is !== "foreign")) return undefined;
    const { isStatic, hasImplicitSelf, hasOverloads, modules } = this.resolver.rulesOf(use.scope);
    if (!isStatic || !hasImplicitSelf || modules.sharesTypes) return undefined;
    const taking = this.#inView.of(use, () => this.#candidates(use)).flatMap((declaration) => {
      const { owner, role, value } = declaration, given = hasOverloads && use.arguments;
      if (role === "function" && given && !accepts(value as Scope, given)) return [];
      const distance = this.#distance(receiver, owner);
      if (distance < 0) return [];
      const bindings = calls.bindReceiver(owner, receiver);
      const fit = role === "function" && given ? calls.fitOf(value as Scope, given, bindings) : 0;
      return [{ declaration, bindings, score: fit * ANY_RECEIVER - distance }];
    });
    const best = Math.max(...taking.map(({ score }) => score)),
      rivals = taking.map((each) => each.declaration);
    const options = taking.filter(({ score }) => score === best).map((
      { declaration, bindings },
    ): Declared => ({
      is: "declared",
      declarations: [declaration],
      receiver: receiver.is === "instance" ? receiver : undefined,
      bindings,
      rivals,
    }));
    return options.length > 1 ? { is: "several", options } : options[0];
  }

  /** The extension that is called in place of a member, as the arguments cannot be that member's. */
  over(member: Meaning, receiver: Value, use: Use): Meaning | undefined {
    const { calls } = this.resolver, given = use.arguments;
    const misfits = (meaning: Meaning): boolean =>
      meaning.is === "several" ? meaning.options.every(misfits) : meaning.is === "declared" &&
        meaning.declarations.every(({ role, value }) =>
          role === "function" && calls.fitOf(value as Scope, given!, meaning.bindings) <= MISFIT
        );
    const added = given && this.resolver.rulesOf(use.scope).hasOverloads && this.on(receiver, use);
    if (added && added.is === "declared" && misfits(member) && !misfits(added)) {
      return { ...added, rivals: [...added.rivals!, ...declarationsIn(member)] };
    }
  }

  /** What `class A::B` adds to `A`, which no file need declare. */
  typeIn(receiver: Value, { name, object, scope, isCall }: Member): Meaning | undefined {
    const { resolver } = this, { symbols, files } = resolver.graph, rules = resolver.rulesOf(scope);
    if (rules.isStatic || !rules.isIncomplete || isCall || !isUse(object)) return undefined;
    const { family } = files[resolver.fileOf(scope)];
    const definers = symbols.named(hashName(name)).map((symbol) => symbols.file[symbol])
      .filter((file) => files[file].family === family);
    const declarations = resolver.syntaxOfAll(new Set(definers))
      .flatMap(({ byName }) => byName.get(name)?.declarations ?? []).filter(({ owner, role }) => {
        if (role !== "type" || owner.kind !== "extension" || nameOfType(owner.receiver) !== object.name) {
          return false;
        }
        const self = resolver.hierarchy.selfIn(owner);
        return self.is === "instance" && receiver.is === "instance"
          ? resolver.hierarchy.isSame(self.type, receiver.type)
          : self.is === receiver.is;
      });
    return declarations.length > 0 ? { is: "declared", declarations } : undefined;
  }

  /** A top-level name of a file that is written as a member of a class, which no source declares. */
  inFileClass({ name, object, scope }: Member): Meaning | undefined {
    const { resolver } = this;
    if (object.kind !== "name" || !resolver.rulesOf(scope).synonymsOf) return undefined;
    const options = resolver.syntaxOfAll(this.#fileClasses(name).get(object.name) ?? []).flatMap(
      ({ root }): Declared[] => {
        const declarations = [root.names, root.extensions].flatMap((table) => table?.get(name) ?? []);
        return declarations.length > 0 ? [{ is: "declared", declarations }] : [];
      },
    );
    return options.length > 1 ? { is: "several", options } : options[0];
  }

  /** The files that define a name, by the class that each stands for. */
  readonly #fileClasses = remembered((name) => {
    const { resolver } = this, { symbols, files } = resolver.graph;
    return Map.groupBy(
      new Set(symbols.named(hashName(name)).map((symbol) => symbols.file[symbol])),
      (file) => resolver.rulesOfFile(file)?.classOfFile?.(files[file].path),
    );
  });

  /** How many steps up from the receiver the extended type is; -1 if it is not known to be there. */
  #distance(receiver: Value, extension: Scope): number {
    const { inference, hierarchy } = this.resolver, extended = hierarchy.selfIn(extension);
    const isGeneric = inference.typeParameterNamed(extension.receiver!) !== undefined;
    if (extended.is === "unknown" ? isGeneric : isGeneric && extended.is === "foreign") {
      return ANY_RECEIVER - 1;
    }
    const ancestry = receiver.is === "instance"
      ? hierarchy.ancestryOf({ ...receiver, isType: false })
      : [receiver];
    return ancestry.findIndex((each) =>
      each.is === "instance"
        ? extended.is === "instance" && hierarchy.isSame(each.type, extended.type)
        : each.is === "foreign" && !!each.typed &&
          each.name.toLowerCase() === nameOfType(extension.receiver)?.toLowerCase()
    );
  }

  #candidates(use: Use): Declaration[] {
    const { resolver } = this,
      { symbols, files, modules } = resolver.graph,
      user = resolver.fileOf(use.scope);
    const { languageId, parsed: { imports } } = files[user], ending = `.${use.name}`;
    const { everywhere, free, byHome } = this.#members(`${languageId} ${use.name}`);
    const homes = imports.flatMap(({ specifier, names }) =>
      names[0]?.name === "*"
        ? specifier
        : specifier.endsWith(ending)
        ? specifier.replace(".Companion.", ".").slice(0, -ending.length)
        : []
    );
    const elsewhere = [
      ...everywhere,
      ...free.filter((symbol) => modules.siblingsOf(user).has(symbols.file[symbol])),
      ...homes.flatMap((home) => byHome.get(home) ?? []),
    ].sort((a, b) => a - b).flatMap((symbol) => {
      const file = symbols.file[symbol],
        { line } = files[file].parsed.definitions[symbols.definition[symbol]];
      return resolver.syntaxOf(file)?.byName.get(use.name)?.declarations
        ?.filter((each) => each.line === line && each.owner.kind === "extension") ?? [];
    });
    const around = [...outward(use.scope)].flatMap((scope) => [scope, ...this.#typesSeenIn(scope)])
      .flatMap(({ extensions }) => extensions?.get(use.name) ?? []);
    return [...new Set([...around, ...elsewhere])];
  }

  /** For a language and a name, the members that may be extensions, by what brings each into view. */
  readonly #members = remembered((key) => {
    const { symbols, files } = this.resolver.graph, [languageId] = key.split(" ", 1);
    const everywhere: number[] = [], free: number[] = [], byHome = new Map<string, number[]>();
    for (const symbol of symbols.named(hashName(key.slice(languageId.length + 1)))) {
      const file = files[symbols.file[symbol]], { parsed } = file, definition = symbols.definition[symbol];
      if (symbols.isTopLevel(symbol) || file.languageId !== languageId) continue;
      const parent = parsed.parentOf(definition), [home] = parsed.namespaces;
      if (parent >= 0 && parsed.kindOf(parent) === "extension") everywhere.push(symbol);
      else if (parent >= 0) append(byHome, `${home}.${qualifiedName(parsed.definitions, parent)}`, symbol);
      else if (parsed.isExported(definition)) {
        free.push(symbol);
        append(byHome, home, symbol);
      }
    }
    return { everywhere, free, byHome };
  });

  /** The parts of the receiver's type and of its supertypes. */
  #typesSeenIn(scope: Scope): Scope[] {
    const { hierarchy, calls } = this.resolver;
    const self = hasMembers(scope) ? hierarchy.selfIn(scope) : calls.receiverIn(scope);
    return (self?.is === "instance" ? hierarchy.ancestryOf(self) : [])
      .flatMap((each) => each.is === "instance" ? hierarchy.partsOf(each.type) : []);
  }
}

function declarationsIn(meaning: Meaning): readonly Declaration[] {
  return meaning.is === "several"
    ? meaning.options.flatMap(declarationsIn)
    : meaning.is === "declared"
    ? meaning.declarations
    : [];
}
