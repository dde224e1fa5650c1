/** Packs a tree and its files into one text. */
import { advise } from "../../base/advice.ts";
import { definitionImportance } from "../../analysis/rank/definition_importance.ts";
import { importanceByCode } from "../../analysis/rank/importance.ts";
import { chooseFiles, type Globs } from "../../analysis/search/globs.ts";
import { comparePaths } from "../../base/paths.ts";
import { fenced, listSome, plural, showPath } from "../../base/wording.ts";
import type { IndexedFile } from "../../index/indexed_file.ts";
import { LIMITS } from "../../model/limits.ts";
import type { MapFile } from "../../model/map.ts";
import { secretsListed, secretsNotice } from "../../render/lines.ts";
import { renderRepoMap } from "../../render/repo_map.ts";
import { loadTokenizer, type Tokenizer } from "../../render/tokens.ts";
import { FileTree } from "../../render/tree.ts";
import { isSecretFile } from "../../secrets/files.ts";
import { MASK_NOTICE } from "../../secrets/mask.ts";
import { textsOf } from "../../workspace/file_texts.ts";
import type { RepoState } from "../../workspace/repo_state.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { ToolContext } from "../frame/context.ts";
import { type Draft, fitMarkdown, type Sizable, TOKENS_PER_CHARACTER } from "./file_tool.ts";
import { globAdvice } from "./misses.ts";
import { showFile } from "./read_file.ts";

export interface PackRequest extends Globs {
  /** Exactly these files, in place of the globs. */
  readonly paths?: ReadonlySet<string>;
  /** In tokens; `Infinity` for no bound. */
  readonly budget: number;
  /** By default the cap of `project_overview`. */
  readonly mostCharacters?: number;
}

export interface PackDraft extends Draft {
  readonly data: {
    readonly tree: string;
    readonly files: readonly { path: string; content: string }[];
    readonly signatures?: string;
    /** The first paths of those that are neither whole nor in `signatures`. */
    readonly left_out?: readonly string[];
    readonly secrets_left_out?: readonly string[];
    readonly binary_left_out?: readonly string[];
  };
}

/** A text file, with its content if it is near enough to the top to be shown. */
interface PackFile {
  readonly file: IndexedFile;
  readonly content?: string;
}

/** How a pack that is cut spends its characters. Whole files get the rest. */
const SHARES = { tree: 0.1, signatures: 0.25, names: 0.05 };
const CHARACTERS_PER_LINE = 28;
/** After this many files in a row that do not fit, smaller ones are too far down to deserve the room. */
const MOST_MISSES = 12;
const MOST_OUTLINED = 300;
const README_IMPORTANCE = 0.9;
/** No text has many more characters to a token. */
const WIDEST_TOKEN = 8;
const BY_CHARACTERS: Tokenizer = { count: (text) => text.length, fits: (text, most) => text.length <= most };

/** The pack as Markdown, with its token count. */
export async function packProject(
  workspace: Workspace,
  request: PackRequest,
  context: ToolContext,
): Promise<{ text: string; tokens: number; isCut: boolean; data: PackDraft["data"] }> {
  const [pack, tokenizer] = await Promise.all([preparePack(workspace, request, context), loadTokenizer()]);
  const { text, draft } = fitMarkdown(pack, { budget: request.budget, offset: 0, tokenizer });
  return { text, tokens: tokenizer.count(text), isCut: draft.note !== undefined, data: draft.data };
}

