/** The interface as lines of text, and what counts as breaking them. */
export const FROZEN = new URL("../fixtures/released_interface/lines.txt", import.meta.url);

/** Objects whose keys come from the repository or the ranking, and so are no part of the interface. */
const TABLES =
  /\.(authors|fileChurn|ownership|signals|packageJson\.(bin|scripts|engines|\w*[dD]ependencies))$/;

export function readFrozen(): string[] {
  return Deno.readTextFileSync(FROZEN).split(/\r?\n/).filter(Boolean);
}

/** A line for each key path and its type, such as `LABEL $.files[].path string`. */
export function shapeOf(label: string, value: unknown, path = "$"): string[] {
  const type = value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
  const inner = Array.isArray(value)
    ? value.flatMap((item) => shapeOf(label, item, `${path}[]`))
    : Object.entries(type === "object" ? value as object : {})
      .flatMap(([key, item]) => shapeOf(label, item, `${path}.${TABLES.test(path) ? "*" : key}`));
  return [`${label} ${path} ${type}`, ...inner];
}

const withoutLastWord = (line: string) => line.slice(0, line.lastIndexOf(" "));

/** A sentence for each way in which `current` breaks a caller who relies on `frozen`. */
export function breaches(frozen: readonly string[], current: readonly string[]): string[] {
  const [before, now] = [new Set(frozen), new Set(current)];
  const added = current.filter((line) => !before.has(line));
  const stems = new Set(current.map(withoutLastWord));
  // A requirement may be dropped, and a null promises only its key.
  const holds = (line: string) =>
    now.has(line) || line.endsWith(" required") ||
    (line.endsWith(" null") && stems.has(withoutLastWord(line)));
  const lost = frozen.filter((line) => !holds(line)).map((line) => {
    const instead = added.find((each) => withoutLastWord(each) === withoutLastWord(line));
    return instead && /( (type|default|exits|gives|takes)| \$\S*) \S+$/.test(line)
      ? `changed: ${line}, now ${instead.split(" ").at(-1)}`
      : `removed: ${line}`;
  });
  // Only a tool, prompt or command that is itself new may require something new.
  const demanded = added.filter((line) =>
    line.endsWith(" required") && before.has(line.split(" ", 2).join(" "))
  );
  return [...lost, ...demanded.map((line) => `newly required: ${withoutLastWord(line)}`)];
}
