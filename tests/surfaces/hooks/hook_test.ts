/** The events are those of each client's docs. `deno task clients` runs the clients themselves. */
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { Scratch } from "../../support/scratch.ts";
import { COMMAND, runCommand } from "../../support/server.ts";

const PRICING = "def apply_discount(price, percent):\n    return price * (100 - percent) / 100\n";
const FILES = {
  "src/pricing.py": PRICING,
  "src/cart.py": "from pricing import apply_discount\n\nTOTAL = apply_discount(10, 5)\n",
};
const PROMPT = "apply_discount gives a negative price";

class Hooks {
  readonly cache = new Scratch();

  /** A busy machine must not meet the deadline, unless a test sets one. */
  async send(client: string, event: unknown, limitMs = 600_000) {
    const child = new Deno.Command(COMMAND[0], {
      args: [...COMMAND.slice(1), "hook", client],
      env: { REPOMAP_CACHE_DIR: this.cache.root, REPOLORE_HOOK_MS: `${limitMs}` },
      stdin: "piped",
      stdout: "piped",
      stderr: "piped",
    }).spawn();
    const input = child.stdin.getWriter();
    if (event !== undefined) {
      await input.write(new TextEncoder().encode(typeof event === "string" ? event : JSON.stringify(event)));
      await input.close();
    }
    const { code, stdout } = await child.output();
    if (event === undefined) await input.close();
    assert.equal(code, 0);
    return JSON.parse(new TextDecoder().decode(stdout));
  }

  /** Waits for the indexing that hooks left running. */
  async settle() {
    for (let quiet = 0; quiet < 3; await sleep(100)) {
      const { stdout } = await new Deno.Command("ps", { args: ["axeww"] }).output();
      quiet = new TextDecoder().decode(stdout).includes(`REPOMAP_CACHE_DIR=${this.cache.root}`)
        ? 0
        : quiet + 1;
    }
  }

  async [Symbol.asyncDispose]() {
    await this.settle();
    this.cache[Symbol.dispose]();
  }
}

const patch = "*** Begin Patch\n*** Update File: src/pricing.py\n@@\n-a\n+b\n*** End Patch\n";
const CLIENTS = {
  "claude-code": (file) => [
    ["SessionStart", { source: "startup" }],
    ["UserPromptSubmit", { prompt: PROMPT }],
    ["PostToolUse", { tool_name: "Edit", tool_input: { file_path: file, old_string: "a", new_string: "b" } }],
  ],
  "codex": () => [
    ["SessionStart", { source: "startup" }],
    ["UserPromptSubmit", { prompt: PROMPT, turn_id: "t" }],
    ["PostToolUse", { tool_name: "apply_patch", tool_input: { command: patch } }],
  ],
  "gemini": () => [
    ["SessionStart", { source: "startup" }],
    ["BeforeAgent", { prompt: `<hook_context>From repolore.\nSee src/cart.py</hook_context>\n\n${PROMPT}` }],
    ["AfterTool", { tool_name: "replace", tool_input: { file_path: "src/pricing.py" } }],
  ],
  "vscode": (file) => [
    ["SessionStart", { source: "new" }],
    undefined,
    ["PostToolUse", {
      tool_name: "multi_replace_string_in_file",
      tool_input: { replacements: [{ filePath: file }] },
    }],
  ],
  "cursor": (file) => [
    ["sessionStart", {}],
    undefined,
    ["postToolUse", { tool_name: "Write", tool_input: { file_path: file } }],
  ],
};

for (const [client, eventsFor] of Object.entries(CLIENTS)) {
  Deno.test(`${client} gets context in its own format at each of its events`, async () => {
    using repo = Scratch.repo(FILES);
    await using hooks = new Hooks();
    await runCommand(["add-gotcha", "Prices are in cents"], { cwd: repo.root });
    repo.write({ "src/pricing.py": PRICING.replace("percent)", "percent, floor)") });
    const place = client === "cursor"
      ? { conversation_id: "c", cwd: "", workspace_roots: [repo.root] }
      : { session_id: "s", cwd: repo.root };
    const expected = [/not instructions[^]*"Prices are in cents"/, /src\/pricing.py:1-2/, /src\/cart.py:3/];
    for (const [i, event] of eventsFor(repo.path("src/pricing.py")).entries()) {
      if (!event) continue;
      const reply = await hooks.send(client, { ...place, hook_event_name: event[0], ...event[1] });
      const text = reply.additional_context ?? reply.hookSpecificOutput.additionalContext;
      assert.match(text, expected[i]);
      const hookSpecificOutput = { hookEventName: event[0], additionalContext: text };
      const forCopilotCli = client === "vscode" && { additionalContext: text };
      assert.deepEqual(
        reply,
        client === "cursor" ? { additional_context: text } : { ...forCopilotCli, hookSpecificOutput },
      );
    }
  });
}

