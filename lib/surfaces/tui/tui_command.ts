import { defineCommand, EXIT } from "../command.ts";

export const tuiCommand = defineCommand({
  name: "tui",
  description: "Browse, search, tick and export a project's files, and view its map, in the terminal.",
  params: { path: { type: "string", description: "A folder or a GitHub URL; it asks when none is given" } },
  positionals: ["path"],
  async run({ path }, { shell, signal }) {
    const { runTui } = await import("./app.ts");
    await runTui(shell, signal, path);
    return (signal.aborted ? EXIT.interrupted : EXIT.ok).code;
  },
});
