import { wordAdvice } from "../../base/advice.ts";
import { RepoloreError } from "../../base/errors.ts";
import { didYouMean } from "../../base/nearest.ts";
import { LIMITS } from "../../model/limits.ts";
import { VERSION } from "../../model/version.ts";
import { readArguments } from "../../tools/frame/params.ts";
import { Session } from "../../tools/frame/session.ts";
import { TOOLS } from "../../tools/registry.ts";
import { Workspaces } from "../../workspace/workspaces.ts";
import { ON_COMMAND_LINE } from "../advice_wording.ts";
import { type Command, EXIT } from "../command.ts";
import { writeData, writeMessage } from "../output.ts";
import { commandHelp, generalHelp } from "./help.ts";
import { parseFlags } from "./parse_flags.ts";

const IDLE_SWEEP_MS = 60_000;

/** Runs the command line and returns its exit code. */
export async function runCli(commands: readonly Command[], words: readonly string[]): Promise<number> {
  const flags = words.includes("--") ? words.slice(0, words.indexOf("--")) : words;
  const wantsHelp = words[0] === "help" || flags.includes("--help") || flags.includes("-h");
  const [first, ...rest] = words[0] === "help" ? words.slice(1) : words;
  const isNamed = first !== undefined && !first.startsWith("-");
  const workspaces = new Workspaces();
  const signal = onInterrupt();
  const sweeper = setInterval(() => workspaces.closeIdle(), IDLE_SWEEP_MS);
  try {
    if (first === "--version" || first === "-V") writeData(`repolore ${VERSION}`);
    else if (wantsHelp) {
      writeData(isNamed ? commandHelp(commandNamed(first, commands)) : generalHelp(commands));
    } else {
      const command = commandNamed(isNamed ? first : impliedCommand(flags), commands);
      const given = parseFlags(command, isNamed ? rest : words);
      // `repolore --path DIR --output FILE` is for people, and holds as much as a pack may.
      if (!isNamed && command.name === "pack") given.token_budget ??= LIMITS.contentCharacters;
      const args = readArguments(command.params, given, writeMessage);
      // JSON is for programs, and the same on every surface.
      wordAdvice(args.json ? undefined : ON_COMMAND_LINE);
      const shell = new Session(workspaces, TOOLS, { fromShell: true });
      return await command.run(args, { workspaces, shell, signal });
    }
    return EXIT.ok.code;
  } catch (error) {
    if (signal.aborted) return EXIT.interrupted.code;
    if (!(error instanceof RepoloreError)) throw error;
    writeMessage(`Error [${error.code}]: ${error.message}`);
    const { usageCode = EXIT.usage.code } = commands.find(({ name }) => name === first) ?? {};
    return error.code === "invalid_argument" ? usageCode : EXIT.failed.code;
  } finally {
    clearInterval(sweeper);
    await workspaces.close();
  }
}

/** What flags without a command mean. */
function impliedCommand(flags: readonly string[]): string {
  if (flags.includes("--tree-only")) return "llmscribe";
  return flags.some((flag) => /^--(path|output)(=|$)/.test(flag)) ? "pack" : "serve";
}

function commandNamed(name: string, commands: readonly Command[]): Command {
  const command = commands.find((each) => each.name === name);
  if (command) return command;
  const advice = didYouMean(name, commands.map((each) => each.name)) || " See: repolore --help";
  throw new RepoloreError("invalid_argument", `Unknown command ${JSON.stringify(name)}.${advice}`);
}

/** The first signal lets the command store its work; a second ends the process at once. */
function onInterrupt(): AbortSignal {
  const controller = new AbortController();
  for (
    const name of Deno.build.os === "windows"
      ? ["SIGINT", "SIGBREAK"] as const
      : ["SIGINT", "SIGTERM", "SIGHUP"] as const
  ) {
    Deno.addSignalListener(
      name,
      () => controller.signal.aborted ? Deno.exit(EXIT.interrupted.code) : controller.abort(),
    );
  }
  return controller.signal;
}
