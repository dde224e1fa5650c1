import assert from "node:assert/strict";
import type { GitHubOptions } from "../../lib/source/github/client.ts";
import { callTool } from "../../lib/tools/frame/call.ts";
import { Session, type SessionOptions } from "../../lib/tools/frame/session.ts";
import { TOOLS } from "../../lib/tools/registry.ts";
import { Workspaces } from "../../lib/workspace/workspaces.ts";
import { Scratch } from "./scratch.ts";

/** Refused before any request, so that no test can reach the real GitHub. */
const NO_GITHUB: GitHubOptions = { apiUrl: "none", token: "" };

/** Calls tools as a client would, on one repository and with a cache of its own. Use with `await using`. */
export class Harness {
  readonly cache = new Scratch();
  workspaces: Workspaces;
  session: Session;

  constructor(
    readonly repo: { root: string },
    private readonly options: SessionOptions = {},
    private readonly gitHub = NO_GITHUB,
  ) {
    this.workspaces = new Workspaces(this.cache.root, gitHub);
    this.session = new Session(this.workspaces, TOOLS, { repo: repo.root, ...options });
  }

  call(name: string, args: Record<string, unknown> = {}) {
    return callTool(TOOLS.find((tool) => tool.name === name)!, args, this.session);
  }

  /** The text of a call that must succeed. */
  async text(name: string, args: Record<string, unknown> = {}) {
    const { text, error } = await this.call(name, args);
    assert.equal(error, undefined, text);
    return text;
  }

  async json(name: string, args: Record<string, unknown> = {}) {
    return JSON.parse(await this.text(name, { ...args, format: "json" }));
  }

  async map(args: Record<string, unknown> = {}): Promise<string> {
    return (await this.json("get_repo_map", args)).repo_map;
  }

  workspace() {
    return this.session.open();
  }

  async state() {
    return (await (await this.workspace()).refresh()).state;
  }

  /** As a new process on the same cache. */
  async restart() {
    await this.workspaces.close();
    this.workspaces = new Workspaces(this.cache.root, this.gitHub);
    this.session = new Session(this.workspaces, TOOLS, { repo: this.repo.root, ...this.options });
  }

  async [Symbol.asyncDispose]() {
    await this.workspaces.close();
    this.cache[Symbol.dispose]();
  }
}

/** The paths of a map, in order. */
export function headings(map: string) {
  return map.split("\n").filter((line) => /^\S/.test(line)).map((line) => line.slice(0, -1));
}
