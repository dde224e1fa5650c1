import { collectBytes } from "../../base/collections.ts";
import { entersGitFolder } from "../../base/confine.ts";
import { RepoloreError } from "../../base/errors.ts";
import { comparePaths, joinPath } from "../../base/paths.ts";
import { LIMITS } from "../../model/limits.ts";
import { notAFile } from "../source.ts";
import { checkedRef } from "./address.ts";
import { type GitHubClient, type HttpReply, parseJson } from "./client.ts";

export interface TreeEntry {
  readonly path: string;
  readonly mode: string;
  readonly sha: string;
  readonly size: number;
}

export const SYMLINK_MODE = "120000";
export const SUBMODULE_MODE = "160000";
export const HASH = /^[0-9a-f]{40}$/;
const RAW = "application/vnd.github.raw";
/** A ref in a URL is taken to have at most this many parts. */
const LONGEST_REF = 6;

interface TreeReply {
  tree?: (Omit<TreeEntry, "size"> & { type: string; size?: number })[];
  truncated?: boolean;
}

export function encodePath(path: string): string {
  return path.toWellFormed().split("/").map(encodeURIComponent).join("/");
}

/** One repository's routes in GitHub's REST API. */
export class RemoteRepository {
  readonly label: string;
  readonly route: string;
  /** Refs that were resolved a moment ago, so that a series of calls sees one commit and asks once. */
  readonly #pins = new Map<string, { commit: string; until: number }>();

  constructor(readonly client: GitHubClient, owner: string, readonly name: string) {
    this.label = `${client.webHost}/${owner}/${name}`;
    this.route = `/repos/${owner}/${name}`;
  }

  pinned(ref: string): string | undefined {
    const pin = this.#pins.get(ref);
    return pin && performance.now() < pin.until ? pin.commit : undefined;
  }

  /** A full hash is asked for too: the reply shows that what is cached of it may be seen. */
  async pin(ref: string, signal?: AbortSignal): Promise<string> {
    const commit = await this.#tryPin(ref, signal);
    if (commit) return commit;
    throw new RepoloreError(
      "not_found",
      `${this.label} has no branch, tag or commit "${ref}". Check the ref.`,
    );
  }

  async #tryPin(ref: string, signal?: AbortSignal): Promise<string | undefined> {
    const request = { accept: "application/vnd.github.sha", expected: [404, 409, 422], signal };
    return this.pinned(ref) ??
      await this.client.get(
        `${this.route}/commits/${encodePath(checkedRef(ref))}`,
        request,
        async (reply) => {
          if (reply.status === 404) throw this.missing();
          if (reply.status === 409) {
            throw new RepoloreError(
              "not_found",
              `${this.label} is empty: it has no commit yet.`,
            );
          }
          if (reply.status === 422) return undefined;
          const commit = new TextDecoder().decode(await collectBytes(reply.body, 100)).trim();
          if (!HASH.test(commit)) throw this.client.unusable();
          this.#pins.set(ref, { commit, until: performance.now() + this.client.limits.pinMs });
          return commit;
        },
      );
  }

  /** Tells the ref from the path in a URL such as `/blob/feat/x/a.ts`. */
  async splitRef(segments: readonly string[], isFile: boolean, signal?: AbortSignal) {
    const at = (parts: number) => ({
      ref: segments.slice(0, parts).join("/"),
      path: segments.slice(parts).join("/"),
    });
    const most = Math.max(1, Math.min(LONGEST_REF, segments.length - +isFile));
    if (most === 1 || HASH.test(segments[0]) || segments[0] === "HEAD") return at(1);
    const splits = Array.from({ length: most }, (_, i) => at(i + 1));
    const known = splits.find(({ ref }) => this.pinned(ref));
    if (known) return known;
    for (const split of splits) {
      // Only a path has such characters.
      if (/[\s[*?\\]|\.\./.test(split.ref)) break;
      if (await this.#tryPin(split.ref, signal)) return split;
    }
    throw new RepoloreError(
      "not_found",
      `${this.label} has no branch, tag or commit that starts "${segments.join("/")}".`,
    );
  }

  missing(): RepoloreError {
    return new RepoloreError("not_found", `${this.label} was not found. ${this.client.accessAdvice}`);
  }

  /** Files, symlinks and submodules, sorted by path. No path leaves the tree or enters `.git`. */
  async tree(commit: string, signal?: AbortSignal): Promise<TreeEntry[]> {
    const entries: TreeEntry[] = [], pending = [{ sha: commit, prefix: "" }];
    const ask = async (sha: string, query: string) => {
      const { value } =
        (await this.client.json<TreeReply>(`${this.route}/git/trees/${sha}${query}`, { signal }))!;
      if (!Array.isArray(value.tree) || !value.tree.every(({ sha }) => HASH.test(sha))) {
        throw this.client.unusable();
      }
      return { listed: value.tree, truncated: value.truncated };
    };
    for (const { sha, prefix } of pending) {
      const deep = await ask(sha, "?recursive=1");
      const { listed, truncated } = deep.truncated ? await ask(sha, "") : deep;
      for (const { path: name, mode, sha, type, size = 0 } of listed) {
        const path = prefix + name;
        if (joinPath(path) !== path || entersGitFolder(path)) continue;
        if (type !== "tree") entries.push({ path, mode, sha, size });
        else if (deep.truncated) pending.push({ sha, prefix: `${path}/` });
      }
      if (truncated || entries.length > LIMITS.files) {
        throw new RepoloreError(
          "too_large",
          `${this.label} has too many files to list. Clone the part that you need.`,
        );
      }
    }
    return entries.sort((a, b) => comparePaths(a.path, b.path));
  }

  blob({ path, sha }: TreeEntry, signal?: AbortSignal): Promise<Uint8Array> {
    return this.client.get(
      `${this.route}/git/blobs/${sha}`,
      { accept: RAW, signal },
      (reply) => fileIn(reply, path),
    );
  }

  /** One request, with no pin before it. Undefined when the file, the ref or the repository is missing. */
  contents(path: string, ref: string, signal?: AbortSignal): Promise<Uint8Array | undefined> {
    const query = ref === "HEAD" ? "" : `?ref=${encodeURIComponent(checkedRef(ref))}`;
    const request = { accept: RAW, expected: [404], signal };
    return this.client.get(`${this.route}/contents/${encodePath(path)}${query}`, request, async (reply) => {
      if (reply.status === 404) return undefined;
      const bytes = await fileIn(reply, path);
      // For anything but a file, GitHub sends its description whatever was asked for.
      const described = /^application\/json/.test(reply.headers.get("content-type") ?? "") &&
        parseJson(bytes);
      const { type, _links } = (Array.isArray(described) ? described[0] : described) ?? {};
      if (!_links) return bytes;
      if (Array.isArray(described)) throw notAFile(path);
      if (type === "symlink") {
        throw new RepoloreError(
          "path_traversal",
          `${path} is a symlink that leads to no file in the repository.`,
        );
      }
      throw new RepoloreError("unreadable", `${path} is a submodule. Read its own repository.`);
    });
  }
}

async function fileIn({ body, headers }: HttpReply, path: string): Promise<Uint8Array> {
  const bytes = Number(headers.get("content-length")) > LIMITS.fileBytes
    ? undefined
    : await collectBytes(body, LIMITS.fileBytes);
  if (bytes) return bytes;
  throw new RepoloreError("too_large", `${path} is over ${LIMITS.fileBytes / 2 ** 20} MiB, and is not read.`);
}
