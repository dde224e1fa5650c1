import { addTo, append, groupBy, memoizeByKey, remembered } from "../../base/collections.ts";
import { Pacer } from "../../base/pacer.ts";
import { neighboursOf } from "../../graph/edges.ts";
import { type Expression, isScope, outward, type Use } from "../../model/syntax.ts";
import { isTemplateLanguage } from "../../model/tags.ts";
import type { Code } from "../code.ts";
import type { Client, Route } from "../entities.ts";
import { usesAny } from "../files.ts";
import { namesWrittenIn } from "../written_names.ts";
import type { FrameworkRoute } from "./mod.ts";
import { ANY_METHOD, type Fit, fitOf, segmentsOf, wordAt } from "./url.ts";
import { methodAt, urlsIn, type WrittenUrl } from "./written_urls.ts";

interface Match extends Fit {
  readonly route: Route;
  /** The URL's base as it is written, with what it would have to stand for. */
  readonly reading: string;
}

/** A URL counts for the routes that it fits most closely. */
export async function clientsOf(
  code: Code,
  routes: readonly FrameworkRoute[],
): Promise<Map<Route, Client[]>> {
  const clients = new Map<Route, Client[]>();
  if (routes.length === 0) return clients;
  const matchesOf = matcherFor(routes),
    declared = new Set(routes.map(({ file, line }) => `${file} ${line}`)),
    pacer = new Pacer();
  const files = code.filesWhere(({ path, role, languageId, parsed }) =>
    role !== "vendored" && parsed.content !== "minified" &&
    (path.endsWith(".http") || (!!languageId && languageId !== "markdown"))
  );
  const found: { file: number; url: WrittenUrl; matches: Match[] }[] = [];
  for (const file of files) {
    for (const url of urlsIn(await code.textOf(file) ?? "")) {
      const isDeclaration = declared.has(`${file} ${url.line}`) || declared.has(`${file} ${url.line - 1}`);
      if (pacer.isDue) await pacer.pace();
      if (!isDeclaration) found.push({ file, url, matches: matchesOf(url) });
    }
  }
  // A URL that a constant holds is requested where the constant is used.
  const held = found.filter(({ file, url, matches }) =>
    !url.method && matches.length > 0 && code.resolver.rulesOfFile(file)
  );
  await code.syntaxOf([...new Set(held.map(({ file }) => file))]);
  const linesOf = memoizeByKey(async (_: Code, file: number) => (await code.textOf(file) ?? "").split("\n"));
  for (
    const { use, url } of await code.flatMap(
      held,
      ({ file, url }) => usesOfHolder(code, file, url.line).map((use) => ({ use, url })),
    )
  ) {
    const file = code.resolver.fileOf(use.scope), lines = await linesOf(code, file), { line, name } = use;
    const method = lines[line - 1] && methodAt(lines, line - 1, lines[line - 1].lastIndexOf(name));
    if (method && !declared.has(`${file} ${line}`)) {
      found.push({ file, url: { ...url, line, method }, matches: matchesOf({ ...url, method }) });
    }
  }
  const note = (route: Route, client: Client) => {
    if (!clients.get(route)?.some(({ file, line }) => file === client.file && line === client.line)) {
      append(clients, route, client);
    }
  };
  // One base stands for one prefix: the one that most of its URLs allow.
  const support = new Map<string, number>();
  for (const { matches } of found) {
    for (const reading of new Set(matches.map((each) => each.reading))) addTo(support, reading);
  }
  for (const { file, url, matches } of found) {
    const order = (a: Match, b: Match) =>
      (url.base ? 0 : +!b.lacking - +!a.lacking) || b.closeness - a.closeness ||
      support.get(b.reading)! - support.get(a.reading)!;
    const best = matches.sort(order).filter((each) => order(each, matches[0]) === 0);
    const isAmbiguous = hasManyHandlers(best.map(({ route }) => route));
    for (const { route, lacking } of best) {
      note(route, {
        file,
        line: url.line,
        isGuess: isAmbiguous || (lacking > 0 && !url.base) || !url.method,
      });
    }
  }
  for (const [{ namedUrl }, own] of Map.groupBy(routes, ({ framework }) => framework)) {
    const byName = groupBy(own, ({ names = [] }) => names, (route) => route),
      family = code.graph.files[own[0].file].family;
    for (const file of namedUrl ? files : []) {
      if (
        code.graph.files[file].family !== family && !isTemplateLanguage(code.graph.files[file].languageId)
      ) continue;
      for (const { name, line, column } of await namesWrittenIn(code, file, namedUrl!)) {
        // Flask's `.index` is of the caller's own blueprint.
        const named = byName.get(name) ??
          own.filter(({ names }) => name[0] === "." && names?.some((each) => each.endsWith(name)));
        const method = named.length > 0 && methodAt(await linesOf(code, file), line - 1, column);
        const offered = named.filter((route) => [method || "GET", ANY_METHOD].includes(route.method)),
          meant = offered.length > 0 ? offered : named;
        for (const route of meant) {
          note(route, { file, line, isGuess: hasManyHandlers(method ? meant : named) });
        }
      }
    }
  }
  return clients;
}

function hasManyHandlers(routes: readonly Route[]): boolean {
  return new Set(routes.map(({ handler }) => `${handler?.file} ${handler?.line}`)).size > 1;
}

/** The uses of the variable whose value is the string on a line, or of the function that returns it. */
function usesOfHolder(code: Code, file: number, line: number): Use[] {
  const declarations = code.resolver.syntaxOf(file)?.declarations ?? [];
  const isThere = (value: Expression | string | undefined): boolean =>
    typeof value === "object" &&
    (isScope(value)
      ? value.results?.length === 1 && isThere(value.results[0])
      : value.kind === "text" && ("line" in value ? value.line === line : value.parts.some(isThere)));
  const holder = declarations.findLast((each) => each.line <= line && isThere(each.value));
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

function matcherFor(routes: readonly Route[]): (url: WrittenUrl) => Match[] {
  const all = routes.map((route) => ({ route, segments: segmentsOf(route.route) }));
  // A word of a URL leaves only the routes that have it as far from their end, or that are open there.
  const byPlace = remembered((fromEnd: string) =>
    Map.groupBy(all, ({ segments }) => wordAt(segments, Number(fromEnd)))
  );
  const candidatesFor = (written: readonly string[]) =>
    written.map((word, i) => {
      const groups = byPlace(String(written.length - i));
      return [groups.get(word) ?? [], groups.get(undefined) ?? []];
    }).sort((a, b) => a[0].length + a[1].length - b[0].length - b[1].length)[0]?.flat() ?? [];
  return ({ segments: written, method, base }) =>
    candidatesFor(written).flatMap(({ route, segments }) => {
      const fit = !method || [method, ANY_METHOD].includes(route.method)
        ? fitOf(segments, written)
        : undefined;
      // With neither a method nor a base, a string is taken for a URL only where the whole route fits.
      if (!fit || (fit.lacking > 0 && !method && !base)) return [];
      return [{ route, ...fit, reading: `${base} ${segments.slice(0, fit.lacking)}` }];
    });
}
