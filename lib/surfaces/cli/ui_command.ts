import { messageOf } from "../../base/errors.ts";
import { Session } from "../../tools/frame/session.ts";
import { defineCommand, EXIT, untilAborted } from "./command.ts";
import { writeMessage } from "./output.ts";

const BROWSER_OPENERS: Readonly<Record<string, string>> = { windows: "explorer", darwin: "open" };

function openInBrowser(url: string): void {
  const opener = BROWSER_OPENERS[Deno.build.os] ?? "xdg-open";
  try {
    new Deno.Command(opener, { args: [url], stdin: "null", stdout: "null", stderr: "null" }).spawn().unref();
  } catch (error) {
    writeMessage(`No browser was opened (${messageOf(error)}). Open the address yourself.`);
  }
}

export const uiCommand = defineCommand({
  name: "ui",
  description: "Explore a repository in your browser. The page is served on this machine only.",
  params: {
    path: { type: "string", description: "Repository folder" },
    port: { type: "integer", min: 0, default: 0, description: "0 takes a free one" },
    open: { type: "boolean", default: true, description: "Do not open the browser" },
  },
  positionals: ["path"],
  async run({ path, port, open }, { workspaces, signal }) {
    const repo = await new Session(workspaces, { fromShell: true }).locate(path);
    const [{ answersFor }, { servePage }] = await Promise.all([
      import("../ui/answers.ts"),
      import("../ui/server.ts"),
    ]);
    const session = new Session(workspaces, { repo, clientName: () => "repolore ui" });
    await using server = await servePage(answersFor(session, { signal }), port);
    writeMessage(`repolore is showing ${repo} at\n${server.url}\nPress Ctrl-C to stop.`);
    if (open && Deno.stderr.isTerminal()) openInBrowser(server.url);
    await untilAborted(signal);
    return EXIT.ok.code;
  },
});
