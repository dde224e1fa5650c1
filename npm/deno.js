// @ts-check
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import process from "node:process";

/**
 * The executable in the `deno` package's own dependency. Its wrapper needs an install script and passes no signals on.
 * @returns {string}
 */
export function denoPath() {
  const target = `${process.platform}-${process.arch}${process.platform === "linux" ? "-glibc" : ""}`;
  try {
    const fromDeno = createRequire(createRequire(import.meta.url).resolve("deno/package.json"));
    return join(
      dirname(fromDeno.resolve(`@deno/${target}/package.json`)),
      process.platform === "win32" ? "deno.exe" : "deno",
    );
  } catch (cause) {
    throw new Error(`Deno for ${target} is not installed. Install repolore again without --omit=optional.`, {
      cause,
    });
  }
}
