import { type Command, defineCommand, EXIT } from "../command.ts";
import { flagUsage, summaryOf } from "./help.ts";
import { writeData } from "../output.ts";

interface Words {
  readonly name: string;
  readonly summary: string;
  readonly flags: readonly { flag: string; values: readonly string[] }[];
  /** The choices for its first positional argument. */
  readonly choices: readonly string[];
}

function wordsOf(command: Command): Words {
  const valuesOf = (name = "") => {
    const param = command.params[name];
    return param?.type === "string" ? param.values ?? [] : [];
  };
  return {
    name: command.name,
    summary: summaryOf(command).replace(/['\\]/g, ""),
    flags: Object.entries(command.params).map(([name, param]) => ({
      flag: flagUsage(name, param).split(" ")[0],
      values: valuesOf(name),
    })),
    choices: valuesOf(command.positionals?.[0]),
  };
}

function bash(commands: readonly Words[]): string {
  const cases = commands.flatMap(({ name, flags, choices }) => [
    ...flags.filter(({ values }) => values.length > 0).map(({ flag, values }) =>
      `    "${name} ${flag} "*) words='${values.join(" ")}' ;;`
    ),
    `    "${name} "*" -"*) words='${flags.map(({ flag }) => flag).join(" ")} --help' ;;`,
    ...choices.length > 0 ? [`    "${name} ${name} "*) words='${choices.join(" ")}' ;;`] : [],
  ]);
  return `_repolore() {
  local word=\${COMP_WORDS[COMP_CWORD]} words=
  case "\${COMP_WORDS[1]} \${COMP_WORDS[COMP_CWORD-1]} $word" in
${cases.join("\n")}
  esac
  if [ "$COMP_CWORD" -eq 1 ]; then words='${commands.map(({ name }) => name).join(" ")} --help --version'; fi
  COMPREPLY=($(compgen -W "$words" -- "$word"))
}
complete -o default -F _repolore repolore`;
}

function fish(commands: readonly Words[]): string {
  return commands.flatMap(({ name, summary, flags, choices }) => {
    const within = `complete -c repolore -n '__fish_seen_subcommand_from ${name}'`;
    return [
      `complete -c repolore -f -n __fish_use_subcommand -a ${name} -d '${summary}'`,
      ...flags.map(({ flag, values }) =>
        `${within} -l ${flag.slice(2)}${values.length > 0 ? ` -x -a '${values.join(" ")}'` : ""}`
      ),
      ...choices.length > 0 ? [`${within} -f -a '${choices.join(" ")}'`] : [],
    ];
  }).join("\n");
}

export function completionsCommand(commands: () => readonly Command[]): Command {
  return defineCommand({
    name: "completions",
    description:
      "Print a completion script. Load it with `source <(repolore completions bash)`, or the same for zsh; in fish, pipe it to `source`.",
    params: { shell: { type: "string", values: ["bash", "zsh", "fish"], required: true } },
    positionals: ["shell"],
    run({ shell }) {
      const words = commands().map(wordsOf);
      const prelude = shell === "zsh"
        ? "autoload -U +X compinit bashcompinit && compinit -i && bashcompinit\n"
        : "";
      writeData(shell === "fish" ? fish(words) : prelude + bash(words));
      return Promise.resolve(EXIT.ok.code);
    },
  });
}
