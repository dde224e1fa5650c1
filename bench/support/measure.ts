export async function timed(work: () => unknown): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / (values.length || 1);
}

export interface Pair {
  readonly ours: number;
  readonly floor: number;
}

/** Medians of runs taken in turn, so that both meet the same load on the machine. */
export async function sideBySide(
  runs: number,
  ours: (run: number) => unknown,
  floor: () => unknown,
  beforeOurs?: (run: number) => void,
): Promise<Pair> {
  const times: Pair[] = [];
  for (let run = 0; run < runs; run++) {
    const floorTime = await timed(floor);
    beforeOurs?.(run);
    times.push({ floor: floorTime, ours: await timed(() => ours(run)) });
  }
  return { ours: median(times.map((time) => time.ours)), floor: median(times.map((time) => time.floor)) };
}

export function printTable(head: readonly string[], rows: readonly (readonly (string | number)[])[]): void {
  for (const cells of [head, head.map(() => "---"), ...rows]) console.log(`| ${cells.join(" | ")} |`);
}

export function showMs(ms: number): string {
  return ms < 2000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`;
}
