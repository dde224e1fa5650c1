import { hashName } from "../base/words.ts";
import { KEYWORDS } from "../index/keywords.ts";
import { type NameUse, qualifierTag, type UseForm } from "../index/packed/uses.ts";
import { languageById } from "../languages/mod.ts";
import { ANY_FAMILY, isCallableKind, isTemplateLanguage, isTypeKind } from "../model/tags.ts";
import type { DefinitionId } from "./definition_id.ts";
import type { Graph } from "./graph.ts";
import type { Callees, MeaningOnLine, NameOnLine } from "./reference.ts";
import { type Binding, FileView } from "./file_view.ts";

const SUPER = qualifierTag(hashName("super"));
/** A call that nothing binds may still mean any of a few namesakes. */
const MOST_GUESSED = 4;

/** Uses by the lexical scan alone, for the languages and the definitions that the resolver cannot see. */
export class LexicalUses {
  readonly #scopes = new Map<number, FileView>();

  constructor(private readonly graph: Graph) {}

  mentions(file: number, spelling: string, target: DefinitionId): NameOnLine[] {
    const { files, symbols, links } = this.graph, { parsed } = files[target.file];
    const key = parsed.keyOf(target.definition),
      isRenamed = spelling !== parsed.definitions[target.definition].name;
    const isTarget = (symbol: number) =>
      symbols.file[symbol] === target.file && parsed.keyOf(symbols.definition[symbol]) === key;
    return this.#bind(file, spelling).flatMap(({ line, form, binding }): NameOnLine[] => {
      const sources = links[file].imports.filter((each) => each.line === line),
        isImport = sources.length > 0 && files[file].parsed.imports.some((each) => each.line === line);
      const mention = { line, spelling, isCall: form.isCall, isImport };
      const sure = this.#sure(file, hashName(spelling), { line, form }, binding);
      if (sure?.symbols.some(isTarget)) return [{ ...mention, verdict: "bound", evidence: sure.evidence }];
      // What is called on the receiver may be inherited or overridden, and the scan knows no supertypes.
      const mayBeOnSelf = form.isOnSelf || (!form.isMember && form.isCall && this.#hasImplicitSelf(file));
      const isMember = parsed.ownerHashOf(target.definition) !== 0;
      if (sure && !(mayBeOnSelf && isMember && this.#ownersAt(file, line).length > 0)) return [];
      // A name that is imported under another binds to nothing on its own line, but the import says where it is from.
      const definers = sources.filter((each) => files[each.file].parsed.definesHash(hashName(spelling)));
      if (definers.length > 0 && parsed.ownerHashOf(target.definition) === 0) {
        return definers.some((each) => each.file === target.file)
          ? [{ ...mention, verdict: "bound", evidence: "import" }]
          : [];
      }
      const evidence = binding?.symbols.some(isTarget) ? binding.evidence : "unresolved";
      return isRenamed && evidence === "unresolved" ? [] : [{ ...mention, verdict: "possible", evidence }];
    });
  }

  likelyMeaningsOf(file: number, nameHash: number, form: UseForm): DefinitionId[] {
    const { symbols } = this.graph, { start, end } = symbols.range(nameHash);
    if (start === end) return [];
    const meant = this.#scopeOf(file).bind(nameHash, form)?.symbols ??
      (form.isCall && end - start <= MOST_GUESSED ? symbols.named(nameHash) : []);
    return meant.map((symbol) => ({ file: symbols.file[symbol], definition: symbols.definition[symbol] }));
  }

  /** Each line where code has the name, with what the scan is sure that it means. */
  meaningsIn(file: number, name: string): MeaningOnLine[] {
    const { symbols } = this.graph;
    return this.#bind(file, name).map(({ line, form, binding }) => {
      const [symbol] = this.#sure(file, hashName(name), { line, form }, binding)?.symbols ?? [];
      const id = symbol === undefined
        ? undefined
        : { file: symbols.file[symbol], definition: symbols.definition[symbol] };
      return { line, means: id };
    });
  }

  unbound(file: number, name: string): { line: number; isMember: boolean }[] {
    return this.#bind(file, name).filter(({ binding }) => !binding).map(({ line, form }) => ({
      line,
      isMember: form.isMember,
    }));
  }

  calleesOf({ file, definition }: DefinitionId): Callees {
    const { files, symbols } = this.graph,
      { parsed } = files[file],
      { line: first, endLine, kind } = parsed.definitions[definition];
    const known: Callees["known"][number][] = [], unknown: Callees["unknown"][number][] = [];
    for (const nameHash of parsed.uses.keys()) {
      const [namesake] = symbols.named(nameHash);
      if (namesake === undefined) continue;
      for (const { line, form } of parsed.uses.of(nameHash)) {
        if (!(form.isCall || kind === "template") || line < first || line > endLine) continue;
        const binding = this.#scopeOf(file).bind(nameHash, form);
        const sure = this.#sure(file, nameHash, { line, form }, binding);
        const symbol = sure?.symbols.find((each) => !symbols.isDeclaration(each)) ?? sure?.symbols[0];
        const id = {
          file: symbols.file[symbol ?? namesake],
          definition: symbols.definition[symbol ?? namesake],
        };
        const { name, kind: its } = files[id.file].parsed.definitions[id.definition];
        if (symbol !== undefined && (isCallableKind(its) || isTypeKind(its) || its === "macro")) {
          known.push({ id, line, isDispatched: false });
        } else unknown.push({ name, line });
      }
    }
    return { known: known.sort((a, b) => a.line - b.line), unknown: unknown.sort((a, b) => a.line - b.line) };
  }

  /** The scan's binding where it is no guess, narrowed or mended by the type that the use is written in. */
  #sure(file: number, nameHash: number, { line, form }: NameUse, binding?: Binding): Binding | undefined {
    const { files, symbols, links } = this.graph;
    const parsedOf = (symbol: number) => files[symbols.file[symbol]].parsed;
    const ownerOf = (symbol: number) => parsedOf(symbol).ownerHashOf(symbols.definition[symbol]);
    const isHere = (symbol: number) => symbols.file[symbol] === file;
    const isInView = (symbol: number) =>
      isHere(symbol) || binding?.symbols.includes(symbol) ||
      links[file].targets.includes(symbols.file[symbol]);
    // Many modules call their table `M`.
    const isOneDefinition = (all: readonly number[]) =>
      new Set(all.filter((symbol) => !symbols.isDeclaration(symbol)).map((symbol) => symbols.file[symbol]))
        .size < 2;
    if (!form.isMember && this.#mayBeLocal(file, nameHash, line)) return undefined;
    const isOnSelf = form.isOnSelf && form.qualifier !== SUPER;
    const mayBeOwn = isOnSelf || (!form.isMember && this.#hasImplicitSelf(file));
    for (const owner of mayBeOwn ? this.#ownersAt(file, line) : []) {
      const own = symbols.named(nameHash).filter((symbol) => ownerOf(symbol) === owner && isInView(symbol));
      if (own.length === 0) continue;
      // A bare name that is not called may be a local variable.
      if (!isOnSelf && !form.isCall && !own.every((symbol) => symbols.isType(symbol))) return undefined;
      return isOneDefinition(own)
        ? { symbols: own, evidence: own.some(isHere) ? "same file" : "import" }
        : undefined;
    }
    if (!binding) return undefined;
    const { evidence } = binding;
    // Definitions may differ only as overloads, or as a prototype and its body.
    const keys = new Set(binding.symbols.map((symbol) => parsedOf(symbol).keyOf(symbols.definition[symbol])));
    const owner = ownerOf(binding.symbols[0]);
    // A template imports nothing, so there a type's name is all that it takes.
    const isByType = isTemplateLanguage(files[file].languageId) && files[file].family !== ANY_FAMILY &&
      (form.isMember
        ? owner !== 0 && form.qualifier === qualifierTag(owner)
        : symbols.isType(binding.symbols[0]));
    const isGuess = evidence === "member of a used type" || (evidence === "name only" && !isByType);
    if (form.isOnSelf || isGuess || keys.size > 1) return undefined;
    const isBeside = evidence === "same package" && isTemplateLanguage(files[file].languageId);
    if (owner === 0 || isBeside) return binding;
    if (!form.isMember) return evidence === "import" ? binding : undefined;
    // A qualifier's tag is short, and may be another name's.
    const isNamed = KEYWORDS.has(owner) || files[file].parsed.uses.of(owner).some((use) => use.line === line);
    return isNamed && isOneDefinition(binding.symbols) ? binding : undefined;
  }

  /** Whether a parameter or a local of that name is declared above, in a definition that holds the line. */
  #mayBeLocal(file: number, nameHash: number, line: number): boolean {
    const { parsed } = this.graph.files[file];
    return parsed.uses.of(nameHash).some((use) =>
      use.form.isLocal && use.line <= line &&
      line <= (parsed.definitions[parsed.definitionAt(use.line)]?.endLine ?? use.line)
    );
  }

  /** The name hashes of the types and functions around a line, innermost first. */
  #ownersAt(file: number, line: number): number[] {
    const { parsed } = this.graph.files[file], owners: number[] = [];
    for (let around = parsed.definitionAt(line); around >= 0; around = parsed.parentOf(around)) {
      owners.push(parsed.nameHashOf(around), parsed.ownerHashOf(around));
    }
    return owners.filter((owner) => owner !== 0);
  }

  /** Where methods are sent as messages, a bare name is never one. */
  #hasImplicitSelf(file: number): boolean {
    return !languageById(this.graph.files[file].languageId ?? "")?.lexicon?.message;
  }

  #bind(file: number, name: string) {
    const nameHash = hashName(name), scope = this.#scopeOf(file);
    return this.graph.files[file].parsed.uses.of(nameHash).map((use) => ({
      ...use,
      binding: scope.bind(nameHash, use.form),
    }));
  }

  #scopeOf(file: number): FileView {
    if (!this.#scopes.has(file)) this.#scopes.set(file, new FileView(this.graph.modules, file));
    return this.#scopes.get(file)!;
  }
}
