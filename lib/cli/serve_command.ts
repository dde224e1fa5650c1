import { defineCommand, EXIT } from "./command.ts";

export const serveCommand = defineCommand({
  name: "serve",
  description: "Run the MCP server. It speaks over stdin and stdout; the bare `repolore` does the same.",
  params: {
    repo: { type: "string", description: "The repository for calls that name none" },
  },
  async run({ repo }, { workspaces, signal }) {
    if (Deno.stdin.isTerminal()) {
      console.error(
        "repolore is waiting for an MCP client on stdin. For a map, run `repolore map`; see `repolore --help`.",
      );
    }
    const { serveOverStdio } = await import("../mcp/stdio.ts");
    await serveOverStdio(workspaces, { repo }, signal);
    return EXIT.ok.code;
  },
});
