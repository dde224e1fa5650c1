import { Buffer } from "node:buffer";
import { memoize, memoizePair } from "../../base/collections.ts";
import { messageOf } from "../../base/errors.ts";
import { joinPath } from "../../base/paths.ts";
import { filterOf } from "../../git/filters.ts";
import { rangeBefore } from "../../analysis/impact/changed_definitions.ts";
import { blame, readLineHistory } from "../../git/line_history.ts";
import type { MemberRepository } from "../../git/member_repository.ts";
import { layoutOf } from "../../memory/anchor.ts";
import { citedPath } from "../../memory/fact_record.ts";
import { WORK_TREE } from "../../model/change.ts";
import type { Commit, History } from "../../model/history.ts";
import { type LineSpan, parseLineSpan, showLineSpan } from "../../model/line_span.ts";
import {
  type Anchor,
  type CheckedFact,
  type Fact,
  type FactCheck,
  isIntact,
  MEMORY_FOLDER,
} from "../../model/memory.ts";
import { isNotebookPath } from "../../model/notebook.ts";
import type { Problem } from "../../model/problem.ts";
import { UNMERGED, type WorkTree } from "../../model/work_tree.ts";
import { isSecretFile } from "../../secrets/files.ts";
import { maskFile } from "../../secrets/mask.ts";
import type { RepoState } from "../repo_state.ts";
import type { Workspace } from "../workspace.ts";
import { readCited } from "./cited_files.ts";
import { findEditedLines } from "./edited_lines.ts";
import { FactFinder } from "./fact_finder.ts";
import { recoverAnchors } from "./recovered_anchors.ts";
import { isOlderThanFact, recoverLayouts } from "./recovered_layouts.ts";

/** A check holds for as long as the files and the checked-out commits stay the same. */
const knownChecks = memoize((_: RepoState) => ({ head: "", checks: new WeakMap<Fact, CheckedFact>() }));
const recovered = memoize((_: History) => new WeakMap<Fact, Anchor | undefined>());
const pastLayouts = memoize((_: History) => new WeakMap<Fact, readonly string[]>());
const explained = memoizePair((_: CheckedFact, _history: History): { result?: CheckedFact } => ({}));

const MOST_COMMITS_CITED = 5;

/** Works out each fact's status against one state. Nothing is stored. */
export class FactChecker {
  readonly problems: Problem[] = [];
  #history?: Promise<History>;

  constructor(
    private readonly workspace: Workspace,
    private readonly state: RepoState,
    private readonly workTree: WorkTree,
    private readonly signal?: AbortSignal,
  ) {}

