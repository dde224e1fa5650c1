import { messageOf } from "../base/errors.ts";

const TICK_MS = 50;
const RETRY_MS = 10;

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

export function isLockError(error: unknown): boolean {
  return error instanceof Stalled ||
    /database (table )?is (locked|busy)|locking protocol/i.test(messageOf(error));
}

/** Tries again for as long as another process's lock refuses `attempt`, then throws `Stalled`. */
export async function retryWhileLocked<T>(ms: number, attempt: () => T | Promise<T>): Promise<T> {
  for (let waited = 0;; waited += RETRY_MS) {
    try {
      return await attempt();
    } catch (error) {
      if (error instanceof Stalled || !isLockError(error)) throw error;
      if (waited >= ms) throw new Stalled();
    }
    // Uneven, so that rivals fall out of step.
    await new Promise((resume) => setTimeout(resume, RETRY_MS * (0.5 + Math.random())));
  }
}
