import { fileURLToPath } from "node:url";

const NOBODY = 65534;
const PROJECT = new URL("../../", import.meta.url);

export const IS_ROOT = Deno.build.os !== "windows" && Deno.uid() === 0;

export function giveToNobody(folder: string) {
  const { success } = new Deno.Command("chown", { args: ["-hR", `${NOBODY}:${NOBODY}`, folder] })
    .outputSync();
  if (!success) throw new Error(`chown ${folder} failed`);
}

/** Runs `body` in a new process, with a module of the project as `lib`, and gives what it returns. */
export async function inChild(module: string, body: string, env: Record<string, string> = {}) {
  const code = `import * as lib from ${JSON.stringify(new URL(module, PROJECT).href)};
    console.log(JSON.stringify(await (async () => { ${body} })() ?? null));`;
  const done = await new Deno.Command(Deno.execPath(), {
    args: ["eval", "--config", fileURLToPath(new URL("deno.json", PROJECT)), code],
    env,
  }).output();
  const [stdout, stderr] = [done.stdout, done.stderr].map((bytes) => new TextDecoder().decode(bytes));
  if (!done.success || stderr !== "") throw new Error(`The child failed or complained: ${stderr}`);
  return JSON.parse(stdout);
}

/** File modes mean nothing to root, so under root the child becomes `nobody`, who then owns `folder`. */
export function withoutPrivilege(folder: string, module: string, body: string) {
  if (!IS_ROOT) return inChild(module, body);
  giveToNobody(folder);
  const stepDown = `Deno.env.set("HOME", ${JSON.stringify(folder)});
    process.setgid(${NOBODY}); process.setuid(${NOBODY});`;
  return inChild(module, stepDown + body);
}
