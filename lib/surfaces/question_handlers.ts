import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { messageOf, RepoloreError } from "../base/errors.ts";
import type { QuestionHandler } from "../tools/frame/session.ts";

export const HANDLERS_PARAM = {
  type: "string",
  description: "A module of your own whose default export answers questions first",
} as const;

/** The only way that code from outside repolore is ever run: the user names it on the command line. */
export async function loadHandlers(path: string | undefined): Promise<QuestionHandler[] | undefined> {
  if (path === undefined) return undefined;
  try {
    const handlers: unknown[] = [(await import(pathToFileURL(resolve(path)).href)).default].flat();
    if (handlers.every((handler) => typeof handler === "function")) return handlers as QuestionHandler[];
    throw new Error("its default export must be a function, or a list of them");
  } catch (cause) {
    throw new RepoloreError("invalid_argument", `--handlers ${path}: ${messageOf(cause)}`, { cause });
  }
}