  async check(facts: readonly Fact[]): Promise<CheckedFact[]> {
    const { members, source } = this.workspace;
    const known = knownChecks(this.state);
    const head = String(await Promise.all(members.map(({ git }) => git.head(this.signal))));
    if (known.head !== head) Object.assign(known, { head, checks: new WeakMap() });
    const { checks } = known;
    const anchors = await this.#anchorsFromHistory(
      facts.filter((fact) => fact.evidence.file && !fact.anchor),
    );
    const layouts = await this.#layoutsFromHistory(
      facts.filter((fact) => fact.anchor && !fact.anchor.layout && !checks.has(fact)),
    );
    const finder = new FactFinder(this.workspace, this.state, this.workTree, () => this.#readHistory());
    const results: CheckedFact[] = [];
    for (const fact of facts) {
      this.signal?.throwIfAborted();
      const path = citedPath(fact, source.label);
      const span = parseLineSpan(fact.evidence.lines ?? "");
      const anchor = fact.anchor ?? anchors?.get(fact);
      const checked: CheckedFact = checks.get(fact) ?? {
        fact,
        ...path
          ? await this.#withLayout(
            fact,
            await finder.find({ path, span, anchor }),
            anchor?.layout ? [anchor.layout] : layouts?.get(fact) ?? [],
          )
          : { status: "unanchored", current: null },
      };
      // An ignored file can change while the state stays the same.
      if (!path || this.state.indexOf(checked.current?.file ?? path) >= 0) checks.set(fact, checked);
      const file = checked.current?.file ?? path;
      if (file && this.workTree.unmerged.includes(file)) {
        this.problems.push({ path: file, message: UNMERGED, onlyIfShown: true });
      }
      results.push(checked);
    }
    return results;
  }

  /** Text is found whatever its layout, but is intact only in one of those that it was verified in. */
  async #withLayout(fact: Fact, found: FactCheck, layouts: readonly string[]): Promise<FactCheck> {
    if (!isIntact(found) || layouts.length === 0) return found;
    const { source } = this.workspace, { file: path, lines } = found.current!;
    const file = await readCited(source, this.state, path);
    if (typeof file === "object" && layouts.includes(layoutOf(file, parseLineSpan(lines ?? "")))) {
      return found;
    }
    const isAsVerified = !fact.anchor?.layout && isOlderThanFact(source.localRoot!, path, fact);
    return isAsVerified ? found : { ...found, status: "changed" };
  }

  /** Adds the commits that changed a fact's lines, or the definition around them. It runs git for each, so pass only those that will be shown. */
  async explain(facts: readonly CheckedFact[]): Promise<CheckedFact[]> {
    const results: CheckedFact[] = [];
    for (const checked of facts) {
      const isChanged = checked.status === "changed",
        isInDefinition = isIntact(checked) && checked.fact.anchor?.symbol;
      const member = (isChanged || isInDefinition) && checked.current &&
        this.workspace.memberOf(checked.current.file);
      if (!member) results.push(checked);
      else {
        const cell = explained(checked, await this.#readHistory());
        cell.result ??= isChanged
          ? await this.#withCommits(member, await this.#followed(member, checked))
          : await this.#withChangesAround(member, checked);
        results.push(cell.result);
      }
    }
    return results;
  }

  async #followed(member: MemberRepository, checked: CheckedFact): Promise<CheckedFact> {
    const { source } = this.workspace, { fact } = checked, { file } = checked.current!;
    const history = await this.#readHistory();
    const span = parseLineSpan(fact.evidence.lines ?? ""),
      anchor = fact.anchor ?? recovered(history).get(fact);
    const now = await readCited(source, this.state, file);
    if (!anchor || typeof now !== "object") return checked;
    const citation = { path: citedPath(fact, source.label)!, span, anchor };
    const found = await this.#attempt(
      file,
      () => findEditedLines(this.workspace.source, member, history, citation, now, this.signal),
    );
    if (!found) return checked;
    const { text, span: { start, end } } = found.then;
    return {
      ...checked,
      verified: isSecretFile(file, text)
        ? undefined
        : { start, text: (await maskFile(file, text)).split("\n").slice(start - 1, end).join("\n") },
      ...found.now && { current: { file, lines: showLineSpan(found.now) }, isEstimate: false },
    };
  }

  /** The commits of its file since it was verified. */
  async #laterCommits(member: MemberRepository, { fact, current }: CheckedFact): Promise<Commit[]> {
    const history = await this.#readHistory();
    const anchoredAt = history.commit(
      (fact.anchor ?? recovered(history).get(fact))?.commit ?? "",
      member.folder,
    );
    const verifiedAt = Date.parse(fact.evidence.verified_at ?? fact.ts);
    return history.commitsOf(current!.file).filter((commit) =>
      anchoredAt ? commit.index < anchoredAt.index : commit.committedAt >= verifiedAt
    );
  }

  async #withChangesAround(member: MemberRepository, checked: CheckedFact): Promise<CheckedFact> {
    const { file, lines } = checked.current!, span = parseLineSpan(lines ?? ""), { signal, state } = this;
    const later = await this.#laterCommits(member, checked),
      { parsed } = state.files[state.indexOf(file)] ?? {};
    const around = span &&
      parsed?.definitions.findLast(({ line, endLine }) => line <= span.start && span.end <= endLine);
    if (!around || later.length === 0 || isNotebookPath(file)) return checked;
    const hashes = await this.#attempt(file, async () => {
      const edit = (await this.workspace.source.changes({ signal })).files.find(({ path }) => path === file);
      const atHead = rangeBefore(edit?.hunks ?? [], { start: around.line, end: around.endLine });
      const all = atHead &&
        await readLineHistory(member.git, member.inner(file), atHead, { maxCommits: later.length, signal });
      // The commit that brought the fact's own lines is the one that it was written with.
      return new Set(all?.hashes).difference(new Set(await this.#blame(member, file, span)));
    });
    const changedAround = later.filter(({ hash }) => hashes?.has(hash)).slice(0, MOST_COMMITS_CITED)
      .map(({ hash, subject }) => ({ hash, subject }));
    return changedAround.length > 0 ? { ...checked, changedAround } : checked;
  }

  async #withCommits(member: MemberRepository, checked: CheckedFact): Promise<CheckedFact> {
    const { file, lines } = checked.current!, later = await this.#laterCommits(member, checked);
    const hashes = new Set(
      await this.#attempt(file, () => this.#blame(member, file, parseLineSpan(lines ?? ""))),
    );
    const touching = later.filter(({ hash }) => hashes.has(hash));
    // Deleted lines have no author left to find, so then every later commit of the file is a suspect.
    const commits = touching.length > 0 || hashes.has(undefined) ? touching : later;
    return {
      ...checked,
      changedBy: commits.slice(0, MOST_COMMITS_CITED).map(({ hash, subject }) => ({ hash, subject })),
      hasUncommittedChange: hashes.has(undefined),
    };
  }

  /** The commits that last changed some lines, as far as they can be told. Undefined stands for an uncommitted edit. */
  async #blame(member: MemberRepository, file: string, span?: LineSpan): Promise<(string | undefined)[]> {
    const { signal } = this, { git } = member, inner = member.inner(file);
    if ((await this.#readHistory()).currentNameOf(file) !== file) return [undefined];
    // Git knows only the lines of a notebook's JSON.
    if (isNotebookPath(file)) {
      const [then, now] = await Promise.all(
        ["HEAD", WORK_TREE].map(async (at) => (await member.readFilesAt(at, [file], signal)).files.get(file)),
      );
      return then && now && Buffer.compare(then, now) === 0 ? [] : [undefined];
    }
    // Behind a filter, every line would seem uncommitted.
    if (await filterOf(git, inner, signal)) return [];
    return (await blame(git, inner, span, signal)).map(({ hash }) => hash);
  }

  async #anchorsFromHistory(facts: readonly Fact[]): Promise<WeakMap<Fact, Anchor | undefined> | undefined> {
    const { members } = this.workspace;
    if (facts.length === 0 || members.length === 0) return undefined;
    const history = await this.#readHistory();
    const known = recovered(history);
    for (const member of members) {
      const wanted = facts.filter((fact) => !known.has(fact) && (fact.repository ?? "") === member.folder);
      const anchors = await this.#attempt(
        member.outer(MEMORY_FOLDER),
        () => recoverAnchors(this.workspace.source, member, history, wanted, this.signal),
      );
      if (anchors) { for (const fact of wanted) known.set(fact, anchors.get(fact)); }
    }
    return known;
  }

  async #layoutsFromHistory(facts: readonly Fact[]): Promise<WeakMap<Fact, readonly string[]> | undefined> {
    const { members, source } = this.workspace;
    if (facts.length === 0 || members.length === 0) return undefined;
    const history = await this.#readHistory(), known = pastLayouts(history);
    for (const member of members) {
      const wanted = facts.filter((fact) => !known.has(fact)).flatMap((fact) => {
        const path = citedPath(fact, source.label), span = parseLineSpan(fact.evidence.lines ?? "");
        const isHere = path && joinPath(path) === path && !path.includes("\0") &&
          this.workspace.memberOf(path)?.folder === member.folder;
        return isHere ? [{ fact, path, span, anchor: fact.anchor }] : [];
      });
      const found = await this.#attempt(
        member.outer(MEMORY_FOLDER),
        () => recoverLayouts(member, history, wanted, this.signal),
      );
      for (const [fact, layouts] of found ?? []) known.set(fact, layouts);
    }
    return known;
  }

  async #attempt<T>(path: string, read: () => Promise<T>): Promise<T | undefined> {
    try {
      return await read();
    } catch (error) {
      this.signal?.throwIfAborted();
      this.problems.push({ path, message: `its history could not be read: ${messageOf(error)}` });
    }
  }

  #readHistory(): Promise<History> {
    return this.#history ??= this.workspace.history(this.signal);
  }
}
