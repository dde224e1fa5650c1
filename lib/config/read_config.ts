import { join } from "node:path";
import { lstatIfPresent, readBytes } from "../base/confine.ts";
import { decodeText } from "../base/encoding.ts";
import { RepoloreError } from "../base/errors.ts";
import { LIMITS } from "../model/limits.ts";
import { type Config, CONFIG_FILE, NO_CONFIG, parseConfig } from "./config.ts";

let last: { text: string; config: Config } | undefined;

/** The config of the folder `root`, as it is on disk now. The same text gives the same object. */
export function readConfig(root: string): Config {
  const info = lstatIfPresent(join(root, CONFIG_FILE));
  if (!info) return NO_CONFIG;
  if (info.size > LIMITS.configBytes) {
    throw new RepoloreError(
      "too_large",
      `${CONFIG_FILE} is over ${LIMITS.configBytes / 2 ** 20} MiB. Shorten it.`,
    );
  }
  const bytes = readBytes(root, CONFIG_FILE);
  const text = bytes && decodeText(bytes);
  if (text === undefined) {
    throw new RepoloreError("unreadable", `${CONFIG_FILE} cannot be read as text. Fix it, or remove it.`);
  }
  if (last?.text !== text) last = { text, config: parseConfig(text) };
  return last.config;
}
