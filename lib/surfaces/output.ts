import { Buffer } from "node:buffer";
import { resolve } from "node:path";
import { lstatIfPresent, reasonOf } from "../base/confine.ts";
import { replaceFile, type Target } from "../base/safe_write.ts";
import { RepoloreError } from "../base/errors.ts";
import { maskJson, maskSecrets } from "../secrets/mask.ts";

type Stream = Pick<Deno.FsFile, "writeSync" | "isTerminal">;

/** Names for a stream that is already open, which may be a pipe, or a file that the shell appends to. */
const OPEN_STREAMS: ReadonlyMap<string, Stream> = new Map<string, Stream>([
  ["/dev/stdout", Deno.stdout],
  ["/dev/fd/1", Deno.stdout],
  ["/dev/stderr", Deno.stderr],
  ["/dev/fd/2", Deno.stderr],
]);
const DEVICE = /^\/(dev\/(?!shm\/)|proc\/)/;

function writeAll(stream: Stream, text: string): void {
  const bytes = Buffer.from(text);
  try {
    for (let at = 0; at < bytes.length;) at += stream.writeSync(bytes.subarray(at));
  } catch (error) {
    // A reader such as `head` has all that it wants.
    if (!(error instanceof Deno.errors.BrokenPipe)) throw error;
  }
}

/** On a terminal, control characters from a repository are spelt out, as JSON would spell them. */
function writeText(stream: Stream, text: string): void {
  const spell = (control: string) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`;
  writeAll(stream, stream.isTerminal() ? text.replace(/[^\P{Cc}\t\n]/gu, spell) : text);
}

/** Errors and warnings go to stderr. */
export function writeMessage(text: string): void {
  writeText(Deno.stderr, `${maskSecrets(text)}\n`);
}

/** The answer of a command that is no tool, masked as a tool's is. */
export function writeAnswer(answer: string | object): void {
  writeData(typeof answer === "string" ? maskSecrets(answer) : maskJson(JSON.stringify(answer)));
}

/** Data goes to stdout, or to `file`. */
export function writeData(text: string, file?: Target): void {
  const whole = text === "" || text.endsWith("\n") ? text : `${text}\n`;
  const path = file && resolve(file.path), stream = path === undefined ? Deno.stdout : OPEN_STREAMS.get(path);
  try {
    if (stream) return writeText(stream, whole);
    const info = lstatIfPresent(path!);
    if (!DEVICE.test(path!) && !info?.isFifo) return replaceFile(file!, Buffer.from(whole));
    using device = Deno.openSync(path!, { append: true });
    writeText(device, whole);
  } catch (cause) {
    if (cause instanceof RepoloreError) throw cause;
    const message = `${file?.path ?? "The output"} cannot be written: ${reasonOf(cause)}.`;
    throw new RepoloreError("write_failed", message, { cause });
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
