import type { Entities, PathPlace, RouteRow, SettingRow, TableRow } from "../analysis/entities.ts";
import { comparePaths } from "../base/paths.ts";
import { oneLine, plural } from "../base/wording.ts";
import { definitionLink, fileLink, lineLink, placeLink, shortList } from "./links.ts";
import type { Section } from "./report.ts";

const FILES_SHOWN = 8;
const LINES_SHOWN = 6;

/** `a.py:3,9; b.py:7` */
export function showPlaces(places: readonly PathPlace[], most = FILES_SHOWN): string {
  const files = [...Map.groupBy(places, ({ path }) => path)]
    .map(([path, own]) =>
      `${fileLink(path)}:${shortList(own.map(({ line }) => lineLink(path, line)), LINES_SHOWN)}`
    );
  return shortList(files, most, "; ", (count) => `; ${plural(count, "more file")}`);
}

export function showRouteRow({ method, route, handler, path, line }: RouteRow): string {
  return `${method} ${oneLine(route, 160)} → ${
    handler
      ? `${definitionLink(handler)} ${placeLink(handler.path, handler.line)}`
      : `no handler here, declared at ${placeLink(path, line)}`
  }`;
}

export function showRouteWithClients(row: RouteRow): string {
  const { sure = [], guessed = [] } = Object.groupBy(row.clients, ({ guess }) => guess ? "guessed" : "sure");
  return [
    showRouteRow(row),
    row.handler && row.handler.path !== row.path && `declared at ${placeLink(row.path, row.line)}`,
    sure.length > 0 && `requested at ${showPlaces(sure)}`,
    guessed.length > 0 && `perhaps requested at ${showPlaces(guessed)}`,
  ].filter(Boolean).join("\n  ");
}

export function showSetting({ name, reads, set_in }: SettingRow, most = FILES_SHOWN): string {
  const byKey = [...Map.groupBy(reads, ({ key }) => key)].sort(([a], [b]) => +!!a - +!!b);
  return [
    name,
    ...byKey.map(([key, places]) =>
      `read ${key ? `as ${oneLine(key, 100)} ` : ""}at ${showPlaces(places, most)}`
    ),
    reads.length === 0 && "no read found",
    set_in.length > 0 && `set at ${showPlaces(set_in, most)}`,
  ].filter(Boolean).join("\n  ");
}

export function showTable({ name, defined, uses }: TableRow, most = FILES_SHOWN): string {
  const { model = [], schema = [], migration = [] } = Object.groupBy(defined, ({ by }) => by);
  // Migrations are mostly named in order of time, and the last is the one to follow.
  const parts = {
    "model at": model,
    "schema at": schema,
    "migrations at": migration.toSorted((a, b) => comparePaths(b.path, a.path)),
    "used at": uses,
  };
  return [
    oneLine(name, 100),
    ...Object.entries(parts).flatMap(([words, places]) =>
      places.length > 0 ? `${words} ${showPlaces(places, most)}` : []
    ),
  ].join("\n  ");
}

export function entitySections({ routes = [], settings = [], tables = [] }: Entities): Section[] {
  return [
    { heading: "Routes", items: routes.map(showRouteWithClients), comesFirst: routes.length <= 5 },
    { heading: "Environment variables", items: settings.map((each) => showSetting(each)), comesFirst: true },
    { heading: "Tables", items: tables.map((each) => showTable(each)), comesFirst: true },
  ];
}
