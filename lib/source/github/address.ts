/** The ways in which people name a repository on GitHub. */
import { RepoloreError } from "../../base/errors.ts";

export interface GitHubAddress {
  /** Undefined for a plain `owner/name`. */
  readonly host?: string;
  readonly owner: string;
  readonly name: string;
  readonly ref?: string;
  /** What follows `/tree/` or `/blob/`: a ref, which may hold slashes itself, and then a path. */
  readonly within?: { readonly segments: readonly string[]; readonly isFile: boolean };
  /** What a commit's or a comparison's page shows, as `project_diff` takes it. */
  readonly commit?: string;
  readonly pull?: number;
  /** From `#L10-L20`. */
  readonly lines?: string;
}

const NAME = /^(?!\.\.?$)[\w.-]{1,100}$/;
const FILE_PAGES = ["blob", "blame", "raw", "edit"];
const RAW_HOST = "raw.githubusercontent.com";

/** Whether a `path` argument is a URL. A plain `owner/name` there is a folder. */
export function isRemoteUrl(text: string): boolean {
  return /^\s*((git\+)?(https?|ssh|git):\/\/|git@[\w.-]+:|github:|(www\.)?github\.com\/)/i.test(text);
}

export function parseAddress(written: string): GitHubAddress {
  const text = written.trim().replace(/^github:/i, "");
  // The text is not quoted back, because a URL can hold a token.
  const refuse = (): never => {
    throw new RepoloreError(
      "invalid_argument",
      "That names no GitHub repository. Give owner/name, or a URL such as https://github.com/owner/name; give a folder as path.",
    );
  };
  const absolute = text.replace(/^git\+/, "").replace(/^(git@[\w.-]+):\/?/, "ssh://$1/")
    .replace(/^(?=[\w-]+(\.[\w-]+)+\/[^/]+\/.)/, "https://");
  const url = /^[a-z]+:\/\//i.test(absolute) ? URL.parse(absolute) ?? refuse() : undefined;
  const [, plain, plainRef] = url ? [] : /^([^@#]*)(?:[@#](.+))?$/.exec(text) ?? refuse();
  const [owner = "", repository = "", ...rest] = url
    ? url.pathname.split("/").filter(Boolean).map(decoded)
    : plain.replace(/\/$/, "").split("/");
  // `github.com/owner/name@ref` is how answers name a repository.
  const [, name, firstOfRef] = /^([^@]*?)(?:\.git)?(?:@(.*))?$/s.exec(repository)!;
  if (!NAME.test(owner) || !NAME.test(name) || (!url && rest.length > 0)) refuse();
  if (!url) return { owner, name, ref: plainRef };

  const hostname = url.hostname.toLowerCase().replace(/^www\./, "");
  const base = { host: hostname === RAW_HOST ? "github.com" : hostname, owner, name };
  if (firstOfRef) return { ...base, ref: [firstOfRef, ...rest].join("/") };
  const [page, ...tail] = hostname === RAW_HOST ? ["raw", ...rest] : rest;
  if (tail.length === 0) return base;
  if (page === "tree" || page === "commits" || FILE_PAGES.includes(page)) {
    const segments = tail.join("/").replace(/^refs\/(heads|tags)\//, "").split("/");
    const lines = /^#(L\d+)(?:C\d+)?(-L\d+)?/.exec(url.hash)?.slice(1).join("");
    return { ...base, within: { segments, isFile: FILE_PAGES.includes(page) }, lines };
  }
  const last = tail.join("/").replace(/\.(diff|patch)$/, "");
  if (page === "commit") return { ...base, ref: last, commit: last };
  if (page === "compare") {
    // One name alone is compared with the default branch.
    if (!last.includes("..")) return { ...base, commit: `HEAD...${last}` };
    return { ...base, ref: last.split(/\.{2,3}/).at(-1), commit: last };
  }
  if (page === "releases" && tail[0] === "tag") return { ...base, ref: tail.slice(1).join("/") };
  if (page !== "pull") return base;
  const [, number, commit] = /^(\d+)(?:\/(?:commits|changes)\/([0-9a-f]{7,40})$|\/|$)/.exec(last) ?? refuse();
  return commit
    ? { ...base, ref: commit, commit }
    : { ...base, ref: `refs/pull/${number}/head`, pull: +number };
}

function decoded(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    // A bare percent sign stands for itself.
    return segment;
  }
}

/** A ref goes into a URL's path, where `..` would lead to another route. */
export function checkedRef(ref: string): string {
  if (ref.length <= 255 && !/^-|\.\.|[\s\p{Cc}\\?*[]|(^|\/)\.?(\/|$)/u.test(ref)) return ref;
  throw new RepoloreError(
    "invalid_argument",
    `${
      JSON.stringify(ref.slice(0, 80))
    } cannot name a commit. Give a branch, a tag or a hash; none starts with "-".`,
  );
}
