import { RepoloreError } from "../../base/errors.ts";
import { oneLine } from "../../base/wording.ts";
import { type CommandContext, defineCommand, EXIT, JSON_PARAM } from "../command.ts";
import { writeData, writeMessage } from "../output.ts";
import { ownCommand } from "../own_command.ts";
import { chooseTools, namesIn, TOOLS_PARAM } from "../tool_choice.ts";
import { type ClientName, CLIENTS, clientsOn, type ConfigFile, configOf, hookFileOf } from "./clients.ts";
import type { Edit } from "./config_format.ts";

const params = {
  client: { type: "string", values: CLIENTS, required: true },
  project: { type: "boolean", description: "Edit this project's config, not the user's" },
  dry_run: { type: "boolean", description: "Say what would change, and change nothing" },
} as const;

interface Step {
  readonly what: string;
  readonly file: ConfigFile;
  readonly edit: Edit;
}

async function edit(
  isInstall: boolean,
  { client, project, dry_run: dryRun, tools = [], hooks }: {
    hooks?: boolean;
    client: ClientName;
    project?: boolean;
    dry_run?: boolean;
    tools?: readonly string[];
  },
  { shell }: CommandContext,
): Promise<number> {
  // A list that the server would refuse is refused now, where someone sees it.
  chooseTools(tools, false);
  const { ClientFile, ownEntry, readEntry, settingEntry, thisMachine } = await import("./install.ts");
  const { addHooks, removeHooks } = await import("./hook_config.ts");
  const { maskSecrets } = await import("../../secrets/mask.ts");
  const machine = thisMachine(),
    config = configOf(client, machine, project ? await shell.locate() : undefined);
  if (!config) {
    throw new RepoloreError("invalid_argument", `${client} has no config per project. Leave out --project.`);
  }
  const hookFile = hookFileOf(client, machine, config.project), { unattended } = config.client;
  if (hooks && !hookFile) {
    throw new RepoloreError("invalid_argument", `repolore has no hooks for ${client}. Leave out --hooks.`);
  }
  // An entry that is there keeps the tools that it has.
  const isDefault = isInstall && namesIn(tools).length === 0 && !readEntry(config);
  const entry = isInstall ? ownEntry(config, isDefault ? ["core"] : namesIn(tools)) : undefined;
  const steps: Step[] = [{
    what: "repolore",
    file: config,
    edit: settingEntry(config, entry),
  }];
  if (hookFile && (hooks || !isInstall)) {
    const program = ownCommand(), { as } = config.client.hooks!;
    steps.push({
      what: "repolore's hook",
      file: hookFile,
      edit: (text, say) =>
        isInstall
          ? addHooks(text, as, program, machine.os, say)
          : text && removeHooks(text, as, program, say),
    });
  }
  // Both may be in one file, which gets its bytes back when they are undone in reverse.
  if (!isInstall) steps.reverse();
  // A file that cannot be parsed stops the command before it changes the other.
  const changes = steps.map(({ file, edit }) => new ClientFile(file).edit(edit, { dryRun: true }));
  const verb = isInstall ? (dryRun ? "Would add" : "Added") : (dryRun ? "Would remove" : "Removed");
  steps.forEach(({ what, file, edit }, i) => {
    const said: string[] = [];
    new ClientFile(file).edit(edit, { dryRun, say: (line) => said.push(line) });
    if (!isInstall && !changes[i] && file !== config && said.length === 0) return;
    const outcome = changes[i]
      ? `${verb} ${what} ${isInstall ? "to" : "from"}`
      : `${what} is ${isInstall ? "already" : "not"} in`;
    writeData(
      [`${outcome} ${file.path}${said.length > 0 ? ":" : ""}`, ...said.map((line) => maskSecrets(line))].join(
        "\n  ",
      ),
    );
  });
  if (entry?.args.some((arg) => /[\\/]_npx[\\/]/.test(arg))) {
    writeMessage(
      "Warning: that path is in npx's cache, which npm may clear. Install the package with npm install -g, then run this again.",
    );
  }
  if (changes.includes(true) && !dryRun) {
    const trust = hooks && client === "codex" ? " It runs a hook once you have trusted it, with /hooks." : "";
    writeMessage(`Restart ${client} for it to take effect.${trust}`);
    if (isDefault) writeMessage("It serves the core tools. For the rest, add --tools all.");
    if (isInstall && unattended) {
      const [flag, value] = unattended;
      writeMessage(`No permission was granted. A run without a terminal needs: ${flag} "${value}"`);
    }
  }
  return EXIT.ok.code;
}

async function listClients(): Promise<number> {
  const { thisMachine } = await import("./install.ts");
  const found = clientsOn(thisMachine());
  if (found.length > 0) {
    writeMessage("These clients have settings on this machine. Nothing was changed; run one of:");
    writeData(found.map((client) => `repolore install ${client}`).join("\n"));
  } else writeMessage(`No client's settings were found. Name one of ${CLIENTS.join(", ")}.`);
  return EXIT.ok.code;
}

export const INSTALL_COMMANDS = [
  defineCommand({
    name: "install",
    description: "Add repolore to an MCP client's config. Everything else in the file stays as it is.",
    params: {
      ...params,
      client: {
        type: "string",
        values: CLIENTS,
        description: "Without one, those that are found are listed",
      },
      tools: { ...TOOLS_PARAM, description: `${TOOLS_PARAM.description}. A new entry gets core` },
      hooks: { type: "boolean", description: "Also register `repolore hook`" },
    },
    positionals: ["client"],
    run: ({ client, ...args }, context) => client ? edit(true, { client, ...args }, context) : listClients(),
  }),
  defineCommand({
    name: "uninstall",
    description: "Remove repolore and its hooks from an MCP client's config.",
    params,
    positionals: ["client"],
    run: (args, context) => edit(false, args, context),
  }),
];

export const doctorCommand = defineCommand({
  name: "doctor",
  description:
    "Check git, the grammars and the cache, and start the server as each client would. It exits with 1 when something is wrong.",
  params: { json: JSON_PARAM },
  async run({ json }, { shell, signal }) {
    const { examine } = await import("./doctor.ts");
    const findings = await examine(shell, signal);
    const lines = findings.map(({ check, ok, detail }) =>
      `${ok ? "ok  " : "FAIL"}  ${check.padEnd(15)} ${oneLine(detail)}`
    );
    writeData(json ? JSON.stringify(findings) : lines.join("\n"));
    return (findings.every(({ ok }) => ok) ? EXIT.ok : EXIT.failed).code;
  },
});
