/** Namespaces that any file may add to, as in C++. A file sees what those that it includes have put there. */

import { remembered } from "../../base/collections.ts";
import { hashName } from "../../base/words.ts";
import { type Declaration, hasMembers, isScope, namespaceOf } from "../../model/syntax.ts";
import { fitting } from "./lookup.ts";
import { Memo } from "./memo.ts";
import type { Resolver, Wanted } from "./resolver.ts";
import { isBodyOf, nameOfType, taking } from "./signatures.ts";
import type { Declared, Meaning } from "./values.ts";

export class Namespaces {
  readonly #found = new Memo<string, Meaning | undefined>(undefined);
  readonly #views = new Map<number, ReadonlySet<number>>();

  constructor(private readonly resolver: Resolver) {}

  find(path: string, wanted: Wanted, user: number): Meaning | undefined {
    const { name, isType, isCall, arguments: given } = wanted;
    return this.#found.of(`${user} ${path} ${name} ${+!!isType}${+!!isCall} ${given?.length}`, () => {
      const view = this.#viewOf(user), definers = this.#definersOf(path, name, user);
      const seen = fitting(
        this.#declaredIn([user, ...definers.filter((file) => file !== user && view.has(file))], path, name),
        wanted,
        this.resolver.rulesOfFile(user)!,
      );
      const unseen = definers.filter((file) => !view.has(file));
      const values = seen.filter(({ role }) => role !== "type");
      if (values.length > 0) return this.#withBodies(taking(values, given), name, path, user, unseen);
      return this.#type(seen, wanted, path, user, unseen) ??
        (isType || path !== "" ? undefined : this.#linked(name, user, unseen));
    });
  }

  /** A header may declare a function in a way that is not understood. Then it means the only one that is linked. */
  #linked(name: string, user: number, unseen: readonly number[]): Declared | undefined {
    const { files } = this.resolver.graph, definers = unseen.filter((file) => this.#exports(file, name));
    const isAnnounced = definers.length === 1 &&
      this.#viewOf(definers[0]).intersection(this.#viewOf(user)).values()
        .some((file) => file !== user && files[file].parsed.uses.has(hashName(name)));
    const functions = isAnnounced
      ? this.#declaredIn(definers, "", name).filter(({ role }) => role === "function")
      : [];
    return functions.length > 0 ? declared(functions) : undefined;
  }

  /** A prototype and its body are one function. */
  #withBodies(
    seen: readonly Declaration[],
    name: string,
    path: string,
    user: number,
    unseen: number[],
  ): Declared {
    const isOwn = ({ owner }: Declaration) => this.resolver.fileOf(owner) === user;
    const prototypes = seen.filter((each) =>
      each.isPrototype && !seen.some((body) => isOwn(body) && isBodyOf(body, each))
    );
    if (prototypes.length === 0) return declared(seen);

    const linked = this.#declaredIn(unseen.filter((file) => this.#exports(file, name)), path, name)
      .filter(({ isPrototype, role }) => !isPrototype && role !== "type");
    const alike = linked.filter((each) => prototypes.some((prototype) => isBodyOf(each, prototype)));
    const bodies = alike.length > 0 ? alike : linked;
    const headers = prototypes.map(({ owner }) => this.resolver.fileOf(owner));
    // Each body that has seen the prototype is for another build. Any other may be another program's.
    const own = bodies.filter(({ owner }) =>
      headers.some((header) => this.#viewOf(this.resolver.fileOf(owner)).has(header))
    );
    const isOne = new Set(bodies.map(({ owner }) => owner.file)).size === 1 &&
      seen.every((each) => each.isPrototype);
    return { is: "declared", declarations: [...seen, ...isOne ? bodies : own], rivals: bodies };
  }

  #type(seen: readonly Declaration[], wanted: Wanted, path: string, user: number, unseen: number[]) {
    const { name, isType } = wanted, isClass = ({ value }: Declaration) => value?.kind !== "alias";
    const isForward = ({ value }: Declaration) => value?.kind === "alias" && nameOfType(value.type) === name;
    let classes = seen.filter(isClass);
    if (isType && seen.every(isForward)) {
      const namespace = seen.length === 0 && this.#namespace(path, name, user);
      if (namespace) return declared([namespace]);
      classes = this.#typesOutOfView(path, name, user, unseen);
    }
    const aliases = seen.filter((each) => !isClass(each));
    const options = [...Map.groupBy(classes, ({ owner }) => owner.file).values()]
      .map((own) => declared([...own, ...aliases]));
    if (options.length > 1) return { is: "several", options } as const;
    return options[0] ?? (aliases.length > 0 ? declared(aliases) : undefined);
  }

  /** A header may name a type that it has only announced, or that its includer has brought in. */
  #typesOutOfView(path: string, name: string, user: number, unseen: readonly number[]): Declaration[] {
    const { files } = this.resolver.graph, { modules } = this.resolver.rulesOfFile(user)!;
    const typesIn = (some: number[]) =>
      this.#declaredIn(some, path, name).filter(({ role, value }) =>
        role === "type" && isScope(value) && value.kind !== "namespace" &&
        (value.kind !== "alias" || nameOfType(value.type) !== name)
      );
    const own = typesIn(unseen.filter((file) => this.#viewOf(file).has(user)));
    return own.length > 0 ? own : typesIn(unseen.filter((file) => modules.sharesTypes!(files[file].path)));
  }

  /** Any one of its parts stands for a namespace. */
  #namespace(path: string, name: string, user: number): Declaration | undefined {
    if (this.resolver.rulesOfFile(user)!.library.prelude.has(name)) return undefined;
    const { files } = this.resolver.graph, whole = path ? `${path}.${name}` : name;
    for (const file of this.#viewOf(user)) {
      if (!files[file].parsed.namespaces.some((each) => `${dotted(each)}.`.startsWith(`${whole}.`))) continue;
      const found = this.#declaredIn([file], path, name).find(({ value }) => value?.kind === "namespace");
      if (found) return found;
    }
  }

  #declaredIn(files: readonly number[], path: string, name: string): Declaration[] {
    return this.resolver.syntaxOfAll(files).flatMap(({ byName }) => byName.get(name)?.declarations ?? [])
      .filter((each) => this.#homeOf(each) === path);
  }

  /** The path of the namespace that holds it, if one does. */
  #homeOf({ owner, role, value }: Declaration): string | undefined {
    if (role === "type" && isScope(value) && value.path !== undefined) return value.path;
    if (owner.kind === "extension") {
      const self = this.resolver.hierarchy.selfIn(owner);
      return self.is === "instance" && self.type.kind === "namespace" ? namespaceOf(self.type) : undefined;
    }
    const holder = owner.isUnscoped ? owner.parent! : owner;
    // A function that the parser could not close seems to hold those that follow.
    return holder.kind === "namespace" || (role === "function" && !hasMembers(holder))
      ? namespaceOf(holder)
      : undefined;
  }

  #definersOf(path: string, name: string, user: number): number[] {
    const { symbols, files } = this.resolver.graph, namespace = hashName(path.split(".").at(-1)!);
    const named = symbols.named(hashName(name)).filter((symbol) => {
      const { family, parsed } = files[symbols.file[symbol]];
      return family === files[user].family &&
        (symbols.isTopLevel(symbol) || symbols.isType(symbol) ||
          parsed.ownerHashOf(symbols.definition[symbol]) === namespace);
    });
    return [...new Set(named.map((symbol) => symbols.file[symbol]))];
  }

  #exports(file: number, name: string): boolean {
    const { symbols, files } = this.resolver.graph;
    return symbols.namedIn(hashName(name), file).some((symbol) =>
      !symbols.isDeclaration(symbol) && files[file].parsed.isExported(symbols.definition[symbol])
    );
  }

  #viewOf(file: number): ReadonlySet<number> {
    if (!this.#views.has(file)) this.#views.set(file, new Set(this.resolver.graph.modules.exposedBy(file)));
    return this.#views.get(file)!;
  }
}

const dotted = remembered((namespace) => namespace.replaceAll("::", "."));

function declared(declarations: readonly Declaration[]): Declared {
  return { is: "declared", declarations };
}
