import { largest, lazy, topIndexes } from "../../base/collections.ts";
import { fileNameOf, sharedEnding } from "../../base/paths.ts";
import type { Graph } from "../../graph/graph.ts";
import type { IndexedFile } from "../../index/indexed_file.ts";
import type { History } from "../../model/history.ts";
import { similarCommits } from "./commit_match.ts";
import { pathIndexOf } from "./path_index.ts";
import { parseTask, type PathMention, type Task } from "./task.ts";
import { type DefinitionScores, matchDefinitions, matchFiles } from "./text_match.ts";

/** A number per file, from 0 to 1. */
export type Signal = (parsedQuery: ParsedQuery) => ArrayLike<number>;

const SIMILAR_COMMITS = 400;
const MOST_FOCUS_FILES = 40;
const MOST_QUESTION_WORDS = 12;
const INTERROGATIVE = /^(how|where|what|which)\b/i;
const MOST_FILES_PER_MENTION = 4;

/** What the signals work from, for one request. Each part is worked out once, when first wanted. */
export class ParsedQuery {
  readonly files: readonly IndexedFile[];
  readonly task: Task;
  readonly focus: readonly number[];
  readonly #values = new Map<Signal, ArrayLike<number>>();
  #definitions = new Map<number, DefinitionScores>();

  constructor(
    readonly graph: Graph,
    readonly history: History,
    task: string | Task = "",
    focus: readonly number[] = [],
  ) {
    this.files = graph.files;
    this.task = typeof task === "string" ? parseTask(task) : task;
    this.focus = focus.slice(0, MOST_FOCUS_FILES);
  }

  text = lazy(() => matchFiles(this.files, this.task.terms));
  commits = lazy(() => similarCommits(this.history, this.task.terms, SIMILAR_COMMITS));

  /** The files that the task names or that its traceback passes through. */
  readonly mentions = lazy((): (PathMention & { readonly file: number })[] =>
    this.task.paths.flatMap((mention) => {
      const named = pathIndexOf(this.files).byFileName().get(fileNameOf(mention.path)) ?? [];
      const fits = named.map((file) => sharedEnding(this.files[file].path, mention.path));
      const best = named.filter((_, i) => fits[i] === largest(fits));
      // `werkzeug/app.py` in a traceback is not this project's `app.py`.
      const isForeign = (file: number) =>
        largest(fits) === 1 && this.files[file].path.includes("/") &&
        /(site-packages|node_modules|\.cargo|pkg\/mod)\//.test(mention.path);
      return best.length > MOST_FILES_PER_MENTION ? [] : best.filter((file) => !isForeign(file))
        .map((file) => ({ ...mention, file, weight: mention.weight / best.length }));
    })
  );

  /** This query of a task alone, with focus files added. What the task gave is not worked out again. */
  withFocus(focus: readonly number[]): ParsedQuery {
    const parsedQuery = new ParsedQuery(this.graph, this.history, this.task, focus);
    [parsedQuery.text, parsedQuery.commits, parsedQuery.#definitions] = [
      this.text,
      this.commits,
      this.#definitions,
    ];
    for (const [signal, values] of this.#values) parsedQuery.#values.set(signal, values);
    return parsedQuery;
  }

  /** Whether a file or a path has one of the task's weightier words; with `evenFiller`, any of them. */
  matchesAnything(evenFiller = false): boolean {
    const telling = this.task.terms.filter(({ weight }) =>
      evenFiller || weight >= this.task.terms[0].weight / 3
    );
    const held = new Set(this.text().terms.map(({ hash }) => hash));
    return this.mentions().length > 0 ||
      telling.some(({ hash }) => held.has(hash) || pathIndexOf(this.files).byNameTerm().has(hash));
  }

  of(signal: Signal): ArrayLike<number> {
    if (!this.#values.has(signal)) this.#values.set(signal, signal(this));
    return this.#values.get(signal)!;
  }

  definitionsOf(file: number): DefinitionScores {
    if (!this.#definitions.has(file)) {
      this.#definitions.set(file, matchDefinitions(this.files[file].parsed, this.text().terms));
    }
    return this.#definitions.get(file)!;
  }

  /** The files worth a closer look for the task's words. */
  readonly shortlist = lazy(() => topIndexes(this.text().coverage, 300));

  zeros(): Float64Array {
    return new Float64Array(this.files.length);
  }

  /** Adds to the files that still exist under these paths. */
  credit(into: Float64Array, paths: readonly string[], amount: number): void {
    const { byPath } = pathIndexOf(this.files);
    for (const path of paths) {
      const file = byPath.get(path);
      if (file !== undefined) into[file] += amount;
    }
  }
}

/** A few words are all meant, so the answer is where they are. A symptom's words may be far from its cause. */
export function isQuestion({ task: { title, body }, mentions }: ParsedQuery): boolean {
  const most = MOST_QUESTION_WORDS * (INTERROGATIVE.test(title) ? 2 : 1);
  return body === "" && title.split(/\s+/).length <= most && mentions().length === 0;
}
