/** The routes that show code: files, definitions, an application's routes, and what a task finds. */
import { placeOf } from "../../analysis/calls/places.ts";
import { routeRows, routesMatching } from "../../analysis/entities.ts";
import { ownershipOf } from "../../analysis/history/ownership.ts";
import { definitionsAt } from "../../analysis/search/symbols.ts";
import { nameLinksIn } from "../../analysis/uses/name_links.ts";
import { RepoloreError } from "../../base/errors.ts";
import { fitFoundCode } from "../../render/found_code.ts";
import { impactReport } from "../../render/impact.ts";
import { sentenceLinks, withLinks } from "../../render/links.ts";
import { storyReport } from "../../render/story.ts";
import { showSum } from "../../render/symbol_text.ts";
import { loadTokenizer } from "../../render/tokens.ts";
import { committedName } from "../../tools/frame/targets.ts";
import { whyIsThisWeird } from "../../tools/history/why_is_this_weird.ts";
import { gatherImpact } from "../../tools/impact/get_impact.ts";
import { findCodeTool } from "../../tools/map/find_code.ts";
import { gatherSymbol } from "../../tools/symbols/find_symbol.ts";
import type { RepoState } from "../../workspace/repo_state.ts";
import { type Answers, type Asker, type OpenCode, PATH, read, TEXT, warningsOf } from "./asker.ts";
import type { Api } from "./data.ts";
import { highlight } from "./highlight.ts";
import { Spanner, targetsIn } from "./spans.ts";

const NUMBER = { type: "integer", min: 0, default: 0 } as const;
const PATHS_LISTED = 50;

function fileAt(state: RepoState, path: string): number {
  const file = state.indexOf(path);
  if (file < 0) throw new RepoloreError("not_found", `${path} is not a file of this repository.`);
  return file;
}

/** No lines for a file whose text is not shown. */
export async function sourceOf(
  { workspace, state, context }: OpenCode,
  path: string,
): Promise<Api["source"][1]> {
  const file = state.indexOf(path);
  const text = file < 0 ? undefined : await context.textReader(workspace, state)(file);
  return {
    lines: text === undefined ? null : highlight(text, path, state.files[file].languageId),
    warnings: warningsOf({ path }, context).filter((warning) => warning.includes(path)),
  };
}

export function codeAnswers(
  asker: Asker,
): Answers<"paths" | "file" | "source" | "names" | "why" | "impact" | "definition" | "routes" | "code"> {
  return {
    async paths(given) {
      const { query, limit } = read({ query: TEXT, limit: { ...NUMBER, default: PATHS_LISTED } }, given);
      const words = query.toLowerCase().split(/\s+/), { state } = await asker.open();
      const paths = state.files.map(({ path }) => path)
        .filter((path) => words.every((word) => path.toLowerCase().includes(word)));
      if (words.some(Boolean)) paths.sort((a, b) => a.length - b.length);
      return { paths: paths.slice(0, limit), total: paths.length };
    },
    async file(given) {
      const { path } = read(PATH, given), repository = await asker.open(), { state, history } = repository;
      const file = fileAt(state, path), { parsed, role } = state.files[file];
      const committed = await committedName(repository, path, repository.context.signal);
      return {
        lines: parsed.lines,
        role,
        movedFrom: committed === path ? undefined : committed,
        symbols: parsed.definitions.map(({ line, name, signature, parent }, definition) => ({
          name: placeOf(state.graph, { file, definition }).name,
          line,
          signature: signature || name,
          isMember: parent >= 0,
        })),
        owners: ownershipOf(history, [committed]).contributors
          .map(({ author, commits, percent, hasLeft }) => ({ author, commits, percent, hasLeft })),
      };
    },
    async source(given) {
      const { path } = read(PATH, given), repository = await asker.open();
      fileAt(repository.state, path);
      return await sourceOf(repository, path);
    },
    async names(given, signal) {
      const { path, start, end } = read({ ...PATH, start: NUMBER, end: NUMBER }, given);
      const { workspace, state, context } = await asker.openCode(), file = fileAt(state, path);
      const text = await context.textReader(workspace, state)(file) ?? "";
      const span = { start: start || 1, end: end || Infinity };
      return await nameLinksIn(await context.references(workspace, state), file, text, span, signal);
    },
    why(given) {
      const { path, lines } = read({ ...PATH, lines: { type: "string" } }, given);
      return asker.article(asker.run(whyIsThisWeird, { file_path: path, lines }), storyReport);
    },
    async impact(given) {
      const repository = await asker.open(), { context } = repository;
      const answer = gatherImpact(repository, { files: [read(PATH, given).path] }, context);
      return await asker.article(answer.then((result) => ({ result, context })), impactReport);
    },
    async definition(given) {
      const { path, name, line } = read({ ...PATH, name: PATH.path, line: NUMBER }, given);
      const { workspace, state, context } = await asker.openCode();
      const ids = definitionsAt(state.graph, fileAt(state, path), name, line);
      if (ids.length === 0) return null;
      const { definitions: [found, ...overloads], targets: [target], ...rest } = await gatherSymbol(
        { workspace, state },
        { ids, references: true, callees: true },
        context,
      );
      const shown = { ...found, ...target, ...rest, overloads, sum: rest.text && showSum(rest.text) };
      return { ...shown, warnings: warningsOf(shown, context) };
    },
    async routes(given) {
      const { query } = read({ query: TEXT }, given);
      const { workspace, state, context } = await asker.openCode();
      const application = await context.application(workspace, state), declared = await application.routes();
      const chosen = routesMatching(declared, query);
      const routes = (await routeRows(application, chosen))
        .map((row, i) => ({ ...row, role: state.files[chosen[i].file].role }));
      return { routes, total: declared.length, warnings: warningsOf(routes, context) };
    },
    async code(given) {
      const { task, budget } = read({ task: TEXT, budget: NUMBER }, given);
      const { result, context } = await asker.run(findCodeTool, { query: task });
      const tokenizer = await loadTokenizer(), repository = await asker.open();
      const { shown, markdown } = fitFoundCode(result, { budget, offset: 0, tokenizer });
      const results = shown.map(({ path, name, kind, line, why, notes = [], signature, source, lines }) => {
        const { rendered, piecesOf } = withLinks(() =>
          [why, ...notes].map((text) => sentenceLinks(text, path))
        );
        const spanner = new Spanner(targetsIn(repository), piecesOf);
        const [reason, ...remarks] = rendered.map((text) => spanner.spans(spanner.masked(text)));
        const { languageId } = repository.state.files[repository.state.indexOf(path)] ?? {};
        const code = lines.length > 0
          ? highlight(source.slice(0, lines.at(-1)).join("\n"), path, languageId)
          : [];
        return {
          path,
          line,
          name: kind === "span" ? undefined : name,
          signature,
          why: reason,
          notes: remarks,
          lines: lines.map((number) => ({ number, code: code[number - 1] ?? [] })),
        };
      });
      return {
        results,
        isGuess: result.confidence === "low",
        leftOut: result.results.length - results.length,
        text: markdown,
        tokens: tokenizer.count(markdown),
        warnings: warningsOf({ markdown }, context),
      };
    },
  };
}
