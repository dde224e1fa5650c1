import { Session } from "../../tools/frame/session.ts";
import { defineCommand, EXIT } from "./command.ts";
import { writeData } from "./output.ts";

export const reportCommand = defineCommand({
  name: "report",
  description: "Write the overview, the module graph and the risks as one self-contained HTML file.",
  params: {
    path: { type: "string", description: "Repository folder" },
    output: { type: "string", required: true, description: "The file to write" },
  },
  positionals: ["path"],
  async run({ path, output }, { workspaces, signal }) {
    const repo = await new Session(workspaces, { fromShell: true }).locate(path);
    const [{ answersFor }, { pageDocument }] = await Promise.all([
      import("../ui/answers.ts"),
      import("../ui/document.ts"),
    ]);
    const ask = answersFor(new Session(workspaces, { repo }), { signal });
    const answers = {
      name: await ask.name({}),
      overview: await ask.overview({}),
      graph: await ask.graph({}),
      risks: await ask.risks({}),
    };
    writeData((await pageDocument({ answers })).html, workspaces.outputFile(output));
    return EXIT.ok.code;
  },
});
