import { type ClientName, CLIENTS, configOf } from "../install/clients.ts";
import { RepoloreError } from "../../base/errors.ts";
import { Session } from "../../tools/frame/session.ts";
import { type CommandContext, defineCommand, EXIT } from "./command.ts";
import { writeData, writeMessage } from "./output.ts";

const params = {
  client: { type: "string", values: CLIENTS, required: true },
  project: { type: "boolean", description: "Edit this project's config, not the user's" },
  dry_run: { type: "boolean", description: "Say what would change, and change nothing" },
} as const;

async function edit(
  isInstall: boolean,
  { client, project, dry_run: dryRun }: { client: ClientName; project?: boolean; dry_run?: boolean },
  { workspaces }: CommandContext,
): Promise<number> {
  const { ClientFile, ownEntry, thisMachine } = await import("../install/install.ts");
  const config = configOf(
    client,
    thisMachine(),
    project ? await new Session(workspaces, { fromShell: true }).locate() : undefined,
  );
  if (!config) {
    throw new RepoloreError("invalid_argument", `${client} has no config per project. Leave out --project.`);
  }
  const entry = isInstall ? ownEntry(config) : undefined;
  const isChanged = new ClientFile(config).set(entry, { dryRun });
  const change = entry
    ? `${dryRun ? "Would add" : "Added"} repolore to`
    : `${dryRun ? "Would remove" : "Removed"} repolore from`;
  writeData(
    `${isChanged ? change : `repolore is ${entry ? "already" : "not"} in`} ${config.path}${
      entry ? `: ${JSON.stringify(entry)}` : ""
    }`,
  );
  if (entry?.args.some((arg) => /[\\/]_npx[\\/]/.test(arg))) {
    writeMessage(
      "Warning: that path is in npx's cache, which npm may clear. Install the package with npm install -g, then run this again.",
    );
  }
  if (isChanged && !dryRun) writeMessage(`Restart ${client} for it to take effect.`);
  return EXIT.ok.code;
}

export const INSTALL_COMMANDS = [
  defineCommand({
    name: "install",
    description: "Add repolore to an MCP client's config. Everything else in the file stays as it is.",
    params,
    positionals: ["client"],
    run: (args, context) => edit(true, args, context),
  }),
  defineCommand({
    name: "uninstall",
    description: "Remove repolore from an MCP client's config.",
    params,
    positionals: ["client"],
    run: (args, context) => edit(false, args, context),
  }),
];
