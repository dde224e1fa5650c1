import { memoize } from "../../base/collections.ts";
import { neighboursOf } from "../../graph/edges.ts";
import { type Expression, type FileSyntax, isScope, outward, type Use } from "../../model/syntax.ts";
import type { Code } from "../code.ts";
import { usesAny } from "../files.ts";
import { methodAt, type WrittenUrl } from "./written_urls.ts";

export interface PlacedUrl {
  readonly file: number;
  readonly url: WrittenUrl;
}

/** A URL that a variable holds, or that a function returns, is requested where that is used beside a method. */
export async function requestsOfHeld(code: Code, urls: readonly PlacedUrl[]): Promise<PlacedUrl[]> {
  const uses = await code.flatMap(
    urls,
    ({ file, url }) => usesOfHolder(code, file, url.line).map((use) => ({ use, url })),
  );
  const requests: PlacedUrl[] = [];
  for (const [file, own] of Map.groupBy(uses, ({ use }) => code.resolver.fileOf(use.scope))) {
    const lines = (await code.textOf(file) ?? "").split("\n");
    for (const { use: { name, line }, url } of own.filter(({ use }) => use.line <= lines.length)) {
      const column = lines[line - 1].lastIndexOf(name), method = methodAt(lines, line - 1, column);
      // With more of a path after it, it is another URL.
      const isExtended = /^\s*(\+\s*["'`]?|\})[^?\s"'`]/.test(lines[line - 1].slice(column + name.length));
      if (method && !isExtended) requests.push({ file, url: { ...url, line, method } });
    }
  }
  return requests;
}

function lineOfString(value: Expression | string | undefined): number | undefined {
  if (typeof value !== "object") return undefined;
  if (isScope(value)) return value.results?.length === 1 ? lineOfString(value.results[0]) : undefined;
  if (value.kind !== "text") return undefined;
  return "line" in value ? value.line as number : value.parts.map(lineOfString).find(Boolean);
}

const holdersIn = memoize(({ declarations }: FileSyntax) =>
  new Map(declarations.map((each) => [lineOfString(each.value), each]))
);

function usesOfHolder(code: Code, file: number, line: number): Use[] {
  const syntax = code.resolver.syntaxOf(file), holder = syntax && holdersIn(syntax).get(line);
  if (!holder) return [];
  const isLocal = outward(holder.owner).some(({ kind }) => kind === "function");
  const users = isLocal
    ? []
    : [...neighboursOf(code.graph.dependents, file)].filter((user) =>
      usesAny(code.graph.files[user], [holder.name])
    );
  return code.resolver.syntaxOfAll([file, ...users]).flatMap(({ byName }) =>
    byName.get(holder.name)?.uses ?? []
  )
    .filter((use) => code.declarationsOf(use).includes(holder));
}
