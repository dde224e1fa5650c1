import { groupBy } from "../../base/collections.ts";
import { hashName } from "../../base/words.ts";
import type { ImportBinding } from "../../languages/name_rules.ts";
import { firstOf, nearestBy } from "../../languages/resolving.ts";
import { ALL_NAMES } from "../../languages/syntax.ts";
import type { Declaration } from "../../model/syntax.ts";
import { fitting } from "./lookup.ts";
import { Memo } from "./memo.ts";
import type { BoundImport, Resolver, Wanted } from "./resolver.ts";
import {
  type Foreign,
  foreign,
  type Meaning,
  type Module,
  NOT_KNOWN,
  UNKNOWN,
  type Value,
} from "./values.ts";

const NO_FILES: ReadonlySet<number> = new Set();

/** Follows names across files: through imports, packages, re-exports and renames. */
export class Imports {
  readonly #bindings = new Map<number, Map<string, BoundImport[]>>();
  readonly #files = new Map<string, ReadonlySet<number>>();
  readonly #found = new Memo<string, Meaning | undefined>(undefined);

  constructor(private readonly resolver: Resolver) {}

  /** By local name. */
  bindingsOf(file: number): ReadonlyMap<string, readonly BoundImport[]> {
    if (!this.#bindings.has(file)) {
      const { files, modules } = this.resolver.graph, rules = this.resolver.rulesOfFile(file)?.modules;
      const all = files[file].parsed.imports.flatMap((imported) => {
        const packageName = () => {
          const [first] = modules.resolve(file, imported).files;
          return files[first]?.parsed.namespaces[0];
        };
        return rules?.bindingsOf(imported, packageName).map((each) => ({ ...each, imported })) ?? [];
      });
      this.#bindings.set(file, groupBy(all, ({ local }) => [local], (each) => each));
    }
    return this.#bindings.get(file)!;
  }

