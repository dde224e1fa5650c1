import assert from "node:assert/strict";
import xterm from "@xterm/headless";
import { fitToWidth } from "../../../lib/surfaces/tui/terminal.ts";
import { Scratch } from "../../support/scratch.ts";
import { COMMAND, runCommand } from "../../support/server.ts";
import { SHOP } from "../../support/shop.ts";

const PATIENCE_MS = 60_000;
const ignore = Deno.build.os !== "linux";

/** The interface in a real pseudo-terminal, made by util-linux's `script`, and drawn by a real emulator. */
function inTerminal(repo: Scratch, work: Scratch, args = "") {
  const command = COMMAND.map((word) => `'${word}'`).join(" ");
  const line =
    `stty cols 100 rows 20; stty -g > before; sh -c "echo \\$\\$ > pid; exec ${command} tui ${args}"; echo "ended $?"; stty -g > after`;
  const child = new Deno.Command("script", {
    args: ["-qec", line, "/dev/null"],
    cwd: work.root,
    env: { REPOMAP_CACHE_DIR: work.path("cache"), SHELL: "/bin/sh", SHOP: repo.root },
    stdin: "piped",
    stdout: "piped",
  }).spawn();
  const terminal = new xterm.Terminal({ cols: 100, rows: 20, allowProposedApi: true });
  const drained = child.stdout.pipeTo(
    new WritableStream({ write: (bytes) => new Promise((done) => terminal.write(bytes, done)) }),
  );
  const keys = child.stdin.getWriter();
  const screen = () =>
    Array.from({ length: 20 }, (_, i) => terminal.buffer.active.getLine(i)!.translateToString(true)).join(
      "\n",
    );
  const sees = async (pattern: RegExp) => {
    for (const until = Date.now() + PATIENCE_MS; !pattern.test(screen()) && Date.now() < until;) {
      await new Promise((resume) => setTimeout(resume, 20));
    }
    assert.match(screen(), pattern);
  };
  return {
    screen,
    async type(text: string, expected: RegExp) {
      await keys.write(new TextEncoder().encode(text));
      await sees(expected);
    },
    sees,
    async endsRestored(code: number) {
      await sees(new RegExp(`ended ${code}`));
      await Promise.all([child.status, drained]);
      await keys.close();
      assert.equal(terminal.buffer.active.type, "normal");
      assert.equal(work.read("after"), work.read("before"));
    },
  };
}

Deno.test("choose a project, tick, search, view the map and export", { ignore }, async () => {
  using repo = Scratch.repo({ ...SHOP, "\x1b[2Jwipe.txt": "x\n", ".env": "KEY=1\n" }), work = new Scratch();
  const tui = inTerminal(repo, work);
  await tui.sees(/Folder or GitHub URL: \./);
  await tui.type("\x15/no/such\r", /does not exist/);
  await tui.type(`o\x15${repo.root}\r`, /▸ shop\/ \(7\)[^]*\ufffd\[2Jwipe\.txt/);
  await tui.type("\x1b[B\x1b[C", /▾ shop\/[^]*cart\.py/);
  await tui.type("jj ", /1 ticked, 105 tokens[^]*\[-\] ▾ shop[^]*\[x\] +cart\.py/);
  await tui.type("\r", /class Cart:/);
  await tui.type("q/printer\r", /1 file with "printer"/);
  assert.doesNotMatch(tui.screen(), /cart\.py/);
  await tui.type("am\r", /2 ticked[^]*shop\/cart\.py:/);
  await tui.type("qe\r", /Wrote 2 files, \d+ tokens/);
  assert.match(work.read("pack.md"), /class Cart:[^]*def print_receipt/);
  await tui.type("e\r", /It exists/);
  await tui.type("n\rq", /ended/);
  await tui.endsRestored(0);
});

Deno.test("the terminal is restored after Ctrl-C and after a signal", { ignore }, async () => {
  for (const signal of [undefined, "SIGTERM", "SIGHUP"] as const) {
    using repo = new Scratch(SHOP), work = new Scratch();
    const tui = inTerminal(repo, work, "$SHOP");
    await tui.sees(/▸ shop\//);
    if (signal) Deno.kill(Number(work.read("pid")), signal);
    else await tui.type("\x03", /ended/);
    await tui.endsRestored(signal ? 130 : 0);
  }
});

Deno.test("without a terminal it says so", async () => {
  assert.match((await runCommand(["tui"])).stderr, /needs a terminal/);
});

Deno.test("wide characters keep a row at its width", () => {
  assert.equal(fitToWidth("a中文🍪", 6), "a中文 ");
});
