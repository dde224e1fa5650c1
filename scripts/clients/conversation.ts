/** One run of a client, in a scratch home, after `repolore install`. */
import assert from "node:assert/strict";
import { join } from "node:path";
import { clientNamed } from "../../lib/surfaces/install/clients.ts";
import { Scratch } from "../../tests/support/scratch.ts";
import { type DrivenClient, type Driver, DRIVERS } from "./drivers.ts";
import { type Call, type ModelRequest, ScriptedModel } from "./model.ts";

const LIMIT_MS = 240_000;
export const MAIN = join(import.meta.dirname!, "../../main.ts");
const DENO_CACHE: string = JSON.parse(await output([Deno.execPath(), "info", "--json"])).denoDir;

async function output(
  [command, ...args]: readonly string[],
  options: Deno.CommandOptions = {},
): Promise<string> {
  const signal = AbortSignal.timeout(LIMIT_MS);
  const { code, stdout, stderr } = await new Deno.Command(command, {
    args,
    signal,
    stdin: "null",
    ...options,
  }).output();
  const [out, err] = [stdout, stderr].map((bytes) => new TextDecoder().decode(bytes));
  assert.equal(code, 0, `${command} ended with ${code}:\n${out.slice(-2000)}\n${err.slice(-2000)}`);
  return out;
}

export interface Scene {
  /** Names the file that keeps the requests. */
  readonly name: string;
  readonly repo: Scratch;
  readonly prompt: string;
  readonly calls: readonly Call[];
  readonly hooks?: boolean;
  /** What `install` registers in place of this program. */
  readonly launcher?: readonly string[];
}

/** What the model was sent in each turn. `folder` holds the clients. */
export async function converse(
  folder: string,
  client: DrivenClient,
  { name, repo, prompt, calls, hooks, launcher }: Scene,
): Promise<ModelRequest[]> {
  const driver: Driver = DRIVERS[client];
  await using model = new ScriptedModel(driver.script ? calls.map(driver.script) : calls);
  using home = new Scratch({ ".cache/keep": "", "tmp/keep": "", ...driver.settings?.(model.url, repo.root) });
  // Some clients would not pass DENO_DIR on.
  Deno.symlinkSync(DENO_CACHE, home.path(".cache/deno"));
  const run = (words: readonly string[], env: Record<string, string> = {}) =>
    output(words, {
      cwd: repo.root,
      clearEnv: true,
      env: {
        PATH: Deno.env.get("PATH")!,
        HOME: home.root,
        TMPDIR: home.path("tmp"),
        PWD: repo.root,
        LANG: "C.UTF-8",
        // A busy machine must not meet the hooks' deadline.
        REPOLORE_HOOK_MS: "60000",
        ...env,
      },
    });
  await run(
    [Deno.execPath(), "run", "-A", MAIN, "install", client, ...hooks ? ["--hooks"] : []],
    launcher && { REPOLORE_LAUNCHER: JSON.stringify(launcher) },
  );
  try {
    const program = join(folder, "node_modules", driver.program);
    await run(
      [program, ...driver.args(prompt), ...clientNamed(client).unattended ?? []],
      driver.env(model.url),
    );
  } finally {
    Deno.writeTextFileSync(join(folder, `${client}.${name}.json`), JSON.stringify(model.turns, null, 1));
  }
  return model.turns;
}
