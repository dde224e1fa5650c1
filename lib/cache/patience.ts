const TICK_MS = 50;

/** The database did not answer in time. */
export class Stalled extends Error {
  constructor() {
    super("another process holds its lock");
  }
}

/**
 * Rejects with `Stalled` when `work` takes longer than `ms`. It counts ticks rather than time,
 * so that a busy event loop or a sleeping laptop is not taken for a stalled database.
 */
export function within<T>(ms: number, work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    let left = ms;
    const timer = setInterval(() => {
      if ((left -= TICK_MS) > 0) return;
      clearInterval(timer);
      reject(new Stalled());
    }, TICK_MS);
    work.then(resolve, reject).finally(() => clearInterval(timer));
  });
}
