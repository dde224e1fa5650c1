/** For each file of a cycle, the files of that cycle that it imports, by their positions in it. */
export type CycleImports = readonly (readonly { readonly file: number; readonly line: number }[])[];

/** Each step imports the next at `line`, and the last imports the first, which is `start`. */
export function shortestLoop(imports: CycleImports, start: number): { file: number; line: number }[] {
  const routes = new Map<number, { file: number; line: number }[]>([[start, []]]);
  for (const [file, route] of routes) {
    for (const { file: next, line } of imports[file]) {
      if (next === start) return [...route, { file, line }];
      if (!routes.has(next)) routes.set(next, [...route, { file, line }]);
    }
  }
  throw new Error("A strongly connected group has no loop.");
}
