import { groupBy, memoize } from "../base/collections.ts";
import { hashName } from "../base/words.ts";
import { isKeyword } from "../index/keywords.ts";
import type { UseForm } from "../index/packed/uses.ts";
import { canUseNamesOf } from "../model/tags.ts";
import { constructedBy, type DefinitionId, keyOfDefinition } from "./definition_id.ts";
import type { Graph } from "./graph.ts";
import { LexicalUses } from "./lexical_uses.ts";
import { calleesOf, type Lines } from "./names/callees.ts";
import { inheritsConstructor, receiverCallsIn } from "./names/constructors.ts";
import { Definitions } from "./names/definitions.ts";
import { implementationsOf } from "./names/implementations.ts";
import { danglingIn, lacksMethod, unfitCallsIn } from "./names/faults.ts";
import { LazyResolver, type SyntaxReader } from "./names/lazy_resolver.ts";
import { meaningsIn } from "./names/meanings.ts";
import type { Resolver } from "./names/resolver.ts";
import { type Spelling, spellingsOf } from "./names/spellings.ts";
import { otherReferencesIn, referenceAt } from "./names/uses.ts";
import { definitionNamed, redeclarationsOf, stringsNaming } from "./redeclarations.ts";
import type {
  Callees,
  Dangling,
  MeaningOnLine,
  NameOnLine,
  Reference,
  UnfitCall,
  Verdict,
} from "./reference.ts";

export type CallGraph = Pick<
  References,
  "graph" | "to" | "calleesOf" | "calleesIn" | "implementationsOf" | "dangling"
>;

const STRENGTH: Record<Verdict, number> = { bound: 4, dispatched: 2, possible: 0 };

const lexicalUsesOf = memoize((graph: Graph) => new LexicalUses(graph));

/** The one door to who uses, calls and implements what, in one state of a repository. */
export class References {
  readonly #resolver: Resolver;
  readonly definitions: Definitions;
  readonly #lexical: LexicalUses;
  readonly #references = new Map<string, readonly Reference[]>();
  readonly #implementations = new Map<string, readonly DefinitionId[]>();

