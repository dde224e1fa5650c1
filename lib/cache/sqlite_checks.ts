/** Looks at the SQLite file behind Deno KV, which panics on a corrupt page and waits for ever on a lock. */
import { DatabaseSync } from "node:sqlite";
import { retryWhileLocked } from "./timeouts.ts";

/** KV's background thread panics on a missing table or column, so each is asked for here first. */
const QUERIES_OF_KV = [
  "SELECT k, v, v_encoding, version, seq, expiration_ms FROM kv",
  "SELECT k, version FROM data_version",
  "SELECT ts, id, data, backoff_schedule, keys_if_undelivered FROM queue",
  "SELECT deadline, id, data, backoff_schedule, keys_if_undelivered FROM queue_running",
];

/** Resolves once the database can be written. Throws `Stalled`, or SQLite's own error. */
export function awaitUnlocked(file: string, timeoutMs: number): Promise<void> {
  return whenFree(file, timeoutMs, (database) => database.exec("BEGIN IMMEDIATE; ROLLBACK"));
}

/** Throws when a page is corrupt, or the tables are not those that Deno KV makes. */
export function checkSound(file: string, timeoutMs: number): Promise<void> {
  return whenFree(file, timeoutMs, (database) => {
    const verdict = database.prepare("PRAGMA quick_check(1)").get()?.quick_check;
    if (verdict !== "ok") throw new Error("a page is corrupt");
    if (isMigrated(database)) { for (const query of QUERIES_OF_KV) database.prepare(query); }
  });
}

/** False for a new file, whose tables KV is yet to finish; the third migration adds the last column. */
function isMigrated(database: DatabaseSync): boolean {
  return database.prepare("SELECT 1 FROM sqlite_master WHERE name = 'migration_state'").get() !== undefined &&
    database.prepare("SELECT 1 FROM migration_state WHERE version >= 3").get() !== undefined;
}

function whenFree(file: string, timeoutMs: number, use: (database: DatabaseSync) => void): Promise<void> {
  return retryWhileLocked(timeoutMs, () => {
    const database = new DatabaseSync(file);
    try {
      use(database);
    } finally {
      database.close();
    }
  });
}
