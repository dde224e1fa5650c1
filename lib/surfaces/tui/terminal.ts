import process from "node:process";
import { emitKeypressEvents, type Key } from "node:readline";
import stringWidth from "string-width";
import { RepoloreError } from "../../base/errors.ts";

export type Style = "plain" | "bar" | "chosen" | "faint";
export interface Row {
  readonly text: string;
  readonly style?: Style;
}

/** A key's name, such as "up" or "return", or the text that it types. */
export interface Press {
  readonly name: string;
  readonly text?: string;
}

const ENTER_SCREEN = "\x1b[?1049h\x1b[?25l";
const LEAVE_SCREEN = "\x1b[0m\x1b[?25h\x1b[?1049l";
const STYLES: Record<Style, string> = { plain: "", bar: "\x1b[1;7m", chosen: "\x1b[7m", faint: "\x1b[2m" };
const GRAPHEMES = new Intl.Segmenter();

/** Exactly `columns` wide. A repository's text cannot steer the terminal, since control characters are replaced. */
export function fitToWidth(text: string, columns: number): string {
  let fitted = "";
  let width = 0;
  for (
    const { segment } of GRAPHEMES.segment(
      text.slice(0, columns * 4).replaceAll("\t", "    ").replace(/\p{Cc}/gu, "\ufffd"),
    )
  ) {
    if (width + stringWidth(segment) > columns) break;
    fitted += segment;
    width += stringWidth(segment);
  }
  return fitted + " ".repeat(columns - width);
}

/** The whole screen in raw mode. It is given back on disposal, and on any other end of the process. */
export class Terminal implements Disposable {
  #isOpen = true;

  constructor(private readonly onKey: (press: Press) => void, private readonly onResize: () => void) {
    if (!Deno.stdin.isTerminal() || !Deno.stdout.isTerminal()) {
      throw new RepoloreError(
        "invalid_argument",
        "repolore tui needs a terminal. In a script, use repolore pack or repolore map.",
      );
    }
    globalThis.addEventListener("unload", this.#restore);
    globalThis.addEventListener("error", this.#restore);
    globalThis.addEventListener("unhandledrejection", this.#restore);
    emitKeypressEvents(process.stdin);
    process.stdin.setRawMode(true).on("keypress", this.#press).resume();
    if (Deno.build.os !== "windows") Deno.addSignalListener("SIGWINCH", onResize);
    process.stdout.write(ENTER_SCREEN);
  }

  get size(): { columns: number; rows: number } {
    const { columns, rows } = Deno.consoleSize();
    return { columns: columns || 80, rows: rows || 24 };
  }

  draw(rows: readonly Row[]): void {
    if (!this.#isOpen) return;
    const { columns } = this.size;
    process.stdout.write(
      rows.map(({ text, style = "plain" }, i) =>
        `\x1b[${i + 1};1H${STYLES[style]}${fitToWidth(text, columns)}\x1b[0m`
      ).join(""),
    );
  }

  readonly #press = (typed: string | undefined, { name = "", ctrl }: Key): void => {
    const text = !ctrl && typed !== undefined && !/\p{Cc}/u.test(typed) ? typed : undefined;
    this.onKey({ name: ctrl ? `ctrl+${name}` : text ?? (name === "enter" ? "return" : name), text });
  };

  readonly #restore = (): void => {
    if (!this.#isOpen) return;
    this.#isOpen = false;
    if (Deno.build.os !== "windows") Deno.removeSignalListener("SIGWINCH", this.onResize);
    process.stdin.off("keypress", this.#press).setRawMode(false).pause();
    Deno.stdout.writeSync(new TextEncoder().encode(LEAVE_SCREEN));
  };

  [Symbol.dispose](): void {
    this.#restore();
  }
}
