/** Who uses what a change touches, directly and through others. */
import { type DefinitionId, keyOfDefinition, nameOf } from "../../graph/definition_id.ts";
import { forEachEdge } from "../../graph/edges.ts";
import type { Graph } from "../../graph/graph.ts";
import type { Verdict } from "../../graph/reference.ts";
import type { CallGraph } from "../../graph/references.ts";
import type { IndexedFile } from "../../index/indexed_file.ts";
import { isCallableKind, isTypeKind, qualifiedName } from "../../model/tags.ts";
import { outerDefinition } from "./changed_definitions.ts";
import { brokenImports, leftoverUses } from "./leftovers.ts";
import { isSolidEdge } from "./solid_edge.ts";
import { byConfidence, type Confidence, type SubjectDefinition, type SubjectFile } from "./subject.ts";

/** Each definition that is followed costs a pass over the files. */
export const MOST_TRACED = 100;
const MOST_TRACED_CALLERS = 60;
const DEEPEST_CALLER = 3;
const MOST_USERS = 500;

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
  /** Its overrides or subtypes, where its signature is at stake. */
  readonly implementations?: number;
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

class Tracer {
  readonly found = new Map<string, Dependent>();
  private readonly graph: Graph;
  readonly #subjects: ReadonlyMap<number, SubjectFile>;
  readonly #followed = new Set<string>();
  /** The callers whose own callers come next. */
  frontier: DefinitionId[] = [];

  constructor(
    private readonly references: CallGraph,
    subjects: readonly SubjectFile[],
    private readonly signal?: AbortSignal,
  ) {
    this.graph = references.graph;
    this.#subjects = new Map(subjects.map((subject) => [subject.file, subject]));
    for (const { id } of subjects.flatMap(({ definitions }) => definitions)) {
      if (id) this.#followed.add(this.#keyOf(id));
    }
  }

