/** Looks at the SQLite file behind Deno KV, which panics on a corrupt page and waits for ever on a lock. */
import { DatabaseSync } from "node:sqlite";
import { messageOf } from "../model/errors.ts";
import { Stalled } from "./patience.ts";

const RETRY_MS = 10;

/** Resolves once the database can be written. Throws `Stalled`, or SQLite's own error. */
export function awaitUnlocked(file: string, patienceMs: number): Promise<void> {
  return whenFree(file, patienceMs, (database) => database.exec("BEGIN IMMEDIATE; ROLLBACK"));
}

/** Throws when a page is corrupt. */
export function checkPages(file: string, patienceMs: number): Promise<void> {
  return whenFree(file, patienceMs, (database) => {
    const verdict = database.prepare("PRAGMA quick_check(1)").get()?.quick_check;
    if (verdict !== "ok") throw new Error("a page is corrupt");
  });
}

export function isLockError(error: unknown): boolean {
  return error instanceof Stalled || /locked|busy|locking protocol/i.test(messageOf(error));
}

async function whenFree(file: string, patienceMs: number, use: (database: DatabaseSync) => void) {
  for (let waited = 0;; waited += RETRY_MS) {
    let database: DatabaseSync | undefined;
    try {
      database = new DatabaseSync(file);
      return use(database);
    } catch (error) {
      if (!isLockError(error)) throw error;
      if (waited >= patienceMs) throw new Stalled();
    } finally {
      database?.close();
    }
    await new Promise((resume) => setTimeout(resume, RETRY_MS));
  }
}