export async function preparePack(
  workspace: Workspace,
  request: PackRequest,
  context: ToolContext,
): Promise<Sizable<PackDraft>> {
  const { paths, budget, mostCharacters = LIMITS.contentCharacters } = request;
  const { state } = await context.refresh(workspace);
  const chosen = paths
    ? state.files.filter(({ path }) => paths.has(path))
    : await chooseFiles(state.files, request);
  if (!paths && chosen.length === 0 && state.files.length > 0) {
    const [glob] = request.exclude?.length ? [] : request.include ?? [];
    context.warn(
      `No file matches include and exclude. ${glob ? await globAdvice(state.files, glob) : ""}`.trim(),
    );
  }
  const room = Math.min(mostCharacters, budget * WIDEST_TOKEN);
  const ranked = byImportance(chosen, state);

  const candidates: PackFile[] = [], secrets: string[] = [], binaries: string[] = [];
  let held = 0;
  for (const file of ranked) {
    const isWanted = candidates.length < MOST_OUTLINED || (held < 2 * room && file.size < 2 * room);
    if (isSecretFile(file.path)) secrets.push(file.path);
    else if (file.parsed.content === "binary") binaries.push(file.path);
    else if (!isWanted) candidates.push({ file });
    else {
      const { text, isSecret, problem } = await textsOf(workspace).read(file, context.signal);
      if (problem) context.report([{ path: file.path, message: problem }]);
      if (isSecret) secrets.push(file.path);
      else candidates.push({ file, content: text });
      if (text !== undefined && text.length <= room) held += text.length;
    }
  }

  const tree = new FileTree(workspace.source.name, chosen.map(({ path }) => path));
  const total = candidates.reduce(
    (sum, { file, content }) => sum + costOf(file.path, content?.length ?? file.size),
    0,
  );
  const most = Math.ceil(total + tree.mostLines * CHARACTERS_PER_LINE);
  return {
    label: workspace.source.label,
    most,
    tokensPerUnit: TOKENS_PER_CHARACTER,
    mostCharacters,
    draft(amount) {
      const isAll = amount === most;
      const lines = isAll ? tree.mostLines : Math.floor(amount * SHARES.tree / CHARACTERS_PER_LINE);
      const drawn = tree.draw(lines);
      // Near the whole, there is little left to outline or name.
      const reserve = Math.min(amount * (SHARES.signatures + SHARES.names), (most - amount) / 2);
      const whole = takeWhole(candidates, isAll ? Infinity : amount * (1 - SHARES.tree) - reserve);
      const rest = candidates.filter((each) => !whole.has(each));
      const outline = outlineOf(
        rest,
        state,
        reserve * SHARES.signatures / (SHARES.signatures + SHARES.names),
      );
      const unnamed = rest.map(({ file }) => file.path).filter((path) => !outline.paths.has(path));
      const names = Math.ceil(amount * SHARES.names / CHARACTERS_PER_LINE / 2);
      const files = [...whole].map(({ file, content }) => ({ path: file.path, content: content! }));
      if (rest.length === 0) files.sort((a, b) => comparePaths(a.path, b.path));
      const nameSome = (paths: readonly string[], count: number) => listSome(paths.map(showPath), count);
      return {
        data: {
          tree: drawn.text,
          files,
          signatures: outline.text || undefined,
          left_out: unnamed.length > 0 ? unnamed.slice(0, Math.max(3, names)) : undefined,
          secrets_left_out: secretsListed(secrets),
          binary_left_out: binaries.length > 0 ? binaries.slice(0, isAll ? undefined : 3) : undefined,
        },
        markdown: () =>
          [
            `# ${showPath(workspace.source.name)}\n${fenced(drawn.text)}`,
            ...files.map(({ path, content }) => showFile(path, content)),
            outline.text && `# Signatures only\n${fenced(outline.text)}`,
            unnamed.length > 0 && `Not shown: ${nameSome(unnamed, Math.max(3, names))}.`,
            binaries.length > 0 && `Left out as binary: ${nameSome(binaries, 3)}.`,
            secretsNotice(secrets),
            // In the text itself, since a pack is saved and passed on without its warnings.
            [...whole].some(({ file }) => file.parsed.hasSecrets) && MASK_NOTICE,
          ].filter(Boolean).join("\n\n"),
        files: files.length,
        characters: files.reduce(
          (sum, { content }) => sum + content.length,
          drawn.text.length + outline.text.length,
        ),
        note: rest.length === 0 && drawn.files.length === chosen.length
          ? undefined
          : `Of ${
            plural(candidates.length, "text file")
          }, ${files.length} whole, ${outline.paths.size} as signatures ` +
            advise(
              `and ${unnamed.length} not shown: narrow with include, raise token_budget, or use project_get_files`,
            ),
      };
    },
  };
}

function byImportance(files: readonly IndexedFile[], state: RepoState): IndexedFile[] {
  const importance = importanceByCode(state.graph);
  const scoreOf = ({ path }: IndexedFile) =>
    /^readme(\.\w+)?$/i.test(path) ? README_IMPORTANCE : importance[state.indexOf(path)];
  return files.map((file) => ({ file, score: scoreOf(file) })).sort((a, b) => b.score - a.score)
    .map(({ file }) => file);
}

function costOf(path: string, characters: number): number {
  return characters + showFile(path, "").length;
}

function takeWhole(candidates: readonly PackFile[], characters: number): Set<PackFile> {
  const whole = new Set<PackFile>();
  let left = characters, misses = 0;
  for (const candidate of candidates) {
    if (candidate.content === undefined) continue;
    const cost = costOf(candidate.file.path, candidate.content.length);
    if (cost <= left) {
      whole.add(candidate);
      [left, misses] = [left - cost, 0];
    } else if (++misses > MOST_MISSES) break;
  }
  return whole;
}

function outlineOf(rest: readonly PackFile[], state: RepoState, characters: number) {
  const files = rest.filter(({ file, content }) => content !== undefined && file.parsed.definitionCount > 0)
    .slice(0, Math.min(MOST_OUTLINED, Math.ceil(characters / 200))).map(({ file }, rank): MapFile => ({
      path: file.path,
      definitions: file.parsed.definitions,
      values: definitionImportance(state.graph, state.indexOf(file.path)).map((score) =>
        score / Math.sqrt(rank + 2)
      ),
      headingValue: 0,
      isPinned: false,
      notes: [],
    }));
  const { text, paths } = renderRepoMap(files, {
    budget: characters,
    lineNumbers: true,
    tokenizer: BY_CHARACTERS,
  });
  return { text, paths: new Set(paths) };
}
