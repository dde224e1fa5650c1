/** The sections of `get_snapshot` that come from the application's wiring. */
import { routeRows } from "../../analysis/entities.ts";
import type { Application } from "../../application/application.ts";
import { plural } from "../../base/wording.ts";
import { showRouteRow } from "../../render/entities.ts";
import type { Report } from "../../render/report.ts";

export const APPLICATION_SECTIONS = ["routes"] as const;
export type ApplicationSection = (typeof APPLICATION_SECTIONS)[number];

export interface Listing {
  readonly section: ApplicationSection;
  readonly rows: readonly object[];
  /** The rows in Markdown. */
  readonly lines: readonly string[];
  readonly note: string;
}

export const LISTINGS: Record<
  ApplicationSection,
  (application: Application) => Promise<Omit<Listing, "section">>
> = {
  async routes(application) {
    const rows = await routeRows(application, await application.routes());
    const { FRAMEWORKS } = await import("../../application/routes/mod.ts");
    const note = rows.length === 0
      ? `Routes are read for ${FRAMEWORKS}, outside tests.`
      : "… is a part that could not be worked out. Routes that a library adds, or that are made at run time, are left out. " +
        "find_symbol gives a route's clients.";
    return { rows, lines: rows.map(showRouteRow), note };
  },
};

export function isListed(section: string): section is ApplicationSection {
  return section in LISTINGS;
}

export function listingReport({ section, lines, note }: Listing): Report {
  return { title: plural(lines.length, section.slice(0, -1)), sections: [{ items: lines }], footer: note };
}
