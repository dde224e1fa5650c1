import { parseArgs } from "node:util";
import { RepoloreError } from "../../base/errors.ts";
import { didYouMean } from "../../base/nearest.ts";
import { type Command, flagOf } from "../command.ts";

/** Turns a command's words into raw arguments, as an MCP client would send them. */
export function parseFlags(command: Command, words: readonly string[]): Record<string, unknown> {
  const refuse = (message: string): never => {
    throw new RepoloreError("invalid_argument", `${message} See: repolore ${command.name} --help`);
  };
  const names = new Map(
    Object.entries(command.params).flatMap((
      [name, param],
    ) => [[name.replaceAll("_", "-"), name], [flagOf(name, param), name]]),
  );
  const options = Object.fromEntries(
    names.entries().map((
      [flag, name],
    ) => [flag, { type: command.params[name].type === "boolean" ? "boolean" : "string" } as const]),
  );
  const given: Record<string, unknown> = {};
  const set = (name: string, value: string | boolean) => {
    given[name] = command.params[name].type === "list" ? [...given[name] as string[] ?? [], value] : value;
  };
  const { tokens, positionals } = parseArgs({ args: [...words], options, strict: false, tokens: true });

  for (const token of tokens) {
    if (token.kind !== "option") continue;
    const name = names.get(token.name);
    const negated = token.name.startsWith("no-") ? names.get(token.name.slice(3)) : undefined;
    if (name === undefined && negated !== undefined && command.params[negated].type === "boolean") {
      set(negated, false);
    } else if (name === undefined) {
      refuse(`Unknown flag ${token.rawName}.${didYouMean(token.name, names.keys(), "--")}`);
    } else if (command.params[name].type === "boolean") set(name, token.value ?? true);
    else if (
      token.value === undefined || (token.value === "" && command.params[name].type === "list") ||
      (!token.inlineValue && names.has(token.value.slice(2)) && token.value.startsWith("--"))
    ) {
      refuse(`${token.rawName} needs a value.`);
    } else set(name, token.value);
  }

  const open = (command.positionals ?? []).filter((name) =>
    !(name in given) || command.params[name].type === "list"
  );
  for (const word of positionals) {
    const name = open[0] ??
      refuse(`Unexpected argument ${JSON.stringify(word)}. Put quotes around a text of several words.`);
    set(name, word);
    if (command.params[name].type !== "list") open.shift();
  }
  return given;
}