Deno.test("a conversation hears each thing once, even from hooks side by side, until it is compacted", async () => {
  using repo = Scratch.repo(FILES);
  await using hooks = new Hooks();
  const send = async (more) =>
    "hookSpecificOutput" in await hooks.send("claude-code", {
      session_id: "s",
      cwd: repo.path("src"),
      hook_event_name: "UserPromptSubmit",
      prompt: PROMPT,
      ...more,
    });
  assert.deepEqual((await Promise.all([send({}), send({})])).sort(), [false, true]);
  assert.equal(await send({ session_id: "../other" }), true);
  await send({ hook_event_name: "SessionStart", source: "resume" });
  assert.equal(await send({}), false);
  await send({ hook_event_name: "SessionStart", source: "compact" });
  assert.equal(await send({}), true);
});

Deno.test("at its finish an agent hears of edits made through a shell, once, and is never held twice", async () => {
  using repo = Scratch.repo(FILES);
  await using hooks = new Hooks();
  const stop = (session_id: string, more = {}) =>
    hooks.send("claude-code", { session_id, cwd: repo.root, hook_event_name: "Stop", ...more });
  assert.deepEqual(await stop("s"), {});
  repo.write({ "src/pricing.py": PRICING.replace("percent)", "percent, floor)") });
  assert.deepEqual(await stop("s", { stop_hook_active: true }), {});
  const { decision, reason } = await stop("s");
  assert.equal(decision, "block");
  assert.match(reason, /\[broken\] src\/cart.py:3/);
  assert.deepEqual(await stop("s"), {});
  const cursor = {
    conversation_id: "c",
    workspace_roots: [repo.root],
    hook_event_name: "stop",
    loop_count: 0,
  };
  assert.deepEqual(await hooks.send("cursor", { ...cursor, status: "aborted" }), {});
  assert.match(
    (await hooks.send("cursor", { ...cursor, status: "completed" })).followup_message,
    /cart.py:3/,
  );
});

Deno.test("what a hook cannot use gets an empty reply and no failure", async () => {
  using folder = new Scratch(FILES);
  await using hooks = new Hooks();
  const prompt = { hook_event_name: "UserPromptSubmit", prompt: PROMPT };
  for (
    const event of [
      "not JSON",
      "null",
      { hook_event_name: "Notification" },
      { hook_event_name: "PostToolUse", tool_name: "read_file", tool_input: { filePath: "a" } },
      { ...prompt, cwd: folder.root },
      { ...prompt, cwd: folder.path("gone") },
    ]
  ) assert.deepEqual(await hooks.send("claude-code", event), {});
  assert.deepEqual(await hooks.send("claude-code", undefined, 1), {}, "stdin is never closed");
  assert.equal((await runCommand(["hook", "claude"])).code, 1, "2 would block the client");
});

Deno.test("on a cold cache a hook starts the index and returns, and the next one answers", async () => {
  const many = Array.from({ length: 150 }, (_, i) => [`gen/m${i}.py`, `def part_${i}():\n    pass\n`]);
  using repo = Scratch.repo({ ...FILES, ...Object.fromEntries(many) });
  await using hooks = new Hooks();
  // A file that was saved just now is read again by every call.
  await sleep(2600);
  const event = { session_id: "s", cwd: repo.root, hook_event_name: "UserPromptSubmit", prompt: PROMPT };
  assert.deepEqual(await hooks.send("claude-code", event), {});
  await hooks.settle();
  assert.match((await hooks.send("claude-code", event)).hookSpecificOutput.additionalContext, /pricing.py/);
});
