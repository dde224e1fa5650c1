import type { GitHubOptions } from "../../lib/source/github/client.ts";
import { GitHubServer, type ServerOptions } from "./github_server.ts";
import { Harness } from "./harness.ts";

export const SHOP_URL = "https://github.com/octo/shop";

/** Tools whose default repository is `repo` as a local GitHub server gives it. Use with `await using`. */
export function throughGitHub(
  repo: { root: string },
  options: ServerOptions = {},
  client: GitHubOptions = {},
) {
  const server = new GitHubServer(repo.root, options);
  const tools = new Harness({ root: SHOP_URL }, {}, server.client(client));
  return {
    server,
    tools,
    async [Symbol.asyncDispose]() {
      await tools[Symbol.asyncDispose]();
      await server[Symbol.asyncDispose]();
    },
  };
}

export function onDisk(repo: { root: string }) {
  const tools = new Harness(repo);
  return { tools, [Symbol.asyncDispose]: () => tools[Symbol.asyncDispose]() };
}
