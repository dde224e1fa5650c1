/** Who uses what a change touches, directly and through others. */
import { memoize } from "../../base/collections.ts";
import { forEachEdge } from "../../graph/edges.ts";
import type { Graph } from "../../graph/graph.ts";
import { type DefinitionId, findReferences, type Reference } from "../../graph/references.ts";
import type { Scope } from "../../graph/scope.ts";
import { isCallableKind, isTypeKind, qualifiedName } from "../../model/tags.ts";
import { outerDefinition } from "./changed_definitions.ts";
import { brokenImports, leftoverUses } from "./leftovers.ts";
import { nameOf } from "./named_definitions.ts";
import { isSolidEdge } from "./solid_edge.ts";
import { byConfidence, type Confidence, type SubjectDefinition, type SubjectFile } from "./subject.ts";

/** Each definition that is followed costs a pass over the files. */
export const MOST_TRACED = 100;
const MOST_TRACED_CALLERS = 60;
const DEEPEST_CALLER = 3;

export interface ImpactedUse {
  /** The definition that is used. */
  readonly name: string;
  readonly line: number;
  /** The definition that uses it; absent at the top level. */
  readonly within?: string;
  readonly evidence: string;
  readonly confidence: Confidence;
  /** Whether the change also edits this caller. */
  readonly touched: boolean;
}

export interface Dependent {
  readonly path: string;
  readonly isTest: boolean;
  /** 1 for a direct one. */
  readonly depth: number;
  /** The file that it imports or uses, when that whole file counts. `line` is that of the import. */
  readonly imports?: { readonly path: string; readonly line?: number; readonly isBroken?: boolean };
  readonly uses: ImpactedUse[];
  confidence: Confidence;
}

export interface UseCount {
  readonly uses: number;
  /** Uses of the same name that little or nothing ties to this definition. */
  readonly possibleUses: number;
}

export interface Dependents {
  readonly direct: readonly Dependent[];
  readonly indirect: readonly Dependent[];
  /** For each definition that was followed. */
  readonly useCounts: ReadonlyMap<SubjectDefinition, UseCount>;
  /** Definitions, and then callers, that were not followed. */
  readonly untraced: number;
  readonly untracedCallers: number;
}

const referencesIn = memoize((_: Graph) => new Map<string, Reference[]>());

const CONSTRUCTOR_NAMES: readonly string[] = ["__init__", "constructor"];

/** A constructor is called by the name of its class. */
function callersOf(graph: Graph, id: DefinitionId, scopes: Map<number, Scope>): Reference[] {
  const { definitions } = graph.files[id.file].parsed, { name, kind, parent } = definitions[id.definition];
  const isConstructor = parent >= 0 && isCallableKind(kind) && isTypeKind(definitions[parent].kind) &&
    (CONSTRUCTOR_NAMES.includes(name) || name === definitions[parent].name);
  if (!isConstructor) return findReferences(graph, id, scopes);
  // The index does not take `new Box<T>()` for a call, so any mention inside a definition may be one.
  const isGeneric = definitions[parent].signature.includes(`${definitions[parent].name}<`);
  return findReferences(graph, { file: id.file, definition: parent }, scopes).flatMap((use) =>
    use.isCall ? [use] : isGeneric && use.within >= 0 ? [{ ...use, evidence: "name only" as const }] : []
  );
}

class Tracer {
  readonly found = new Map<string, Dependent>();
  readonly scopes = new Map<number, Scope>();
  readonly #subjects: ReadonlyMap<number, SubjectFile>;
  readonly #followed = new Set<string>();
  /** The callers whose own callers come next. */
  frontier: DefinitionId[] = [];

  constructor(private readonly graph: Graph, subjects: readonly SubjectFile[]) {
    this.#subjects = new Map(subjects.map((subject) => [subject.file, subject]));
    for (const { id } of subjects.flatMap(({ definitions }) => definitions)) {
      if (id) this.#followed.add(this.#keyOf(id));
    }
  }

