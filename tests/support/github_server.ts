import type { GitHubOptions } from "../../lib/source/github/client.ts";

export interface ServerOptions {
  /** Makes the repository private. */
  token?: string;
  /** The API's path, as on Enterprise. */
  base?: string;
  /** Entries in a recursive tree, files on a commit's page, and characters in a patch. */
  treeLimit?: number;
  pageSize?: number;
  patchLimit?: number;
}

export interface SeenRequest {
  host: "api" | "archive";
  route: string;
  authorization: string | null;
}

const STATUSES: Record<string, string> = { A: "added", D: "removed", R: "renamed" };
const text = (bytes: Uint8Array) => new TextDecoder().decode(bytes);
const failure = (status: number, message: string) => Response.json({ message }, { status });

/**
 * Serves a real git repository as `octo/shop` through GitHub's documented routes, limits and errors. Archives
 * come from a second origin, and `octo/old-name` redirects. Use with `await using`.
 */
export class GitHubServer {
  readonly requests: SeenRequest[] = [];
  /** Answers in the server's place, when it returns a response. */
  intercept?: (request: SeenRequest) => Response | Promise<Response> | undefined;
  readonly #api = this.#listen("api");
  readonly #archives = this.#listen("archive");

  constructor(private readonly root: string, private readonly options: ServerOptions = {}) {}

  get url(): string {
    return `http://127.0.0.1:${this.#api.addr.port}${this.options.base ?? ""}`;
  }

  /** What points a client here. */
  client(more: GitHubOptions = {}): GitHubOptions {
    return {
      apiUrl: this.url,
      token: this.options.token ?? "",
      ...more,
      limits: { retryMs: 1, ...more.limits },
    };
  }

