import { addTo, append, remembered } from "../../base/collections.ts";
import { Pacer } from "../../base/pacer.ts";
import type { Code } from "../code.ts";
import type { Client, Route } from "../entities.ts";
import { hasManyHandlers } from "./find_route.ts";
import { type PlacedUrl, requestsOfHeld } from "./held_urls.ts";
import type { FrameworkRoute } from "./mod.ts";
import { clientsByName } from "./named_clients.ts";
import { ANY_METHOD, type Fit, fitOf, segmentsOf, wordAt } from "./url.ts";
import { urlsIn, type WrittenUrl } from "./written_urls.ts";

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
  const written: PlacedUrl[] = [];
  for (const file of files) {
    for (const url of urlsIn(await code.textOf(file) ?? "")) written.push({ file, url });
    if (pacer.isDue) await pacer.pace();
  }
  const found: (PlacedUrl & { matches: Match[] })[] = [];
  const match = async (urls: readonly PlacedUrl[]) => {
    for (const { file, url } of urls) {
      const isDeclaration = declared.has(`${file} ${url.line}`) || declared.has(`${file} ${url.line - 1}`);
      if (pacer.isDue) await pacer.pace();
      if (!isDeclaration) found.push({ file, url, matches: matchesOf(url) });
    }
  };
  await match(written);
  await match(
    await requestsOfHeld(code, found.filter(({ url, matches }) => !url.method && matches.length > 0)),
  );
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
  for (const { route, ...client } of await clientsByName(code, routes, files)) note(route, client);
  return clients;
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
