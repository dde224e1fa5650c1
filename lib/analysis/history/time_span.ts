/** Times as people write them. Days are UTC's. */
import { isoDay } from "../../base/wording.ts";
import { DAY_MS } from "./recency.ts";

/** Epoch milliseconds. `since` a span means from its `start`, and `until` it means before its `end`. */
export interface TimeSpan {
  readonly start: number;
  readonly end: number;
}

const DAYS_IN: Readonly<Record<string, number>> = { d: 1, w: 7, m: 30, y: 365 };
const NUMBERS = "one two three four five six seven eight nine ten eleven twelve".split(" ");
const MONTHS = "january february march april may june july august september october november december"
  .split(" ");
const COUNTED_BACK = new RegExp(
  `^(?:(?:the )?(?:last|past) (?:(\\d{1,4}|${NUMBERS.join("|")}) ?)?|(\\d{1,4}|a|${NUMBERS.join("|")}) ?)` +
    "(d|w|m|y|days?|weeks?|months?|years?)(?: ago)?$",
);

/**
 * `2024-05-01`, a timestamp, `2024-05`, `May 2024`, `2024`, `today`, `yesterday`, `this month`, or a count
 * back from today: `90 days`, `two weeks ago`, `last week` (seven days). Undefined for anything else.
 */
export function parseTime(written: string, now = Date.now()): TimeSpan | undefined {
  const text = written.trim().toLowerCase().replace(/\s+/g, " ");
  const today = Math.floor(now / DAY_MS) * DAY_MS, date = new Date(now);
  const days = (start: number, count = 1) => ({ start, end: start + count * DAY_MS });
  const months = (year: number, month: number, count = 1) => ({
    start: Date.UTC(year, month),
    end: Date.UTC(year, month + count),
  });

  if (text === "today") return days(today);
  if (text === "yesterday") return days(today - DAY_MS);
  if (text === "this week") return days(today - (date.getUTCDay() + 6) % 7 * DAY_MS, 7);
  if (text === "this month") return months(date.getUTCFullYear(), date.getUTCMonth());
  if (text === "this year") return months(date.getUTCFullYear(), 0, 12);

  const [, last, ago, unit] = COUNTED_BACK.exec(text) ?? [];
  if (unit) {
    const count = last ?? ago ?? "a",
      times = /\d/.test(count) ? Number(count) : NUMBERS.indexOf(count) + 1 || 1;
    return days(today - times * DAYS_IN[unit[0]] * DAY_MS);
  }

  const [, name, year, number] = /^(?:([a-z]{3,}) )?((?:19|2\d)\d\d)(?:-(0[1-9]|1[0-2]))?$/.exec(text) ?? [];
  if (year) {
    const month = name ? MONTHS.findIndex((each) => each.startsWith(name)) : Number(number) - 1;
    return month < 0 ? undefined : Number.isNaN(month) ? months(+year, 0, 12) : months(+year, month);
  }

  const [, day, clock, zone = "Z"] =
    /^(\d{4}-\d\d-\d\d)(?:[T ]([\d:.]+)(Z|[+-]\d\d:?\d\d)?)?$/.exec(text.toUpperCase()) ?? [];
  const time = Date.parse(`${day}T${clock ?? "00:00"}${zone}`);
  if (Number.isNaN(time) || isoDay(Date.parse(day)) !== day) return undefined;
  return clock ? { start: time, end: time + 1 } : days(time);
}
