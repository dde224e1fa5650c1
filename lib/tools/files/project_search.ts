import { advise } from "../../base/advice.ts";
import { type Hit, symbolAt } from "../../analysis/search/rank_hits.ts";
import { plural, showPath } from "../../base/wording.ts";
import { LIMITS } from "../../model/limits.ts";
import { type CitedLine, excerptOf, secretsListed, secretsNotice, showLines } from "../../render/lines.ts";
import { textsOf } from "../../workspace/file_texts.ts";
import { defineFileTool, pageNote } from "./file_tool.ts";
import { searchAdvice } from "./misses.ts";
import { searchFiles, type SearchResult } from "./search_files.ts";

/** `line` is null where the path matches. */
type Match = { readonly path: string } & (CitedLine | { line: null; text: string; symbol: null });

const FEWEST_TOKENS_PER_MATCH = 5;
const LOOKS_LIKE_REGEX = /\S\|\S|\.[*+]|\\[bdsw.(]|^\^|\$$/;

export const projectSearch = defineFileTool({
  name: "project_search",
  description:
    "Search paths and lines, in place of grep. Definitions and important files come first, and each hit names its enclosing symbol.",
  command: { name: "search", positionals: ["query", "path"] },
  params: {
    query: { type: "string", required: true, description: "Literal, any letter case" },
    regex: { type: "boolean" },
    case_sensitive: { type: "boolean" },
    glob: { type: "string" },
    context: { type: "integer", min: 0, description: "Lines around each hit" },
  },
  paged: true,
  async run({ query, regex, case_sensitive, glob, context: around = 0, ...place }, context) {
    const workspace = await context.session.open(place);
    const { offset } = context;
    const count = offset +
      Math.min(LIMITS.matchesPerPage, Math.ceil(context.budget / FEWEST_TOKENS_PER_MATCH));
    const result = await searchFiles(
      workspace,
      { query, regex, caseSensitive: case_sensitive, glob, count },
      context,
    );
    if (around > LIMITS.contextLines) context.warn(`context is at most ${LIMITS.contextLines} lines.`);

    const hits = result.hits.slice(offset), total = result.lines + result.paths;
    if (total === 0 && !regex && LOOKS_LIKE_REGEX.test(query)) {
      context.warn(advise("The query was taken literally. For a regular expression, pass regex=true."));
    }
    const hint = total > 0 ? undefined : await searchAdvice(
      (await context.refresh(workspace, { quietly: true })).state,
      { query, glob, caseSensitive: case_sensitive },
      result.searched,
    );
    const texts = new Map<Hit["found"], string>();
    for (const { found } of hits) {
      if (!texts.has(found)) {
        texts.set(found, (await textsOf(workspace).read(found.file, context.signal)).text ?? "");
      }
    }
    const matches: Match[] = [];
    return {
      label: workspace.source.label,
      most: hits.length,
      tokensPerUnit: 30 + 20 * around,
      draft(amount) {
        for (const hit of hits.slice(matches.length, amount)) {
          matches.push(matchOf(hit, texts.get(hit.found)!, Math.min(around, LIMITS.contextLines)));
        }
        const page = matches.slice(0, amount);
        return {
          data: { matches: page },
          markdown: () => [showMatches(page, result), hint].filter(Boolean).join("\n\n"),
          files: new Set(page.map(({ path }) => path)).size,
          characters: page.reduce((sum, { text }) => sum + text.length, 0),
          note: pageNote(offset, page.length, total, "matches"),
          metadata: {
            total_matches: total,
            hint,
            secrets_left_out: secretsListed(result.secrets),
          },
        };
      },
    };
  },
});

function matchOf({ found: { file, offsets, lines }, index }: Hit, text: string, around: number): Match {
  const { path } = file;
  if (index < 0) return { path, line: null, text: path, symbol: null };
  const startOf = (at: number) => at === 0 ? 0 : text.lastIndexOf("\n", at - 1) + 1;
  const endOf = (at: number) => (text.indexOf("\n", at) + 1 || text.length + 1) - 1;
  let start = startOf(offsets[index]), end = endOf(offsets[index]);
  const excerpt = excerptOf(text.slice(start, end), offsets[index] - start);
  const match = { path, line: lines[index], ...excerpt, symbol: symbolAt(file, lines[index]) ?? null };
  if (around === 0) return match;
  const before: string[] = [], after: string[] = [];
  for (; before.length < around && start > 0; start = startOf(start - 1)) {
    before.unshift(excerptOf(text.slice(startOf(start - 1), start - 1)).text);
  }
  for (; after.length < around && end + 1 < text.length; end = endOf(end + 1)) {
    after.push(excerptOf(text.slice(end + 1, endOf(end + 1))).text);
  }
  return { ...match, before, after };
}

function showMatches(
  matches: readonly Match[],
  { lines, files, paths, searched, masked, secrets }: SearchResult,
): string {
  const counts = [
    lines > 0 && `${plural(lines, "line")} in ${plural(files, "file")}`,
    paths > 0 && plural(paths, "path"),
  ].filter(Boolean).join(", and ");
  const groups = [...Map.groupBy(matches, ({ path }) => path)].map(([path, group]) => {
    const cited = group.filter((match): match is Match & CitedLine => match.line !== null);
    return showLines(showPath(path) + (cited.length < group.length ? " (path matches)" : ""), cited);
  });
  return [
    counts
      ? `Matches: ${counts}.`
      : `No match in ${plural(searched, "file")}.${
        masked > 0 ? ` Masked secrets, in ${masked} of them, are not searched.` : ""
      }`,
    ...groups,
    secretsNotice(secrets),
  ]
    .filter(Boolean).join("\n\n");
}
