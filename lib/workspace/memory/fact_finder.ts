import { readFilesAt } from "../../git/objects.ts";
import { GitRepository, type GitUnavailable } from "../../git/repository.ts";
import {
  type CitedFile,
  definitionsNamed,
  isDistinctive,
  likelyPlace,
  locate,
  padded,
  symbolAround,
} from "../../memory/anchor.ts";
import { digest, SqueezedText } from "../../memory/fingerprint.ts";
import type { History } from "../../model/history.ts";
import { type LineSpan, showLineSpan } from "../../model/line_span.ts";
import type { Anchor, FactCheck, FactStatus } from "../../model/memory.ts";
import { extensionOf, fileNameOf } from "../../model/paths.ts";
import { decodeText } from "../../model/text.ts";
import { hashName } from "../../model/words.ts";
import type { Source } from "../../source/source.ts";
import type { RepoState } from "../repo_state.ts";
import { readCited } from "./cited_files.ts";

/** What a fact cites. Without `span`, the whole file. */
export interface Citation {
  readonly path: string;
  readonly span?: LineSpan;
  readonly anchor?: Anchor;
}

type Anchored = Citation & { readonly anchor: Anchor };

const MOST_FILES_SEARCHED = 200;

function at(status: FactStatus, { path }: CitedFile, span?: LineSpan): FactCheck {
  return { status, current: { file: path, lines: span ? showLineSpan(span) : null } };
}

/** Follows citations into one state of the repository. */
export class FactFinder {
  constructor(
    private readonly source: Source,
    private readonly state: RepoState,
    private readonly git: GitRepository | GitUnavailable,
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
    const intact = file && this.#findIn(file, citation);
    if (intact) return intact;
    // While its definition is still at home, the same text elsewhere is a copy and not the original.
    if (file && (!span || definitionsNamed(file, anchor.symbol).length > 0)) {
      return this.#edited(file, citation);
    }
    const moved = await this.#findElsewhere(citation, file);
    if (moved) return moved;
    if (file && anchor.symbol === undefined) return this.#edited(file, citation);
    const home = await this.#newHomeOfSymbol(citation);
    if (home) return this.#edited(home, citation);
    return file ? { ...missing, reason: `${anchor.symbol} is no longer in ${file.path}` } : missing;
  }

  #read(path: string): Promise<CitedFile | string | undefined> {
    return readCited(this.source, this.state, path);
  }

  #findIn(file: CitedFile, { path, span, anchor }: Anchored): FactCheck | undefined {
    const isHome = file.path === path;
    const standing = file.squeezed.textOf(span ?? { start: 1, end: Infinity });
    const isInPlace = standing.length === anchor.length && digest(standing) === anchor.hash;
    if (isInPlace && !anchor.copies && (!span || span.end <= file.squeezed.lines)) {
      return at(isHome ? "fresh" : "moved", file, span);
    }
    const found = span && locate(anchor, span, file);
    return found && at(isHome && found.start === span.start ? "fresh" : "moved", file, found);
  }

  #edited(file: CitedFile, { span, anchor }: Anchored): FactCheck {
    return at("changed", file, span && likelyPlace(anchor, span, file));
  }

  async #findElsewhere(citation: Anchored, home: CitedFile | undefined): Promise<FactCheck | undefined> {
    const { path, span, anchor } = citation;
    const lastName = (symbol?: string) => symbol?.slice(symbol.lastIndexOf(".") + 1);
    const found: { check: FactCheck; likeness: number }[] = [];
    for (
      const file of await this.#candidates(
        path,
        ({ facts }) => (anchor.hints ?? []).every((hint) => facts.terms.find(hint) >= 0),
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

  /** The one other file that now defines the symbol, and did not when the fact was anchored. */
  async #newHomeOfSymbol({ path, anchor: { symbol, commit } }: Anchored): Promise<CitedFile | undefined> {
    if (symbol === undefined) return undefined;
    const name = symbol.slice(symbol.lastIndexOf(".") + 1);
    const nameHash = hashName(name);
    const definers = await this.#candidates(path, ({ facts }) => facts.definesHash(nameHash));
    const homes = definers.filter((file) => definitionsNamed(file, symbol).length > 0);
    if (homes.length !== 1) return undefined;
    const before = await this.#textAt(commit, homes[0].path);
    return before?.includes(name) && !symbol.includes(".") ? undefined : homes[0];
  }

  async #candidates(path: string, fits: (file: RepoState["files"][number]) => boolean): Promise<CitedFile[]> {
    const family = this.state.files.find((file) => extensionOf(file.path) === extensionOf(path))?.family;
    const paths = this.state.files.values()
      .filter((file) =>
        (family ? file.family === family : extensionOf(file.path) === extensionOf(path)) && fits(file)
      )
      .map((file) => file.path).toArray()
      .sort((a, b) => +(fileNameOf(b) === fileNameOf(path)) - +(fileNameOf(a) === fileNameOf(path)));
    const files = await Promise.all(paths.slice(0, MOST_FILES_SEARCHED).map((each) => this.#read(each)));
    return files.filter((file) => typeof file === "object");
  }

  async #heldItAlready(path: string, anchor: Anchor): Promise<boolean> {
    const before = await this.#textAt(anchor.commit, path);
    return before !== undefined && new SqueezedText(before, path).find(anchor.hash, anchor.length).length > 0;
  }

  /** Undefined also when a rebase or a shallow clone has taken the commit away. */
  async #textAt(commit: string | undefined, path: string): Promise<string | undefined> {
    if (!(this.git instanceof GitRepository) || !commit || !(await this.history()).commit(commit)) {
      return undefined;
    }
    const bytes = (await readFilesAt(this.git, commit, [path])).files.get(path);
    return bytes && decodeText(bytes);
  }
}
