/** Stages the program as one self-contained folder: `deno task build [OUT]`. */
import { cpSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { RUNTIME_WASM, TOKEN_TABLE } from "../lib/base/assets.ts";
import { messageOf } from "../lib/base/errors.ts";
import { LANGUAGES } from "../lib/languages/mod.ts";
import { packTokenTable } from "../lib/render/token_table.ts";
import { PAGE_ASSETS_FILE, PAGE_ENTRY, pageAssets } from "../lib/surfaces/ui/document.ts";
import { FINGERPRINT_FILE, indexFingerprint } from "../lib/workspace/fingerprint.ts";
import { thirdPartyLicences } from "./licences.ts";

export const PROJECT_ROOT = fileURLToPath(new URL("..", import.meta.url));
export const DEFAULT_STAGE = join(PROJECT_ROOT, "dist");

const ENTRY_POINTS = ["main.ts", "lib/index/threads/worker.ts"];
const STAGED_NAME = /^(.+\.js|(deno|page)\.json|grammars|queries|LICENSE|THIRD_PARTY_LICENCES\.txt)$/;

/** Fills `outDir`, replacing an earlier build. `deno run -A main.js` runs it from anywhere, offline. */
export async function stage(outDir: string): Promise<void> {
  const out = resolve(outDir);
  clearEarlierBuild(out);
  // Written first, so that an interrupted build is still recognised as one.
  for (const folder of ["grammars", "queries"]) Deno.mkdirSync(join(out, folder));
  Deno.writeTextFileSync(join(out, "deno.json"), '{ "unstable": ["kv"], "lock": false }\n');

  // One run each, so that every script lands at the top, beside the folders that it finds by its own URL.
  for (const entry of ENTRY_POINTS) await bundle(entry, out);
  Deno.writeTextFileSync(join(out, PAGE_ASSETS_FILE), JSON.stringify(await pageAssets()));

  const assets = new Set([
    RUNTIME_WASM,
    TOKEN_TABLE,
    ...LANGUAGES.map(({ grammar }) => grammar).filter((grammar) => typeof grammar === "string"),
  ]);
  for (const specifier of assets) {
    const file = fileURLToPath(import.meta.resolve(specifier));
    const bytes = specifier === TOKEN_TABLE
      ? packTokenTable(Deno.readFileSync(file))
      : Deno.readFileSync(file);
    Deno.writeFileSync(join(out, "grammars", basename(file)), bytes, { createNew: true });
  }
  cpSync(join(PROJECT_ROOT, "queries"), join(out, "queries"), { recursive: true });
  Deno.writeTextFileSync(join(out, FINGERPRINT_FILE), indexFingerprint());
  const entries = [...ENTRY_POINTS, PAGE_ENTRY].map((entry) => join(PROJECT_ROOT, entry));
  const licences = await thirdPartyLicences(entries, [...assets], PROJECT_ROOT);
  Deno.writeTextFileSync(join(out, "THIRD_PARTY_LICENCES.txt"), licences);
  Deno.copyFileSync(join(PROJECT_ROOT, "LICENSE"), join(out, "LICENSE"));
}

/** Splitting keeps a dynamic import, such as the manifest parsers, out of start-up. */
async function bundle(entry: string, out: string): Promise<void> {
  const { success, stderr } = await new Deno.Command(Deno.execPath(), {
    args: ["bundle", "--quiet", "--minify", "--code-splitting", "--outdir", out, entry],
    cwd: PROJECT_ROOT,
  }).output();
  if (!success) throw new Error(`deno bundle ${entry} failed:\n${new TextDecoder().decode(stderr)}`);
}

function clearEarlierBuild(out: string): void {
  Deno.mkdirSync(out, { recursive: true });
  const names = Array.from(Deno.readDirSync(out), ({ name }) => name);
  const isBuild = names.includes("grammars") && names.every((name) => STAGED_NAME.test(name));
  if (names.length > 0 && !isBuild) {
    throw new Error(`${out} holds files that are not from a build. Name a new or empty folder.`);
  }
  for (const name of names) Deno.removeSync(join(out, name), { recursive: true });
}

if (import.meta.main) {
  try {
    const out = Deno.args[0] ?? DEFAULT_STAGE;
    if (Deno.args.length > 1 || out.startsWith("-")) throw new Error("Usage: deno task build [OUT]");
    await stage(out);
    console.error(`Staged in ${resolve(out)}`);
  } catch (error) {
    console.error(messageOf(error));
    Deno.exit(1);
  }
}
