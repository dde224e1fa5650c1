import { allowedFolders } from "../tools/frame/session.ts";
import { defineCommand, EXIT } from "./command.ts";

export const serveCommand = defineCommand({
  name: "serve",
  description: "Run the MCP server. It speaks over stdin and stdout; the bare `repolore` does the same.",
  params: {
    repo: { type: "string", description: "The repository for calls that name none" },
    allow: { type: "list", description: "Confine every tool to this folder" },
  },
  async run({ repo, allow }, { workspaces, signal }) {
    const options = { repo, allow: allowedFolders(allow) };
    if (Deno.stdin.isTerminal()) {
      console.error(
        "repolore is waiting for an MCP client on stdin. For a map, run `repolore map`; see `repolore --help`.",
      );
    }
    const { serveOverStdio } = await import("../mcp/stdio.ts");
    await serveOverStdio(workspaces, options, signal);
    return EXIT.ok.code;
  },
});
