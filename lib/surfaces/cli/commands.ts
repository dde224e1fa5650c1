import { TOOLS } from "../../tools/registry.ts";
import { auditCommand } from "./audit_command.ts";
import { MAINTENANCE_COMMANDS } from "./maintenance_commands.ts";
import type { Command } from "./command.ts";
import { completionsCommand } from "./completions.ts";
import { graphCommand } from "./graph_command.ts";
import { INSTALL_COMMANDS } from "./install_commands.ts";
import { MEMORY_COMMANDS } from "./memory_commands.ts";
import { reportCommand } from "./report_command.ts";
import { serveCommand } from "./serve_command.ts";
import { commandOfTool } from "./tool_command.ts";
import { tuiCommand } from "./tui_command.ts";
import { uiCommand } from "./ui_command.ts";

/** Every command, in the order that help lists them. */
export const COMMANDS: readonly Command[] = [
  ...TOOLS.map(commandOfTool),
  ...MEMORY_COMMANDS,
  graphCommand,
  auditCommand,
  uiCommand,
  reportCommand,
  tuiCommand,
  serveCommand,
  ...INSTALL_COMMANDS,
  ...MAINTENANCE_COMMANDS,
  completionsCommand(() => COMMANDS),
];
