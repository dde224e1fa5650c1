import type { GitHubOptions } from "../../lib/source/github/client.ts";
import { callTool } from "../../lib/tools/frame/call.ts";
import { Session } from "../../lib/tools/frame/session.ts";
import { TOOLS } from "../../lib/tools/registry.ts";
import { Workspaces } from "../../lib/workspace/workspaces.ts";

export interface InProcess extends AsyncDisposable {
  readonly session: Session;
  /** The text of a call that must succeed. */
  call(name: string, args?: Record<string, unknown>): Promise<string>;
}

/** The tools without a server around them. */
export function openTools(repo: string, cache: string, gitHub?: GitHubOptions): InProcess {
  const session = new Session(new Workspaces(cache, gitHub), TOOLS, { repo });
  return {
    session,
    async call(name, args = {}) {
      const { text, error } = await callTool(TOOLS.find((tool) => tool.name === name)!, args, session);
      if (error) throw new Error(text);
      return text;
    },
    [Symbol.asyncDispose]: () => session.workspaces.close(),
  };
}
