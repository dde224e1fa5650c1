/** Checks an answer of `find_symbol` against the output of `git grep -nwIz`. */

type Place = { path: string; line: number };
type Files = { path: string; uses: { line: number }[] }[];

export interface Answer {
  definitions: Place[];
  implementations?: Place[];
  settings?: { reads: Place[]; set_in: Place[] }[];
  tables?: { defined: Place[]; uses: Place[] }[];
  references?: Files;
  dispatched_references?: Files;
  name_only_references: Files;
  mentions: Files;
  other_meanings: { lines: number }[];
  text_matches: number;
}

const keyOf = ({ path, line }: Place) => `${path}:${line}`;
const keysIn = (files: Files = []) =>
  files.flatMap(({ path, uses }) => uses.map(({ line }) => keyOf({ path, line })));

/** What does not add up; nothing when all does. */
export function faultsOf(answer: Answer, grepOutput: string): string[] {
  const found = new Set(grepOutput.split("\n").filter(Boolean).map((row) => row.split("\0", 2).join(":")));
  // One line may be sure for several definitions. A use under another name is no line of grep's.
  const sure = new Set([
    ...[
      ...answer.definitions,
      ...answer.implementations ?? [],
      ...answer.settings?.flatMap(({ reads, set_in }) => [...reads, ...set_in]) ?? [],
      ...answer.tables?.flatMap(({ defined, uses }) => [...defined, ...uses]) ?? [],
    ].map(keyOf),
    ...keysIn(answer.references),
    ...keysIn(answer.dispatched_references),
  ]);
  const mentions = keysIn(answer.mentions);
  const listed = [...sure, ...keysIn(answer.name_only_references), ...mentions].filter((key) =>
    found.has(key)
  );
  const sum = answer.other_meanings.reduce((total, { lines }) => total + lines, listed.length);
  return [
    answer.text_matches !== found.size &&
    `text_matches is ${answer.text_matches}, and grep has ${found.size}`,
    sum !== found.size && `the lists and counts add up to ${sum}, and grep has ${found.size}`,
    new Set(listed).size < listed.length && "a line has two verdicts",
    ...mentions.filter((key) => !found.has(key)).map((key) => `grep does not have the mention ${key}`),
  ].filter((fault) => fault !== false);
}
