import { extensionOf, fileNameOf } from "../../base/paths.ts";
import { hashName } from "../../base/words.ts";
import {
  type CitedFile,
  definitionsNamed,
  isDistinctive,
  likelyPlace,
  locate,
  padded,
  standsAt,
  symbolAround,
} from "../../memory/anchor.ts";
import type { History } from "../../model/history.ts";
import { type LineSpan, showLineSpan } from "../../model/line_span.ts";
import type { Anchor, FactCheck, FactStatus } from "../../model/memory.ts";
import { qualifiedName } from "../../model/tags.ts";
import type { WorkTree } from "../../model/work_tree.ts";
import type { RepoState } from "../repo_state.ts";
import type { Workspace } from "../workspace.ts";
import { parseCited, readCited } from "./cited_files.ts";
import { findEditedLines } from "./edited_lines.ts";
import type { Citation } from "./citation.ts";

type Anchored = Citation & { readonly anchor: Anchor };

const MOST_FILES_SEARCHED = 200;

function at(status: FactStatus, { path, version }: CitedFile, span?: LineSpan): FactCheck {
  return { status, current: { file: path, lines: span ? showLineSpan(span) : null }, version };
}

function lastName(symbol?: string): string | undefined {
  return symbol?.slice(symbol.lastIndexOf(".") + 1);
}

/** Follows citations into one state of the repository. */
export class FactFinder {
  constructor(
    private readonly workspace: Workspace,
    private readonly state: RepoState,
    private readonly workTree: WorkTree,
    private readonly history: () => Promise<History>,
  ) {}

  async find({ path, span, anchor }: Citation): Promise<FactCheck> {
    let file = await this.#read(path);
    if (file === undefined) {
      const renamed = (await this.history()).currentNameOf(path);
      if (renamed !== undefined) file = await this.#read(renamed);
    }
    if (typeof file === "string") return { status: "unanchored", current: null, reason: file };
    const missing = { status: "gone", current: null, reason: `${path} does not exist` } as const;
    if (!anchor) return file ? at("unanchored", file, span) : missing;

    const citation = { path, span, anchor };
    const intact = file && (await this.#findAmongCopies(file, citation) ?? this.#findIn(file, citation));
    if (intact) return intact;
    // While its definition is still at home, the same text elsewhere is a copy and not the original.
    if (file && (!span || definitionsNamed(file, anchor.symbol).length > 0)) {
      return this.#edited(file, citation);
    }
    const moved = await this.#findElsewhere(citation, file);
    if (moved) return moved;
    if (file && anchor.symbol === undefined) return this.#edited(file, citation);
    const symbol = file && await this.#newNameOfSymbol(file, citation);
    if (file && symbol) return this.#edited(file, { ...citation, anchor: { ...anchor, symbol } });
    const home = await this.#newHomeOfSymbol(citation);
    if (home) return this.#edited(home, citation);
    const reason = file ? `${anchor.symbol} is no longer in ${file.path}` : missing.reason;
    const doubt = this.workTree.sparse.length > 0
      ? "; files outside the sparse checkout were not searched"
      : "";
    return { ...missing, reason: reason + doubt };
  }

  async #read(path: string): Promise<CitedFile | string | undefined> {
    return await readCited(this.workspace.source, this.state, path) ?? this.workTree.whyAbsent(path);
  }

