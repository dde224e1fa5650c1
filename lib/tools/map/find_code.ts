import { routeRows } from "../../analysis/entities.ts";
import type { Unit } from "../../analysis/rank/units.ts";
import { isQuestion, ParsedQuery } from "../../analysis/rank/query.ts";
import type { Application } from "../../application/application.ts";
import { mayHoldHandlers } from "../../application/frameworks/mod.ts";
import { RepoloreError } from "../../base/errors.ts";
import { fileNameOf } from "../../base/paths.ts";
import { hashName, namesIn, termsOfName } from "../../base/words.ts";
import { listSome, oneLine } from "../../base/wording.ts";
import { qualifiedName } from "../../model/tags.ts";
import { showPlaces } from "../../render/entities.ts";
import {
  type FoundCode,
  foundCodeAsJson,
  foundCodeAsMarkdown,
  type FoundResult,
} from "../../render/found_code.ts";
import { memoryNotes } from "../../render/memory.ts";
import { phrase } from "../../render/profile.ts";
import type { ToolContext } from "../frame/context.ts";
import { entitiesIn } from "../frame/entities.ts";
import { findPath } from "../frame/find_path.ts";
import { PLACE_PARAMS } from "../frame/place.ts";
import type { Repository } from "../frame/repository.ts";
import { defineTool } from "../frame/tool.ts";
import { touches } from "../memory/facts_at_stake.ts";
import { relatedMemory } from "../memory/related.ts";

/** The first few that are shown with their code get notes. */
const RESULTS_WITH_NOTES = 3;
const MEMORY_SHOWN = 2;
const ROUTES_SHOWN = 2;

export interface Gathering {
  /** The files to search; by default all. */
  readonly within?: ReadonlySet<number>;
  readonly resultsWithNotes?: number;
  /** Whether the query asks for an edit, however short it is. */
  readonly isWork?: boolean;
}

export async function gatherCode(
  { workspace, state, history }: Repository,
  query: string,
  context: ToolContext,
  { within, resultsWithNotes = RESULTS_WITH_NOTES, isWork }: Gathering = {},
): Promise<FoundCode> {
  const parsedQuery = new ParsedQuery(state.graph, history, query),
    application = () => context.application(workspace, state);
  if (parsedQuery.task.notice) context.warn(parsedQuery.task.notice);
  if (!parsedQuery.matchesAnything(true) && !state.graph.symbols.has(hashName(query.trim()))) {
    return { results: [], passages: [], confidence: "low" };
  }
  const [{ findCode }, { confirmedCaller, notesOn }] = await Promise.all([
    import("../../analysis/locate/find.ts"),
    import("../../analysis/locate/notes.ts"),
  ]);
  const { results, lines, passages, confidence } = await findCode(
    parsedQuery,
    context.textReader(workspace, state),
    { files: within, isWork, entities: await entitiesIn(query, application) },
  );
  const noted = new Set<string>(), references = await context.references(workspace, state);
  // Callers may take seconds to find, and whoever asks where something is wants those of the right place only.
  const wantsCallers = confidence === "high" || !isQuestion(parsedQuery), described: FoundResult[] = [];
  for (const [place, unit] of results.entries()) {
    const { path, parsed } = state.files[unit.file], definition = parsed.definitions[unit.definition];
    const { startLine = 1, endLine = parsed.lines, kind = "span", signature = "" } = definition ?? {};
    const notes = place < resultsWithNotes && passages.some(({ result }) => result === place)
      ? [
        ...mayHoldHandlers(state.files[unit.file]) ? await routeNotesOn(await application(), unit) : [],
        ...wantsCallers ? await notesOn(parsedQuery, references, unit, context.signal) : [],
        ...memoryNotes(
          await relatedMemory(workspace, context, {
            paths: [path],
            text: query,
            keeps: (fact) => touches(fact, { start: startLine, end: endLine }),
            limit: MEMORY_SHOWN,
          }),
        ),
      ].filter((note) => !noted.has(note) && noted.add(note))
      : [];
    described.push({
      path,
      name: definition ? qualifiedName(parsed.definitions, unit.definition) : fileNameOf(path),
      kind,
      line: unit.line,
      start_line: startLine,
      end_line: endLine,
      why: unit.why(await confirmedCaller(references, unit, context.signal)),
      notes: notes.length > 0 ? notes : undefined,
      signature,
      source: lines.get(unit.file) ?? [],
    });
  }
  return { results: described, passages, confidence };
}

export function absentWordsNote({ files }: Repository["state"], text: string): string | undefined {
  const absent = [...new Set(namesIn(text))].filter((word) => {
    const term = termsOfName(word).at(-1);
    return term && !files.some(({ parsed }) => parsed.terms.has(hashName(term)));
  });
  const shown = listSome(absent.map(phrase), 5);
  return absent.length > 0 ? `No file has the ${absent.length > 1 ? "words" : "word"} ${shown}.` : undefined;
}

async function routeNotesOn(application: Application, unit: Unit): Promise<string[]> {
  const routes = unit.definition < 0 ? [] : (await application.routesTo(unit)).slice(0, ROUTES_SHOWN);
  return (await routeRows(application, routes)).map(({ method, route, clients }) => {
    const sure = clients.filter(({ guess }) => !guess);
    return `Route: ${method} ${oneLine(route, 160)}${
      sure.length > 0 ? `, requested at ${showPlaces(sure, 3)}` : ""
    }`;
  });
}

export const findCodeTool = defineTool({
  name: "find_code",
  group: "map",
  description:
    "Find and quote the code that a bug report, a task or a question is about. For an exact string, use grep.",
  command: { name: "find", positionals: ["query", "path"] },
  params: {
    query: {
      type: "string",
      required: true,
      description: "All of it, with any traceback",
    },
    files: { type: "list", refersTo: "file", description: "Search only here" },
    ...PLACE_PARAMS,
  },
  defaultFormat: "markdown",
  budget: 4000,
  usesNetwork: true,

  async run({ query, files, ...place }, context) {
    const workspace = await context.session.open(place);
    if (query.trim() === "") {
      throw new RepoloreError("invalid_argument", "query is required, and cannot be empty.");
    }
    const [{ state }, history] = await Promise.all([
      context.refresh(workspace, { quietly: true }),
      context.historyIfReady(workspace),
    ]);
    const within = files.flatMap((path) =>
      findPath(state.files, path, workspace.source.localRoot, context.workTreeOf(workspace)).files
    );
    const found = await gatherCode({ workspace, state, history }, query, context, {
      within: files.length > 0 ? new Set(within) : undefined,
    });
    // A report is full of its author's own words, but each of a few words is meant.
    const absent = found.confidence !== "high" && found.results.length > 0 && !query.trim().includes("\n") &&
      absentWordsNote(state, query);
    if (absent) context.warn(absent);
    // A file that was not parsed matters when the search may have missed. A part that is absent always does.
    const mayHaveMissed = found.confidence === "low";
    context.report(
      state.problems.map((problem) =>
        mayHaveMissed || context.gaps.includes(problem.message) ? problem : { ...problem, onlyIfShown: true }
      ),
    );
    return found;
  },

  markdown: foundCodeAsMarkdown,
  json: foundCodeAsJson,
});
