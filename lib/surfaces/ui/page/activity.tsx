// @ts-types="@types/d3-scale"
import { scaleBand, scaleLinear } from "d3-scale";
import type { Overview } from "../data.ts";
import { count, showNumber, useWidth } from "./parts.tsx";

const HEIGHT = 140;
const MARGIN = { left: 36, top: 8, bottom: 22 };
const LABEL_WIDTH = 64;
const MOST_MONTHS_NAMED = 24;

export function Activity({ months }: { months: Overview["activity"] }) {
  const [frame, width] = useWidth();
  const busiest = months.reduce((most, each) => each.commits > most.commits ? each : most);
  const x = scaleBand(months.map(({ month }) => month), [MARGIN.left, Math.max(width, MARGIN.left)]).padding(
    0.15,
  );
  const y = scaleLinear([0, busiest.commits], [HEIGHT - MARGIN.bottom, MARGIN.top]).nice(3);
  const byYear = months.length > MOST_MONTHS_NAMED;
  const marks = x.domain().filter((month) => !byYear || month.endsWith("-01"));
  const every = Math.ceil(marks.length * LABEL_WIDTH / (width || 1));
  const description = `Commits a month from ${months[0].month} to ${months.at(-1)!.month}. ` +
    `The most were ${showNumber(busiest.commits)}, in ${busiest.month}.`;
  return (
    <div ref={frame}>
      <svg class="chart" height={HEIGHT} role="img" aria-label={description}>
        {y.ticks(3).filter(Number.isInteger).map((tick) => (
          <g key={tick}>
            <line x1={MARGIN.left} x2={width} y1={y(tick)} y2={y(tick)} />
            <text x={MARGIN.left - 6} y={y(tick) + 4} text-anchor="end">{tick}</text>
          </g>
        ))}
        {months.map(({ month, commits }) => (
          <rect
            key={month}
            x={x(month)}
            y={y(commits)}
            width={Math.min(x.bandwidth(), LABEL_WIDTH)}
            height={y(0) - y(commits)}
          >
            <title>{month}: {count(commits, "commit")}</title>
          </rect>
        ))}
        {marks.filter((month, i) => i % every === 0 && x(month)! < width - LABEL_WIDTH / 2).map((month) => (
          <text key={month} x={x(month)} y={HEIGHT - 5}>{byYear ? month.slice(0, 4) : month}</text>
        ))}
      </svg>
    </div>
  );
}