  /** Text that stood several times looks the same wherever it is, so a diff is the surest way to tell which is meant. */
  async #findAmongCopies(file: CitedFile, citation: Anchored): Promise<FactCheck | undefined> {
    const { path, span, anchor } = citation;
    const member = this.workspace.memberOf(path);
    if (!anchor.copies || !span || !member) return undefined;
    const matches = file.squeezed.find(anchor.hash, anchor.length),
      isOneLost = matches.length < anchor.copies;
    // A diff costs a git process and a parse, which copies that all stand as before do not need.
    const isUndisturbed = matches.length === anchor.copies &&
      matches.some((match) => padded(anchor, match, file).start === span.start);
    if (matches.length === 0 || isUndisturbed || !(isOneLost || anchor.twins)) return undefined;
    const edited = await findEditedLines(this.workspace.source, member, await this.history(), {
      path,
      span,
      anchor,
    }, file);
    if (edited === undefined) return undefined;
    const found = edited.now;
    if (found === undefined) {
      const isAtHome = anchor.symbol === undefined || definitionsNamed(file, anchor.symbol).length > 0;
      return isOneLost && isAtHome ? this.#edited(file, citation) : undefined;
    }
    const match = matches.find(({ start }) => start === found.start),
      place = match && padded(anchor, match, file);
    if (!place) return at("changed", file, found);
    return at(file.path === path && place.start === span.start ? "fresh" : "moved", file, place);
  }

  #findIn(file: CitedFile, { path, span, anchor }: Anchored): FactCheck | undefined {
    const isHome = file.path === path;
    if (!anchor.copies && standsAt(anchor, span, file)) return at(isHome ? "fresh" : "moved", file, span);
    const found = span && locate(anchor, span, file);
    return found && at(isHome && found.start === span.start ? "fresh" : "moved", file, found);
  }

  #edited(file: CitedFile, { span, anchor }: Anchored): FactCheck {
    return {
      ...at("changed", file, span && likelyPlace(anchor, span, file)),
      isEstimate: span !== undefined,
    };
  }

  async #findElsewhere(citation: Anchored, home: CitedFile | undefined): Promise<FactCheck | undefined> {
    const { path, span, anchor } = citation;
    const found: { check: FactCheck; likeness: number }[] = [];
    for (
      const file of await this.#candidates(
        path,
        ({ parsed }) => (anchor.hints ?? []).every((hint) => parsed.terms.has(hint)),
      )
    ) {
      if (file.path === home?.path) continue;
      const sameName = +(fileNameOf(file.path) === fileNameOf(path));
      const here = span
        ? file.squeezed.find(anchor.hash, anchor.length).flatMap((match) => {
          const symbol = symbolAround(file, match);
          const sameSymbol = anchor.symbol
            ? +(symbol === anchor.symbol) + +(lastName(symbol) === lastName(anchor.symbol))
            : 0;
          const isSamePlace = padded(anchor, match, file).start === span.start && !home;
          const likeness = 2 * sameSymbol + sameName + +isSamePlace;
          return likeness > 0 || isDistinctive(anchor)
            ? [{ check: at("moved", file, padded(anchor, match, file)), likeness }]
            : [];
        })
        : [this.#findIn(file, citation)].flatMap((check) =>
          check && (sameName || isDistinctive(anchor)) ? [{ check, likeness: sameName }] : []
        );
      if (here.length > 0 && !await this.#heldItAlready(file.path, anchor)) found.push(...here);
    }
    const [best, next] = found.sort((a, b) => b.likeness - a.likeness);
    return best && (best.likeness > 0 || !next) ? best.check : undefined;
  }

  /** What the symbol is called after it became a method, ceased to be one, or went to another type in its file. */
  async #newNameOfSymbol(file: CitedFile, { path, anchor }: Anchored): Promise<string | undefined> {
    const namesakes = file.definitions.map((_, i) => qualifiedName(file.definitions, i))
      .filter((symbol) => lastName(symbol) === lastName(anchor.symbol));
    const before = namesakes.length > 0 ? await this.#fileAt(anchor.commit, path) : undefined;
    return namesakes.find((symbol) => !before || definitionsNamed(before, symbol).length === 0);
  }

  /** The one other file that now defines the symbol, and did not when the fact was anchored. */
  async #newHomeOfSymbol({ path, anchor: { symbol, commit } }: Anchored): Promise<CitedFile | undefined> {
    if (symbol === undefined) return undefined;
    const nameHash = hashName(lastName(symbol)!);
    const definers = await this.#candidates(path, ({ parsed }) => parsed.definesHash(nameHash));
    const homes = definers.filter((file) => definitionsNamed(file, symbol).length > 0);
    if (homes.length !== 1) return undefined;
    const before = await this.#fileAt(commit, homes[0].path);
    return before && definitionsNamed(before, symbol).length > 0 ? undefined : homes[0];
  }

  async #candidates(path: string, fits: (file: RepoState["files"][number]) => boolean): Promise<CitedFile[]> {
    const folderOfMember = (file: string) => this.workspace.memberOf(file)?.folder;
    const family = this.state.files.find((file) => extensionOf(file.path) === extensionOf(path))?.family;
    const paths = this.state.files.values()
      .filter((file) =>
        (family ? file.family === family : extensionOf(file.path) === extensionOf(path)) && fits(file)
      )
      // The same text in another repository is a copy, as far as any history can tell.
      .map((file) => file.path).filter((other) => folderOfMember(other) === folderOfMember(path)).toArray()
      .sort((a, b) => +(fileNameOf(b) === fileNameOf(path)) - +(fileNameOf(a) === fileNameOf(path)));
    const files = await Promise.all(paths.slice(0, MOST_FILES_SEARCHED).map((each) => this.#read(each)));
    return files.filter((file) => typeof file === "object");
  }

  async #heldItAlready(path: string, anchor: Anchor): Promise<boolean> {
    const before = await this.#fileAt(anchor.commit, path);
    return before !== undefined && before.squeezed.find(anchor.hash, anchor.length).length > 0;
  }

  /** Undefined also when a rebase or a shallow clone has taken the commit away. */
  async #fileAt(commit: string | undefined, path: string): Promise<CitedFile | undefined> {
    const member = this.workspace.memberOf(path);
    if (!member || !commit || !(await this.history()).commit(commit, member.folder)) return undefined;
    const bytes = (await member.readFilesAt(commit, [path])).files.get(path);
    return bytes && (await parseCited(this.workspace.source, path, bytes))?.file;
  }
}