  /** What a name that the file does not declare means there; undefined when it is the language's own. */
  inView(file: number, wanted: Wanted & { readonly line: number }): Meaning | undefined {
    const bindings = this.bindingsOf(file), named = this.#bindingsFor(file, wanted);
    const binding = named.findLast(({ imported }) => imported.line <= wanted.line) ?? named.at(0);
    return this.#found.of(`in ${file} ${binding?.imported.line} ${keyOf(wanted)}`, () => {
      const { modules, library } = this.resolver.rulesOfFile(file)!;
      const isPlain = [library.nothing, library.unknown, library.prelude].some((words) =>
        words.has(wanted.name)
      );
      return (binding && this.follow(file, binding, wanted)) ??
        this.#declaredIn(this.resolver.graph.modules.siblingsOf(file), file, wanted) ??
        this.#opened(file, bindings.get("*") ?? [], wanted) ??
        firstOf(
          modules.opened ?? [],
          (specifier) =>
            this.#declaredIn(this.filesOf({ is: "module", from: file, specifier }), file, wanted),
        ) ??
        (modules.areItems && wanted.isCall && !isPlain && this.#isFreeFunction(wanted.name)
          ? NOT_KNOWN
          : undefined) ??
        (modules.topModules?.test(wanted.name) && !isPlain && !wanted.isCall
          ? { is: "value", value: { is: "module", from: file, specifier: wanted.name } }
          : undefined);
    });
  }

  /** What an import brings in. */
  follow(file: number, { path: [root, ...members] }: ImportBinding, wanted: Wanted = { name: "" }): Meaning {
    const { lookup, inference } = this.resolver, rules = this.resolver.rulesOfFile(file)!;
    const own = rules.modules.areItems ? this.#exported(file, { name: root, isType: true }) : undefined;
    let meaning: Meaning = own?.is === "declared"
      ? own
      : { is: "value", value: { is: "module", from: file, specifier: root } };
    members.forEach((name, i) => {
      const step = i < members.length - 1 ? { name, isType: true } : { ...wanted, name };
      meaning = lookup.memberOf(inference.valueOfMeaning(meaning), step, rules);
    });
    return meaning;
  }

  memberOf(module: Module, wanted: Wanted): Meaning {
    const { from, specifier } = module, rules = this.resolver.rulesOfFile(from)!;
    const { separator, arePackages } = rules.modules, files = this.filesOf(module), [only] = files;
    const inner: Module | undefined = separator
      ? {
        is: "module",
        from,
        specifier: specifier + (specifier.endsWith(separator) ? "" : separator) + wanted.name,
      }
      : undefined;
    const [innerFile] = inner ? this.filesOf(inner) : [];
    const submodule: Meaning | undefined = inner && innerFile !== undefined && !files.has(innerFile)
      ? { is: "value", value: inner }
      : undefined;
    if (submodule && wanted.isType && rules.modules.areItems) return submodule;
    const found = arePackages || files.size > 1
      ? this.#declaredIn(files, from, wanted)
      : files.size === 1
      ? this.#exported(only, wanted, true) ?? this.#ofDefault(module, wanted) ?? this.#exported(only, wanted)
      : undefined;
    if (found ?? submodule) return (found ?? submodule)!;
    if (files.size > 0 && !(arePackages && inner)) return NOT_KNOWN;
    if (!this.#isLibrary(module)) return inner ? { is: "value", value: inner } : NOT_KNOWN;
    if (rules.library.unknown.has(wanted.name)) return NOT_KNOWN;
    const member: Value = inner && !wanted.isCall
      ? inner
      : this.resolver.collections.memberOf(this.asForeign(module), wanted.name, rules.library);
    return { is: "value", value: member };
  }

  filesOf({ from, specifier }: Module): ReadonlySet<number> {
    const key = `${from} ${specifier}`;
    if (!this.#files.has(key)) {
      const imported = { specifier, names: ALL_NAMES, line: 0, reexport: false, deferred: false };
      const { files, wholePackage } = this.resolver.graph.modules.resolve(from, imported);
      this.#files.set(
        key,
        wholePackage || !this.resolver.rulesOfFile(from)!.modules.arePackages ? files : NO_FILES,
      );
    }
    return this.#files.get(key)!;
  }

  /** A path that leads out of the repository names a library's type or value. Any other value stays as it is. */
  settle(value: Value): Value {
    if (value.is !== "module" || this.filesOf(value).size > 0) return value;
    return this.#isLibrary(value) ? this.asForeign(value) : UNKNOWN;
  }

  asForeign({ from, specifier }: Module): Foreign {
    const separator = this.resolver.rulesOfFile(from)!.modules.separator;
    const [name, owner] = separator ? specifier.split(separator).reverse() : [specifier];
    return { ...foreign(name), owner: owner ? foreign(owner) : undefined };
  }

  /** After `mod spawn; pub use spawn::spawn;` a path goes through the module, and any other use means the function. */
  #bindingsFor(file: number, { name, isType }: Wanted): readonly BoundImport[] {
    const all = this.bindingsOf(file).get(name) ?? [];
    if (all.length < 2 || !this.resolver.rulesOfFile(file)!.modules.areItems) return all;
    const alike = all.filter(({ imported }) => (imported.form === "mod") === !!isType);
    return alike.length > 0 ? alike : all;
  }

  #isFreeFunction(name: string): boolean {
    const { symbols, files } = this.resolver.graph;
    return symbols.named(hashName(name)).some((symbol) =>
      files[symbols.file[symbol]].parsed.kindOf(symbols.definition[symbol]) === "function"
    );
  }

  #isLibrary({ from, specifier }: Module): boolean {
    return this.resolver.graph.modules.isLibrary(from, specifier);
  }

  /** CommonJS exports one value, whose members are the module's. */
  #ofDefault(module: Module, wanted: Wanted): Meaning | undefined {
    const { lookup, inference } = this.resolver, [file] = this.filesOf(module);
    const rules = this.resolver.rulesOfFile(module.from)!;
    if (!rules.modules.exportsByStatement) return undefined;
    if (wanted.name === "default") return { is: "value", value: module };
    return this.#found.guard(`default ${file} ${keyOf(wanted)}`, () => {
      const whole = this.#exported(file, { name: "default" });
      const member = whole && lookup.memberOf(inference.valueOfMeaning(whole), wanted, rules);
      return member?.is === "declared" ? member : undefined;
    });
  }

  /** A top-level name of a package. */
  #declaredIn(files: ReadonlySet<number>, user: number, wanted: Wanted): Meaning | undefined {
    const { symbols, files: all } = this.resolver.graph, rules = this.resolver.rulesOfFile(user)!;
    if (files.size === 0) return undefined;
    // An import names an extension as it would a function.
    const isImport = !wanted.scope && rules.isIncomplete;
    const definers = new Set(
      symbols.named(hashName(wanted.name))
        .filter((symbol) => files.has(symbols.file[symbol]) && (symbols.isTopLevel(symbol) || isImport))
        .map((symbol) => symbols.file[symbol]),
    );
    const syntaxes = this.resolver.syntaxOfAll(definers);
    const declared = fitting(
      syntaxes.flatMap((
        { root },
      ) => [...root.names?.get(wanted.name) ?? [], ...isImport && root.extensions?.get(wanted.name) || []]),
      wanted,
      rules,
    );
    if (declared.length === 0) return syntaxes.length < definers.size ? NOT_KNOWN : undefined;
    if (declared.some(({ role }) => role !== "type")) return { is: "declared", declarations: declared };
    const isBeside = ({ owner }: Declaration) =>
      all[this.resolver.fileOf(owner)].parsed.namespaces[0] === all[user].parsed.namespaces[0];
    const beside = declared.filter(isBeside);
    const nearest = nearestBy(
      all[user].path,
      beside.length > 0 ? beside : declared,
      ({ owner }) => owner.file.path,
    )!;
    return { is: "declared", declarations: [nearest] };
  }

  /** What importing a name from a file gives. With `isStrict`, never what the file keeps to itself. */
  #exported(file: number, wanted: Wanted, isStrict = false): Meaning | undefined {
    return this.#found.of(`from ${file} ${isStrict} ${keyOf(wanted)}`, () => {
      const { symbols, files } = this.resolver.graph, rules = this.resolver.rulesOfFile(file);
      if (!rules) return NOT_KNOWN;
      const { name } = wanted, nameHash = hashName(name), { parsed } = files[file];
      const isShared = ({ imported }: BoundImport) => imported.reexport || rules.modules.areItems;
      const bindings = this.bindingsOf(file), binding = this.#bindingsFor(file, wanted).find(isShared);
      const defined = symbols.namedIn(nameHash, file).map((symbol) => symbols.definition[symbol]);
      if (defined.length > 0 || (!binding && (name === "default" || parsed.uses.has(nameHash)))) {
        const syntax = this.resolver.syntaxOf(file);
        if (!syntax) return NOT_KNOWN;
        const isHidden = rules.modules.exportsByStatement && (isStrict || binding) &&
          !defined.some((each) => parsed.isExported(each) && parsed.parentOf(each) < 0);
        const declarations = syntax.exports.get(name) ??
          (isHidden ? [] : fitting(syntax.root.names?.get(name), wanted, rules));
        if (declarations.length > 0) return { is: "declared", declarations };
      }
      const followed = binding && this.follow(file, binding, wanted);
      if (followed && followed !== NOT_KNOWN) return followed;
      return this.#opened(file, (bindings.get("*") ?? []).filter(isShared), wanted);
    });
  }

  /** Among the imports that bring in every name. */
  #opened(file: number, wildcards: readonly BoundImport[], wanted: Wanted): Meaning | undefined {
    const { inference, hierarchy } = this.resolver,
      { arePackages } = this.resolver.rulesOfFile(file)!.modules;
    let first: Meaning | undefined;
    for (const wildcard of wildcards) {
      // Each branch of a conditional import is for another build.
      if (first && wildcard.imported.form !== "variant") break;
      const opened = inference.valueOfMeaning(this.follow(file, wildcard, { name: "", isType: true }));
      let found: Meaning | undefined;
      if (opened.is === "instance") found = hierarchy.memberOf(opened, wanted, true);
      else if (opened.is === "module") {
        const files = this.filesOf(opened), [only] = files;
        if (arePackages) found = this.#declaredIn(files, file, wanted);
        else if (only !== undefined && only !== file) found = this.#exported(only, wanted, true);
      }
      if (first?.is === "declared" && found?.is === "declared") {
        first = { ...first, declarations: [...first.declarations, ...found.declarations] };
      } else if (found?.is !== "missing") first ??= found;
    }
    return first;
  }
}

function keyOf({ name, isType, isCall, typeArgumentCount }: Wanted): string {
  return `${name} ${+!!isType}${+!!isCall}${typeArgumentCount ?? 0}`;
}
