import type { Coverage } from "../../analysis/coverage/coverage.ts";
import { churnOf } from "../../analysis/history/churn.ts";
import { fragilityOf } from "../../analysis/history/fragility.ts";
import { ownershipOf } from "../../analysis/history/ownership.ts";
import { addTo } from "../../base/collections.ts";
import type { History } from "../../model/history.ts";
import type { Repository } from "../../tools/frame/repository.ts";
import type { FileMeasures, Overview } from "./data.ts";

/** Bounds the chart when a commit's clock was far off. */
const MOST_MONTHS = 40 * 12;

/** What the treemap sizes and colours each text file by. */
export function measuresOf({ state, history }: Repository, coverage: Coverage): FileMeasures[] {
  const churn = new Map(churnOf(history, state.files).map(({ path, score }) => [path, score]));
  const fragility = fragilityOf(history, state.files).byPath;
  return state.files.filter(({ parsed }) => parsed.lines > 0).map(({ path, parsed }) => {
    const measured = coverage.byPath.get(path);
    return {
      path,
      lines: parsed.lines,
      churn: churn.get(path),
      risk: fragility.get(path)?.score,
      coverage: measured?.lines.size ? Math.round(100 * measured.covered / measured.lines.size) : undefined,
      owner: ownershipOf(history, [path]).contributors[0]?.author,
    };
  });
}

/** The whole repository's commits by the month of their writing, merges aside. */
export function monthlyActivity({ commits }: History): Overview["activity"] {
  const counts = new Map<number, number>();
  for (const { time, isMerge } of commits) {
    const date = new Date(time), month = 12 * date.getUTCFullYear() + date.getUTCMonth();
    if (!isMerge && !Number.isNaN(month)) addTo(counts, month);
  }
  if (counts.size === 0) return [];
  const last = Math.max(...counts.keys());
  const first = Math.min(...counts.keys().filter((month) => month > last - MOST_MONTHS));
  return Array.from({ length: last - first + 1 }, (_, i) => ({
    month: `${Math.floor((first + i) / 12)}-${String((first + i) % 12 + 1).padStart(2, "0")}`,
    commits: counts.get(first + i) ?? 0,
  }));
}