  #keyOf({ file, definition }: DefinitionId): string {
    return `${file} ${this.graph.files[file].parsed.keyOf(definition)}`;
  }

  /** Uses inside a file that was asked about are part of the question. In a diff they may have been forgotten. */
  #isAskedWhole(file: number): boolean {
    const subject = this.#subjects.get(file);
    return subject !== undefined && subject.isWhole && subject.patch === undefined;
  }

  referencesTo(id: DefinitionId): Reference[] {
    const known = referencesIn(this.graph), key = this.#keyOf(id);
    if (!known.has(key)) known.set(key, callersOf(this.graph, id, this.scopes));
    return known.get(key)!;
  }

  entry(file: number, depth: number, confidence: Confidence, imports?: Dependent["imports"]): Dependent {
    const { path, role } = this.graph.files[file], key = `${Math.min(depth, 2)} ${file}`;
    const entry = this.found.get(key) ??
      { path, isTest: role === "test", depth, imports, uses: [], confidence };
    if (byConfidence({ confidence }, entry) < 0) entry.confidence = confidence;
    this.found.set(key, entry);
    return entry;
  }

  addUse(file: number, depth: number, use: Omit<ImpactedUse, "within" | "touched">): void {
    const { parsed, role } = this.graph.files[file], subject = this.#subjects.get(file);
    const definition = outerDefinition(parsed, parsed.definitionAt(use.line));
    const within = definition < 0 ? undefined : qualifiedName(parsed.definitions, definition);
    const touched = subject?.patch !== undefined &&
      (within === undefined
        ? addsWord(subject.patch, use.name.slice(use.name.lastIndexOf(".") + 1))
        : subject.definitions.some(({ name }) => name === within));
    this.entry(file, depth, use.confidence).uses.push({ ...use, within, touched });
    if (definition < 0 || role === "test" || use.confidence === "low") return;
    const key = this.#keyOf({ file, definition });
    if (!this.#followed.has(key)) this.frontier.push({ file, definition });
    this.#followed.add(key);
  }

  /** Records the uses of a definition, and counts them. */
  follow(id: DefinitionId, depth: number): UseCount {
    const name = nameOf(this.graph, id), { parsed } = this.graph.files[id.file];
    const { startLine, endLine } = parsed.definitions[id.definition];
    const isRare = parsed.hasCompoundName(id.definition);
    // Weak uses are listed only of a definition that was asked about by itself.
    const listsWeak = depth === 1 && !this.#subjects.get(id.file)?.isWhole;
    const references = this.referencesTo(id).filter(({ file, line }) =>
      !(file === id.file && line >= startLine && line <= endLine) && !this.#isAskedWhole(file)
    );
    const counts = { uses: 0, possibleUses: 0 };
    references.forEach(({ file, line, evidence }, i) => {
      // The import of a name is worth citing only where nothing else in the file uses it.
      const isImport = this.graph.files[file].parsed.imports.some((each) => each.line === line);
      if (isImport && references[i + 1]?.file === file) return;
      const confidence = confidenceOf(evidence, isRare);
      counts[confidence === "low" ? "possibleUses" : "uses"]++;
      if (confidence === "low" && !(listsWeak && (isRare || evidence !== "unresolved"))) return;
      const said = evidence === "unresolved" ? "name only" : evidence;
      this.addUse(file, depth, { name, line, evidence: said, confidence: depth > 1 ? "medium" : confidence });
    });
    return counts;
  }

  /** Those who import a whole file, or use it from its own package; then those who import them, and so on. */
  spread(origins: readonly number[]): void {
    const { graph } = this;
    const depths = new Map(origins.map((file) => [file, 0]));
    for (const [used, depth] of depths) {
      if (depth > 0 && graph.files[used].role === "test") continue;
      forEachEdge(graph.dependents, used, (user, weight) => {
        if (depths.has(user) || (depth > 0 && this.found.has(`1 ${user}`))) return;
        if (!isSolidEdge(graph, user, used, weight)) return;
        const line = graph.links[user].imports.find(({ file }) => file === used)?.line;
        const imports = { path: graph.files[used].path, line };
        depths.set(user, depth + 1);
        const confidence = depth > 1 ? "low" : depth === 0 && line !== undefined ? "high" : "medium";
        this.entry(user, depth + 1, confidence, imports);
      });
    }
  }
}

function confidenceOf(evidence: Reference["evidence"], isRare: boolean): Confidence {
  if (evidence === "member of a used type") return isRare ? "medium" : "low";
  return evidence === "name only" || evidence === "unresolved" ? "low" : "high";
}

function addsWord(patch: string, word: string): boolean {
  return patch.split("\n").some((line) => line[0] === "+" && line.split(/[^\w$]+/).includes(word));
}

/** `order` lists the definitions to follow, the most important first. */
export function traceDependents(
  graph: Graph,
  subjects: readonly SubjectFile[],
  order: readonly (readonly [SubjectFile, SubjectDefinition])[],
): Dependents {
  const tracer = new Tracer(graph, subjects);
  const importersOf = new Map<SubjectFile, Set<number>>();
  for (const subject of subjects) {
    const broken = subject.vacated === undefined ? [] : brokenImports(graph, subject.vacated);
    for (const { file, line } of broken) {
      tracer.entry(file, 1, "high", { path: subject.vacated!, line, isBroken: true });
    }
    const importers = subject.file < 0 ? [] : graph.importersOf(subject.file);
    importersOf.set(subject, new Set([...broken, ...importers].map(({ file }) => file)));
  }
  const wholeFiles = subjects.filter(({ isWhole, file }) => isWhole && file >= 0).map(({ file }) => file);
  tracer.spread(wholeFiles);

  const useCounts = new Map<SubjectDefinition, UseCount>();
  for (const [subject, definition] of order.slice(0, MOST_TRACED)) {
    const { id, name, change } = definition;
    if (id) useCounts.set(definition, tracer.follow(id, 1));
    else if (change === "removed") {
      const uses = leftoverUses(graph, subject, name, importersOf.get(subject)!, tracer.scopes);
      for (const { file, ...use } of uses) tracer.addUse(file, 1, { name, evidence: "removed name", ...use });
      const possibleUses = uses.filter(({ confidence }) => confidence === "low").length;
      useCounts.set(definition, { uses: uses.length - possibleUses, possibleUses });
    }
  }

  let allowance = MOST_TRACED_CALLERS, untracedCallers = 0;
  // The importers of importers already hold the callers of callers.
  const followsCallers = subjects.some(({ isWhole }) => !isWhole);
  for (let depth = 2; depth <= DEEPEST_CALLER && followsCallers; depth++) {
    for (const caller of tracer.frontier.splice(0)) {
      if (allowance-- > 0) tracer.follow(caller, depth);
      else untracedCallers++;
    }
  }

  const all = [...tracer.found.values()];
  for (const { uses } of all) uses.sort((a, b) => byConfidence(a, b) || a.line - b.line);
  const direct = all.filter(({ depth }) => depth === 1),
    directPaths = new Set(direct.map(({ path }) => path));
  const indirect = all.filter(({ depth, path, uses }) =>
    depth > 1 && (uses.length > 0 || !directPaths.has(path))
  );
  const untraced = Math.max(0, order.length - MOST_TRACED);
  return { direct, indirect, useCounts, untraced, untracedCallers };
}
