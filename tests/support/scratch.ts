import { dirname, join } from "node:path";

export type Files = Record<string, string | Uint8Array>;

/** A temporary folder, removed by `using`. */
export class Scratch {
  readonly root = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "repolore-" }));
  #commits = 0;

  constructor(files: Files = {}) {
    this.write(files);
  }

  /** A git repository on `main`, with one commit when files are given. */
  static repo(files: Files = {}) {
    const scratch = new Scratch();
    scratch.git("init", "-q", "-b", "main");
    if (Object.keys(files).length > 0) scratch.commit("Start", files);
    return scratch;
  }

  path(relative: string) {
    return join(this.root, relative);
  }

  write(files: Files) {
    for (const [path, content] of Object.entries(files)) {
      Deno.mkdirSync(dirname(this.path(path)), { recursive: true });
      Deno.writeFileSync(
        this.path(path),
        typeof content === "string" ? new TextEncoder().encode(content) : content,
      );
    }
  }

  read(path: string) {
    return Deno.readTextFileSync(this.path(path));
  }

  git(...args: string[]) {
    return this.#git(args, "Ada");
  }

  /** Commits everything, a day after the last commit unless `date` is given, and returns the hash. */
  commit(message: string, files: Files = {}, { author = "Ada", date = "" } = {}) {
    this.write(files);
    this.git("add", "-A");
    this.#commits++;
    this.#git(["commit", "-q", "--allow-empty", "-m", message], author, date);
    return this.git("rev-parse", "HEAD").trim();
  }

  #git(args: string[], author: string, date = "") {
    const when = date || new Date(Date.UTC(2024, 0, 1 + this.#commits, 12)).toISOString();
    const [, name, email = `${name.toLowerCase().replaceAll(/\W/g, "")}@example.com`] = /^(.*?)(?: <(.*)>)?$/s
      .exec(author)!;
    const done = new Deno.Command("git", {
      args,
      cwd: this.root,
      env: {
        GIT_CONFIG_GLOBAL: "/dev/null",
        GIT_CONFIG_NOSYSTEM: "1",
        GIT_AUTHOR_NAME: name,
        GIT_AUTHOR_EMAIL: email,
        GIT_AUTHOR_DATE: when,
        GIT_COMMITTER_NAME: name,
        GIT_COMMITTER_EMAIL: email,
        GIT_COMMITTER_DATE: when,
      },
    }).outputSync();
    if (!done.success) throw new Error(`git ${args.join(" ")}: ${new TextDecoder().decode(done.stderr)}`);
    return new TextDecoder().decode(done.stdout);
  }

  [Symbol.dispose]() {
    Deno.removeSync(this.root, { recursive: true });
  }
}