  #listen(host: SeenRequest["host"]) {
    return Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => {
      const url = new URL(request.url);
      const seen = {
        host,
        route: url.pathname + url.search,
        authorization: request.headers.get("authorization"),
      };
      this.requests.push(seen);
      return this.intercept?.(seen) ?? (host === "api" ? this.#answer(request, url) : this.#archive(url));
    });
  }

  #git(...args: string[]): Uint8Array<ArrayBuffer> | undefined {
    const env = { GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" };
    const { success, stdout } = new Deno.Command("git", {
      args: ["--literal-pathspecs", ...args],
      cwd: this.root,
      env,
    }).outputSync();
    return success ? stdout : undefined;
  }

  #line(...args: string[]): string | undefined {
    const output = this.#git(...args);
    return output && text(output).trim();
  }

  #commit(ref: string): string | undefined {
    return this.#line("rev-parse", "-q", "--verify", "--end-of-options", `${ref}^{commit}`);
  }

  #archive(url: URL): Response {
    if (url.searchParams.get("token") !== "link-secret") return failure(404, "Not Found");
    const commit = url.pathname.slice(1);
    return new Response(
      this.#git("archive", "--format=tar.gz", "-1", `--prefix=octo-shop-${commit.slice(0, 7)}/`, commit),
    );
  }

  #answer(request: Request, url: URL): Response {
    const { token, base = "" } = this.options, given = request.headers.get("authorization");
    if (!request.headers.get("user-agent")) return failure(403, "Request forbidden: set a User-Agent");
    if (given && given !== `Bearer ${token}`) return failure(401, "Bad credentials");
    const [, name, route, rest = ""] =
      new RegExp(`^${base}/repos/octo/([^/]+)/(git/\\w+|\\w+)(?:/(.*))?$`).exec(url.pathname) ?? [];
    if (name === "old-name") return Response.redirect(url.href.replace("old-name", "shop"), 301);
    if (name !== "shop" || (token && !given)) return failure(404, "Not Found");
    const argument = decodeURIComponent(rest), accept = request.headers.get("accept") ?? "";
    return this.#route(route, argument, accept, url) ?? failure(404, "Not Found");
  }

  #route(route: string, argument: string, accept: string, url: URL): Response | undefined {
    switch (route) {
      case "commits":
        return this.#commitPage(argument, accept, url);
      case "git/trees":
        return this.#tree(argument, url.searchParams.has("recursive"));
      case "git/blobs":
        return accept.includes("raw") ? raw(this.#git("cat-file", "blob", argument)) : undefined;
      case "contents":
        return accept.includes("raw")
          ? this.#contents(argument, url.searchParams.get("ref") ?? "HEAD")
          : undefined;
      case "tarball": {
        const commit = this.#commit(argument);
        const link = `http://127.0.0.1:${this.#archives.addr.port}/${commit}?token=link-secret`;
        return commit ? Response.redirect(link, 302) : undefined;
      }
      case "compare": {
        const [from, to] = argument.split("...").map((ref) => this.#commit(ref));
        const fork = from && to && this.#line("merge-base", from, to);
        return fork
          ? Response.json({ merge_base_commit: { sha: fork }, files: this.#files(fork, to).slice(0, 300) })
          : undefined;
      }
      case "pulls": {
        const sha = this.#commit(`refs/pull/${argument}/head`);
        return sha ? Response.json({ base: { sha: this.#commit("HEAD") }, head: { sha } }) : undefined;
      }
    }
  }

  #commitPage(ref: string, accept: string, url: URL): Response {
    const sha = this.#commit(ref);
    if (!sha) {
      return this.#commit("HEAD")
        ? failure(422, `No commit found for SHA: ${ref}`)
        : failure(409, "Git Repository is empty.");
    }
    if (accept.includes("sha")) return new Response(sha);
    const parents = this.#line("log", "-1", "--format=%P", sha)!.split(" ").filter(Boolean);
    const all = this.#files(parents[0] ?? this.#line("hash-object", "-t", "tree", "/dev/null")!, sha).slice(
      0,
      3000,
    );
    const { pageSize = 300 } = this.options, page = Number(url.searchParams.get("page") ?? 1);
    const link = page * pageSize < all.length
      ? `<${url.origin}${url.pathname}?page=${page + 1}>; rel="next"`
      : "";
    const files = all.slice((page - 1) * pageSize, page * pageSize);
    return Response.json({ sha, parents: parents.map((sha) => ({ sha })), files }, { headers: { link } });
  }

  #files(from: string, to: string) {
    const fields = text(this.#git("diff", "-M", "--name-status", "-z", from, to)!).split("\0");
    const sections = text(this.#git("diff", "-M", from, to)!).split(/^(?=diff --git )/m), files = [];
    while (fields.length > 1) {
      const letter = fields.shift()![0], previous_filename = letter === "R" ? fields.shift() : undefined;
      const patch: string | undefined = /^@@ [^]*/m.exec(sections[files.length])?.[0].replace(/\n$/, "");
      files.push({
        filename: fields.shift(),
        previous_filename,
        status: STATUSES[letter] ?? "modified",
        patch: patch && patch.length <= (this.options.patchLimit ?? 1_000_000) ? patch : undefined,
      });
    }
    return files;
  }

  #entries(...args: string[]) {
    return text(this.#git("ls-tree", "-z", "-l", ...args) ?? new Uint8Array()).split("\0").filter(Boolean)
      .map((row) => {
        const [, mode, type, sha, size, path] = /^(\d+) (\w+) (\w+) +(\S+)\t(.*)$/s.exec(row)!;
        return { path, mode, type, sha, size: Number(size) || (type === "blob" ? 0 : undefined) };
      });
  }

  #tree(sha: string, isRecursive: boolean): Response {
    const tree = this.#entries(...isRecursive ? ["-r", "-t"] : [], sha);
    const limit = isRecursive && this.options.treeLimit || 100_000;
    return Response.json({ sha, tree: tree.slice(0, limit), truncated: tree.length > limit });
  }

  #contents(path: string, ref: string): Response | undefined {
    const commit = this.#commit(ref), [entry] = commit ? this.#entries(commit, "--", path) : [];
    if (!entry) return undefined;
    if (entry.type === "tree") {
      return Response.json(this.#entries(entry.sha).map((each) => ({ ...each, _links: {} })));
    }
    if (entry.type === "commit") return Response.json({ type: "submodule", _links: {} });
    const content = this.#git("cat-file", "blob", entry.sha)!;
    if (entry.mode !== "120000") return raw(content);
    const target = path.replace(/[^/]*$/, text(content));
    return raw(this.#git("cat-file", "blob", `${commit}:${target}`)) ??
      Response.json({ type: "symlink", _links: {} });
  }

  async [Symbol.asyncDispose]() {
    await Promise.all([this.#api.shutdown(), this.#archives.shutdown()]);
  }
}

function raw(bytes: Uint8Array<ArrayBuffer> | undefined): Response | undefined {
  return bytes && new Response(bytes, { headers: { "content-type": "application/vnd.github.raw" } });
}