  #keyOf(id: DefinitionId): string {
    return keyOfDefinition(this.graph, id);
  }

  /** Uses inside a file that was asked about are part of the question. In a diff they may have been forgotten. */
  #isAskedWhole(file: number): boolean {
    const subject = this.#subjects.get(file);
    return subject !== undefined && subject.isWhole && subject.patch === undefined;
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
    const isCaller = use.confidence !== "low" && use.evidence !== "override" && use.evidence !== "subtype";
    if (definition < 0 || role === "test" || !isCaller) return;
    const key = this.#keyOf({ file, definition });
    if (!this.#followed.has(key)) this.frontier.push({ file, definition });
    this.#followed.add(key);
  }

  /** Records the uses of a definition, and counts them. */
  async follow(id: DefinitionId, depth: number): Promise<UseCount> {
    const name = nameOf(this.graph, id), { parsed } = this.graph.files[id.file];
    const { startLine, endLine } = parsed.definitions[id.definition];
    // Possible uses are listed only of a definition that was asked about by itself.
    const listsWeak = depth === 1 && !this.#subjects.get(id.file)?.isWhole;
    const references = (await this.references.to(id, this.signal)).filter(({ file, line }) =>
      !(file === id.file && line >= startLine && line <= endLine) && !this.#isAskedWhole(file)
    );
    const counts = { uses: 0, possibleUses: 0 };
    references.forEach(({ file, line, evidence, verdict, isImport }, i) => {
      // The import of a name is worth citing only where nothing else in the file uses it.
      if (isImport && references[i + 1]?.file === file) return;
      const confidence = CONFIDENCE_OF[verdict];
      counts[confidence === "low" ? "possibleUses" : "uses"]++;
      if (confidence === "low" && !listsWeak) return;
      const said = evidence === "unresolved" ? "name only" : evidence;
      this.addUse(file, depth, { name, line, evidence: said, confidence: depth > 1 ? "medium" : confidence });
    });
    return counts;
  }

  /** Records the overrides or subtypes, which have to change with it. */
  async addImplementations(id: DefinitionId): Promise<number> {
    const implementations = await this.references.implementationsOf(id, this.signal),
      name = nameOf(this.graph, id);
    const evidence = isTypeKind(this.graph.files[id.file].parsed.kindOf(id.definition))
      ? "subtype"
      : "override";
    for (const { file, definition } of implementations) {
      const { line } = this.graph.files[file].parsed.definitions[definition];
      const known = this.found.get(`1 ${file}`)?.uses ?? [],
        twin = known.findIndex((use) => use.line === line && use.name === name);
      if (twin >= 0) known.splice(twin, 1);
      if (!this.#isAskedWhole(file)) this.addUse(file, 1, { name, line, evidence, confidence: "high" });
    }
    return implementations.length;
  }

  /** Those who import a whole file, or use it from its own package; then those who import them, and so on. */
  spread(origins: readonly number[]): void {
    const { graph } = this;
    const depths = new Map(origins.map((file) => [file, 0]));
    for (const [used, depth] of depths) {
      if (depth > 0 && graph.files[used].role === "test") continue;
      // Through a barrel, only those who use something of the changed files are affected, and they have their own edge.
      if (depth > 0 && isBarrel(graph.files[used])) continue;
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

const CONFIDENCE_OF: Record<Verdict, Confidence> = { bound: "high", dispatched: "medium", possible: "low" };

/** Following a name such as `get` means resolving much of a large repository, and leads to all of it. */
export function isCommonName(graph: Graph, { file, definition }: DefinitionId): boolean {
  return graph.usersOf(graph.files[file].parsed.definitions[definition].name).length > MOST_USERS;
}

function isBarrel({ parsed }: IndexedFile): boolean {
  return parsed.imports.some(({ reexport }) => reexport) &&
    !parsed.definitions.some(({ kind }) => isCallableKind(kind));
}

function addsWord(patch: string, word: string): boolean {
  return patch.split("\n").some((line) => line[0] === "+" && line.split(/[^\w$]+/).includes(word));
}

/** `order` lists the definitions to follow, the most important first. */
export async function traceDependents(
  references: CallGraph,
  subjects: readonly SubjectFile[],
  order: readonly (readonly [SubjectFile, SubjectDefinition])[],
  signal?: AbortSignal,
  deepest = DEEPEST_CALLER,
): Promise<Dependents> {
  const { graph } = references, tracer = new Tracer(references, subjects, signal);
  for (const subject of subjects) {
    const broken = subject.vacated === undefined ? [] : brokenImports(graph, subject.vacated);
    for (const { file, line } of broken) {
      tracer.entry(file, 1, "high", { path: subject.vacated!, line, isBroken: true });
    }
  }
  const wholeFiles = subjects.filter(({ isWhole, file }) => isWhole && file >= 0).map(({ file }) => file);
  tracer.spread(wholeFiles);

  const useCounts = new Map<SubjectDefinition, UseCount>();
  const untraced = Math.max(0, order.length - MOST_TRACED);
  for (const [subject, definition] of order.slice(0, MOST_TRACED)) {
    const { id, name, change } = definition;
    if (id) {
      const counts = await tracer.follow(id, 1);
      // An edit of a body breaks no override.
      const canBreak = change === "signature changed" || (change === undefined && !subject.isWhole);
      const implementations = canBreak ? await tracer.addImplementations(id) : 0;
      useCounts.set(definition, implementations > 0 ? { ...counts, implementations } : counts);
    } else if (change === "removed") {
      const uses = await leftoverUses(references, subject, name, signal);
      for (const { file, line, confidence } of uses) {
        tracer.addUse(file, 1, { name, evidence: "removed name", line, confidence });
      }
      const possibleUses = uses.filter(({ confidence }) => confidence === "low").length;
      useCounts.set(definition, { uses: uses.length - possibleUses, possibleUses });
    }
  }

  let allowance = MOST_TRACED_CALLERS, untracedCallers = 0;
  // The importers of importers already hold the callers of callers.
  const followsCallers = subjects.some(({ isWhole }) => !isWhole);
  for (let depth = 2; depth <= deepest && followsCallers; depth++) {
    for (const caller of tracer.frontier.splice(0)) {
      if (!isCommonName(graph, caller) && allowance-- > 0) await tracer.follow(caller, depth);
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

  return { direct, indirect, useCounts, untraced, untracedCallers };
}
