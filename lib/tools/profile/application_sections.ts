/** The sections of `get_snapshot` that come from the application's wiring. */
import { advise } from "../../base/advice.ts";
import { routeRows, settingRow, type TableRow, wholeTableRow } from "../../analysis/entities.ts";
import type { Application } from "../../application/application.ts";
import { plural } from "../../base/wording.ts";
import { showRouteRow, showSetting, showTable } from "../../render/entities.ts";
import type { Report } from "../../render/report.ts";

export const APPLICATION_SECTIONS = ["routes", "settings", "tables"] as const;
export type ApplicationSection = (typeof APPLICATION_SECTIONS)[number];

const FILES_LISTED = 3;

export interface Listing {
  readonly section: ApplicationSection | "unused";
  readonly rows: readonly object[];
  /** The rows in Markdown. */
  readonly lines: readonly string[];
  readonly note: string;
}

export const LISTINGS: Record<
  ApplicationSection,
  (application: Application, signal?: AbortSignal) => Promise<Omit<Listing, "section">>
> = {
  async routes(application) {
    const rows = await routeRows(application, await application.routes());
    const { FRAMEWORKS } = await import("../../application/frameworks/mod.ts");
    const names = FRAMEWORKS.filter(({ routes }) => routes).map(({ name }) => name);
    const note = rows.length === 0
      ? `Routes are read for ${names.join(", ")}, outside tests.`
      : "… is a part that could not be worked out. Routes that a library adds, or that are made at run time, are left out. " +
        advise("find_symbol gives a route's clients.");
    return { rows, lines: rows.map(showRouteRow), note };
  },
  async settings(application) {
    const rows = (await application.settings()).map((each) => settingRow(application.graph, each));
    const note =
      "Values are never shown, and .env files that may hold secrets are not read. A name that is put together at run time is left out.";
    return { rows, lines: rows.map((each) => showSetting(each, FILES_LISTED)), note };
  },
  async tables(application, signal) {
    const rows: TableRow[] = [];
    for (const table of await application.tables()) {
      rows.push(await wholeTableRow(application, table, signal));
    }
    const note =
      "A table that only a model defines is named by its ORM's convention. One that a migration drops is left out, and one that it renames has today's name.";
    return { rows, lines: rows.map((each) => showTable(each, FILES_LISTED)), note };
  },
};

export function isListed(section: string): section is ApplicationSection {
  return section in LISTINGS;
}

export function listingReport({ section, lines, note }: Listing): Report {
  const noun = section === "unused" ? "unused definition" : section.slice(0, -1);
  return { title: plural(lines.length, noun), sections: [{ items: lines }], footer: note };
}
