import { wordAdvice } from "../../base/advice.ts";
import { REPOSITORY_PARAM } from "../../tools/frame/place.ts";
import { Session } from "../../tools/frame/session.ts";
import { TOOLS } from "../../tools/registry.ts";
import { ON_PAGE } from "../advice_wording.ts";
import { defineCommand, EXIT, untilAborted } from "../command.ts";
import { writeData, writeMessage } from "../output.ts";
import { openInBrowser } from "./open_browser.ts";

export const uiCommand = defineCommand({
  name: "ui",
  description: "Explore a repository in your browser. The page is served on this machine only.",
  params: {
    path: REPOSITORY_PARAM,
    port: { type: "integer", min: 0, default: 0, description: "0 takes a free one" },
    open: { type: "boolean", default: true, description: "Do not open the browser" },
  },
  positionals: ["path"],
  async run({ path, port, open }, { workspaces, shell, signal }) {
    const repo = await shell.locate(path);
    wordAdvice(ON_PAGE);
    const { answersFor } = await import("./answers.ts"), { servePage } = await import("./server.ts");
    const session = new Session(workspaces, TOOLS, { repo, clientName: () => "repolore ui" });
    await using server = await servePage(
      answersFor(session, { signal }),
      port,
      (work) => workspaces.answering(work),
    );
    writeMessage(`repolore is showing ${repo} at\n${server.url}\nPress Ctrl-C to stop.`);
    if (open && Deno.stderr.isTerminal()) await openInBrowser(server.url);
    await untilAborted(signal);
    return EXIT.ok.code;
  },
});

export const reportCommand = defineCommand({
  name: "report",
  description: "Write the overview, the module graph and the risks as one self-contained HTML file.",
  params: {
    path: REPOSITORY_PARAM,
    output: { type: "string", required: true, description: "The file to write" },
  },
  positionals: ["path"],
  async run({ path, output }, { workspaces, shell, signal }) {
    const repo = await shell.locate(path);
    const { reportOf } = await import("./report.ts");
    writeData(
      await reportOf(new Session(workspaces, TOOLS, { repo }), signal),
      workspaces.outputFile(output),
    );
    return EXIT.ok.code;
  },
});