  constructor(readonly graph: Graph, read: SyntaxReader) {
    this.#resolver = new LazyResolver(graph, read);
    this.definitions = new Definitions(this.#resolver);
    this.#lexical = lexicalUsesOf(graph);
  }

  /**
   * What a name probably means, by the scan that links the map. It needs no syntax, so a ranking can ask it of
   * hundreds of names. It is never stated as a fact.
   */
  static likelyMeaningsOf(graph: Graph, file: number, nameHash: number, form: UseForm): DefinitionId[] {
    return lexicalUsesOf(graph).likelyMeaningsOf(file, nameHash, form);
  }

  /** The uses of a definition and of its overloads, by file and line. */
  async to(target: DefinitionId, signal?: AbortSignal): Promise<readonly Reference[]> {
    const key = keyOfDefinition(this.graph, target);
    if (!this.#references.has(key)) {
      const type = constructedBy(this.graph, target);
      this.#references.set(
        key,
        await (type ? this.#constructions(target, type, signal) : this.#find(target, signal)),
      );
    }
    return this.#references.get(key)!;
  }

  async callersOf(target: DefinitionId, signal?: AbortSignal): Promise<Reference[]> {
    return (await this.to(target, signal)).filter(({ isCall }) => isCall);
  }

  /** What its body calls in this repository. */
  async calleesOf(caller: DefinitionId, signal?: AbortSignal): Promise<Callees> {
    const { line, endLine } = this.graph.files[caller.file].parsed.definitions[caller.definition];
    const { known, unknown } = await this.calleesIn({ file: caller.file, line, endLine }, signal) ??
      this.#lexical.calleesOf(caller);
    const named = this.graph.modules.namedBy(caller.file).flatMap((each) => {
      const id = line <= each.line && each.line <= endLine && definitionNamed(this.graph, each);
      return id ? [{ id, line: each.line, isDispatched: false, isPassed: !!each.member }] : [];
    });
    return { known: [...known, ...named].sort((a, b) => a.line - b.line), unknown };
  }

  /** The same for any lines. Undefined where only the lexical scan sees the file. */
  calleesIn(lines: Lines, signal?: AbortSignal): Promise<Callees | undefined> {
    return calleesOf(this.definitions, lines, (id) => this.implementationsOf(id, signal), signal);
  }

  /** A type's subtypes or a member's overrides, direct and indirect, the nearest first. */
  async implementationsOf(target: DefinitionId, signal?: AbortSignal): Promise<readonly DefinitionId[]> {
    const key = keyOfDefinition(this.graph, target);
    if (!this.#implementations.has(key)) {
      const found = constructedBy(this.graph, target)
        ? []
        : await implementationsOf(this.definitions, target, signal);
      this.#implementations.set(key, found);
    }
    return this.#implementations.get(key)!;
  }

  /** For each file, the lines where its code has the name, and what is known of its meaning there. */
  meaningsIn(name: string, files: readonly number[], signal?: AbortSignal): Promise<MeaningOnLine[][]> {
    return this.#resolver.map(files, (file) => {
      const syntax = this.#resolver.syntaxOf(file), { parsed } = this.graph.files[file];
      const defined = parsed.definesHash(hashName(name))
        ? parsed.definitions.flatMap((each, definition) =>
          each.name === name && each.kind !== "extension"
            ? [{ line: each.line, means: { file, definition } }]
            : []
        )
        : [];
      return [
        ...defined,
        ...syntax ? meaningsIn(this.definitions, syntax, name) : this.#lexical.meaningsIn(file, name),
      ];
    }, signal);
  }

  /** The lines of some files where a name means nothing that the repository or a library is known to have. */
  async dangling(
    name: string,
    files: readonly number[],
    signal?: AbortSignal,
  ): Promise<(Dangling & { file: number })[]> {
    const resolver = this.#resolver, all = new Set(this.graph.usersOf(name));
    const users = files.filter((file) => all.has(file));
    const lines = await resolver.map(users, (file) => {
      const syntax = resolver.syntaxOf(file);
      return syntax ? danglingIn(resolver, syntax, name) : this.#lexical.unbound(file, name);
    }, signal);
    return users.flatMap((file, i) => lines[i].map((use) => ({ file, ...use })));
  }

  /** The calls on some lines of a file whose arguments do not fit. */
  async unfitCalls(file: number, lines: ReadonlySet<number>, signal?: AbortSignal): Promise<UnfitCall[]> {
    const [calls] = await this.#resolver.map([file], () => {
      const syntax = this.#resolver.syntaxOf(file);
      return syntax ? unfitCallsIn(this.definitions, syntax, lines) : [];
    }, signal);
    return calls;
  }

  /** The types that declare themselves to be of a method's type, and do not have the method. */
  async lackingImplementers(method: DefinitionId, signal?: AbortSignal): Promise<DefinitionId[]> {
    const { definitions } = this, owner = this.graph.files[method.file].parsed.parentOf(method.definition);
    const types = await this.implementationsOf({ file: method.file, definition: owner }, signal);
    const lacks = await this.#resolver.map(types, (type) => {
      const [required] = definitions.declarationsOf(method);
      return required && lacksMethod(definitions, type, required);
    }, signal);
    return types.filter((_, i) => lacks[i]);
  }

  /** The calls of a constructor: of its class, of the subclasses that inherit it, by `super`, and by its own name. */
  async #constructions(
    constructor: DefinitionId,
    type: DefinitionId,
    signal?: AbortSignal,
  ): Promise<Reference[]> {
    const { files } = this.graph, resolver = this.#resolver, definitions = this.definitions;
    const heirs = await this.implementationsOf(type, signal);
    const inherit = await resolver.map(
      heirs,
      (heir) => inheritsConstructor(definitions, heir, constructor),
      signal,
    );
    const calls: Reference[][] = [];
    for (const each of [type, ...heirs.filter((_, i) => inherit[i])]) {
      calls.push(await this.callersOf(each, signal));
    }
    if (resolver.rulesOfFile(type.file)?.callsConstructorByName) {
      calls.push(await this.#find(constructor, signal));
    }
    const byReceiver = await resolver.map(
      [...new Set([type, ...heirs].map(({ file }) => file))],
      (file) =>
        receiverCallsIn(definitions, file, constructor).map(({ name, line }): Reference => ({
          file,
          line,
          spelling: name,
          isCall: true,
          verdict: "bound",
          evidence: "receiver's type",
          within: files[file].parsed.definitionAt(line),
        })),
      signal,
    );
    return strongestByLine([...calls, ...byReceiver].flat());
  }

  async #find(target: DefinitionId, signal?: AbortSignal): Promise<Reference[]> {
    const { files, modules, symbols } = this.graph, home = files[target.file];
    const { name, kind } = home.parsed.definitions[target.definition];
    const [spellings] = await this.#resolver.map([target], (id) => spellingsOf(this.#resolver, id), signal);
    const isNear = (file: number) =>
      file === target.file || this.graph.links[file].targets.includes(target.file) ||
      modules.siblingsOf(file).has(target.file);
    // A key in a literal may be a definition, and then is no use to the scan.
    const definers = new Set(symbols.named(hashName(name)).map((symbol) => symbols.file[symbol]));
    // Only its own file can use JavaScript's `#name`.
    const filesWith = ({ text, file: only = name.startsWith("#") ? target.file : undefined }: Spelling) =>
      only !== undefined
        ? [only]
        : [...this.graph.usersOf(text), ...definers, ...isKeyword(text) ? files.keys().filter(isNear) : []];
    // A use of one variant is a use of all, except within another's file.
    const variants = this.definitions.variantsOf(target);
    const hasBody = ({ file, definition }: DefinitionId) => !files[file].parsed.isDeclarationOnly(definition);
    const rivals = hasBody(target) ? variants.filter(hasBody) : [];
    const textsIn = groupBy(spellings, filesWith, ({ text }) => text);
    const users = [...textsIn.keys()].filter((file) =>
      canUseNamesOf(files[file].family, home.family) && !rivals.some((each) => each.file === file)
    ).sort((a, b) => a - b);
    const resolver = this.#resolver;
    const [declarations] = await resolver.map(
      [target],
      (id) => this.definitions.withVariants(id),
      signal,
    );
    const written = users.flatMap((file) =>
      Array.from(new Set(textsIn.get(file)), (text) => ({ file, text }))
    );
    const syntaxIn = (file: number) => declarations.length > 0 ? resolver.syntaxOf(file) : undefined;
    const uses =
      (await resolver.map(written, ({ file, text }) => syntaxIn(file)?.byName.get(text)?.uses ?? [], signal))
        .flat();
    const atUses = await resolver.map(uses, (use) => referenceAt(resolver, use, declarations), signal);
    const elsewhere = await resolver.map(written, ({ file, text }) => {
      const syntax = syntaxIn(file);
      // No syntax knows the name that a component takes from its file.
      return syntax && kind !== "component"
        ? otherReferencesIn(resolver, syntax, text, declarations)
        : this.#lexical.mentions(file, text, target);
    }, signal);
    const placed = (file: number, mention: NameOnLine) => ({
      ...mention,
      file,
      within: files[file].parsed.definitionAt(mention.line),
    });
    return strongestByLine([
      ...atUses.flatMap((mention, i) => mention ? placed(resolver.fileOf(uses[i].scope), mention) : []),
      ...written.flatMap(({ file }, i) => elsewhere[i].map((mention) => placed(file, mention))),
      ...redeclarationsOf(this.graph, target),
      ...stringsNaming(this.graph, target),
    ]);
  }
}

function strongestByLine(all: Reference[]): Reference[] {
  const strengthOf = ({ verdict, isCall }: NameOnLine) => STRENGTH[verdict] + +isCall;
  return all.sort((a, b) => a.file - b.file || a.line - b.line || strengthOf(a) - strengthOf(b))
    .filter(({ file, line }, i) => all[i + 1]?.file !== file || all[i + 1].line !== line);
}
