import { VERSION } from "../../model/version.ts";
import type { Param } from "../../tools/frame/params.ts";
import { type Command, EXIT, flagOf } from "../command.ts";

function columns(rows: readonly (readonly [string, string])[]): string {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`.trimEnd()).join("\n");
}

export function summaryOf({ description }: Command): string {
  return description.split(/(?<=\.) /)[0];
}

export function generalHelp(commands: readonly Command[]): string {
  return `repolore ${VERSION}: what a long-time maintainer knows about a repository.

Usage: repolore [COMMAND] [FLAGS]

Commands:
${columns(commands.map((command) => [command.name, summaryOf(command)]))}

Flags:
${columns([["--help", "Show this, or a command's flags"], ["--version", "Show the version"]])}

Exit codes:
${columns(Object.values(EXIT).map(({ code, meaning }) => [String(code), meaning]))}`;
}

export function usageOf({ name, params, positionals = [] }: Command): string {
  const words = positionals.map((key) => {
    const word = flagOf(key, params[key]).toUpperCase().replaceAll("-", "_") +
      (params[key].type === "list" ? "..." : "");
    return params[key].required ? word : `[${word}]`;
  });
  return ["repolore", name, ...words].join(" ");
}

export function describeParam(param: Param): string {
  return [
    param.description,
    param.type === "string" && param.values && `One of ${param.values.join(", ")}`,
    param.type !== "list" && param.default && param.type !== "boolean" && `Default: ${param.default}`,
  ].filter(Boolean).join(". ");
}

export function flagUsage(name: string, param: Param): string {
  const flag = flagOf(name, param);
  if (param.type === "boolean") return param.default ? `--no-${flag}` : `--${flag}`;
  return `--${flag} ${param.type === "integer" ? "N" : "VALUE"}${param.type === "list" ? "..." : ""}`;
}

export function commandHelp(command: Command): string {
  const flags = Object.entries(command.params).map(([name, param]) =>
    [flagUsage(name, param), describeParam(param)] as const
  );
  const repeats = Object.values(command.params).some(({ type }) => type === "list");
  return `Usage: ${usageOf(command)} [FLAGS]\n\n${command.description}\n\nFlags:\n${columns(flags)}` +
    (repeats ? "\n\nRepeat a flag marked ... to give it several values." : "");
}
