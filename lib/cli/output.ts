import { messageOf, RepoloreError } from "../model/errors.ts";

function writeAll(stream: { writeSync(bytes: Uint8Array): number }, text: string): void {
  const bytes = new TextEncoder().encode(text);
  try {
    for (let at = 0; at < bytes.length;) at += stream.writeSync(bytes.subarray(at));
  } catch (error) {
    // A reader such as `head` has all that it wants.
    if (!(error instanceof Deno.errors.BrokenPipe)) throw error;
  }
}

/** Data goes to stdout, or to `file`. */
export function writeData(text: string, file?: string): void {
  const whole = text === "" || text.endsWith("\n") ? text : `${text}\n`;
  if (file === undefined) return writeAll(Deno.stdout, whole);
  try {
    Deno.writeTextFileSync(file, whole);
  } catch (cause) {
    throw new RepoloreError("write_failed", `${file} cannot be written: ${messageOf(cause)}`, { cause });
  }
}

const BAR_WIDTH = 24;
const BAR_EVERY_MS = 80;

/** Draws on stderr, and only on a terminal. */
export class ProgressBar implements Disposable {
  #drawnAt = performance.now();
  #isVisible = false;

  readonly update = (done: number, total: number): void => {
    if (performance.now() - this.#drawnAt < BAR_EVERY_MS || !Deno.stderr.isTerminal()) return;
    this.#drawnAt = performance.now();
    this.#isVisible = true;
    const bar = "█".repeat(Math.round(BAR_WIDTH * done / total)).padEnd(BAR_WIDTH, "░");
    writeAll(Deno.stderr, `\r\x1b[KIndexing ${bar} ${done}/${total}`);
  };

  [Symbol.dispose](): void {
    if (this.#isVisible) writeAll(Deno.stderr, "\r\x1b[K");
  }
}
