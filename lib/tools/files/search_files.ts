import { importanceByCode } from "../../analysis/rank/importance.ts";
import { chooseFiles } from "../../analysis/search/globs.ts";
import { compileQuery, type Query } from "../../analysis/search/matcher.ts";
import { type FileHits, type Hit, rankHits } from "../../analysis/search/rank_hits.ts";
import { type BloomFilter, bloomFilterOf } from "../../analysis/search/bloom_filter.ts";
import { loadTimeLimit, type TimeLimit, tooSlow } from "../../analysis/search/time_limit.ts";
import { NOT_UTF8 } from "../../base/encoding.ts";
import { lineFinder } from "../../base/text.ts";
import type { IndexedFile } from "../../index/indexed_file.ts";
import { LIMITS } from "../../model/limits.ts";
import { MASK } from "../../secrets/mask.ts";
import { Pacer } from "../../base/pacer.ts";
import { textsOf } from "../../workspace/file_texts.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { ToolContext } from "../frame/context.ts";

export interface SearchResult {
  /** The best hits, as many as were asked for. */
  readonly hits: readonly Hit[];
  readonly lines: number;
  /** The files that have a matching line. */
  readonly files: number;
  readonly paths: number;
  readonly searched: number;
  /** How many of those have masked values, which are not searched. */
  readonly masked: number;
  /** Named whether or not they match, since that would tell what they hold. */
  readonly secrets: readonly string[];
}

const BATCH_CHARACTERS = 200_000;
const REGEX_ADVICE = "Avoid nested repeats such as (a+)+ and a leading .*, or narrow the search with glob.";
const UNLIMITED: TimeLimit = (work) => work();
/** An edit gives a file a new object, so its filter goes with the old one. */
const filters = new WeakMap<IndexedFile, BloomFilter>();

export async function searchFiles(
  workspace: Workspace,
  request: Query & { readonly glob?: string; readonly count: number },
  context: ToolContext,
): Promise<SearchResult> {
  const matcher = compileQuery(request);
  const limited = request.regex ? await loadTimeLimit() : UNLIMITED;
  const { state } = await context.refresh(workspace, { quietly: true });
  // A file's own faults are reported as it is read, and one that only failed to parse is still searched.
  context.report(
    state.problems.filter(({ path, onlyIfShown }) =>
      path === undefined || onlyIfShown || state.indexOf(path) < 0
    ),
  );
  const chosen = await chooseFiles(state.files, { include: request.glob ? [request.glob] : [] });
  // A file that is read in the wrong encoding can hide a match.
  if (/\P{ASCII}/u.test(request.query)) {
    context.report(
      chosen.filter(({ parsed }) => parsed.isLegacyEncoded).map(({ path }) => ({ path, message: NOT_UTF8 })),
    );
  }
  const importance = importanceByCode(state.graph), texts = textsOf(workspace), pacer = new Pacer();
  // A command searches once.
  const keepsFilters = !context.session.options.fromShell;
  const found: FileHits[] = [], secrets: string[] = [];
  let batch: { file: IndexedFile; text: string }[] = [], batchSize = 0, spentMs = 0;

  const scanBatch = () => {
    const started = performance.now();
    limited(() => {
      for (const { file, text } of batch) {
        const offsets = matcher.offsetsIn(text), isPathHit = matcher.test(file.path);
        if (offsets.length === 0 && !isPathHit) continue;
        const lines = offsets.map(lineFinder(text));
        found.push({ file, offsets, lines, isPathHit, importance: importance[state.indexOf(file.path)] });
      }
    }, REGEX_ADVICE);
    [batch, batchSize] = [[], 0];
    spentMs += performance.now() - started;
    if (request.regex && spentMs > LIMITS.regexSearchMs) throw tooSlow(REGEX_ADVICE);
  };
  for (const file of chosen) {
    const filter = filters.get(file);
    let text = "";
    if (!filter || matcher.mayBeIn(filter)) {
      const read = texts.kept(file) ?? await texts.read(file, context.signal);
      // A mask is not in the file, so nothing matches it.
      text = (file.parsed.hasSecrets ? read.text?.replaceAll(MASK, "\0".repeat(MASK.length)) : read.text) ??
        "";
      if (read.isSecret) {
        secrets.push(file.path);
        continue;
      }
      if (read.problem) context.report([{ path: file.path, message: `Not searched: ${read.problem}` }]);
      else if (!filter && keepsFilters) filters.set(file, bloomFilterOf(text));
    }
    batch.push({ file, text });
    if ((batchSize += text.length) < BATCH_CHARACTERS) continue;
    scanBatch();
    await pacer.pace(context.signal);
  }
  scanBatch();
  return {
    hits: limited(() => rankHits(found, request.query, matcher, request.count), REGEX_ADVICE),
    lines: found.reduce((sum, { lines }) => sum + lines.length, 0),
    files: found.filter(({ lines }) => lines.length > 0).length,
    paths: found.filter(({ isPathHit }) => isPathHit).length,
    searched: chosen.length - secrets.length,
    masked: chosen.filter(({ parsed, path }) => parsed.hasSecrets && !secrets.includes(path)).length,
    secrets,
  };
}
