/** What each client really sends its model. `run.ts` starts this with no network. */
import assert from "node:assert/strict";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { loadTokenizer } from "../../lib/render/tokens.ts";
import { clientNamed } from "../../lib/surfaces/install/clients.ts";
import { instructionsFor } from "../../lib/surfaces/mcp/instructions.ts";
import { CORE_TOOLS } from "../../lib/surfaces/tool_choice.ts";
import { Scratch } from "../../tests/support/scratch.ts";
import { converse, MAIN } from "./conversation.ts";
import { type DrivenClient, type Driver, DRIVERS } from "./drivers.ts";

const [folder, ...clients] = Deno.args as [string, ...DrivenClient[]];

const MOST_TOKENS = 2000;
const PROMPT = "apply_discount gives a negative price";
const GOTCHA = "Call add_tax in src/tax.py only once";
const DISCOUNT = "def apply_discount(price, percent):";
const LONG_QUESTION = { name: "run_steps", include_body: true, token_budget: 100_000 };

/** `run_steps` is longer than any client takes in one answer. */
function shop(): Scratch {
  const steps = Array.from(
    { length: 1500 },
    (_, i) => `    print("step ${i} has ended, and nothing went wrong")\n`,
  );
  return Scratch.repo({
    ".ai-memory/gotchas.md": `- ${GOTCHA}\n`,
    "src/pricing.py": `${DISCOUNT}\n    return price * (100 - percent) / 100\n`,
    "src/cart.py": "from pricing import apply_discount\n\nTOTAL = apply_discount(10, 5)\n",
    "src/tax.py": "def add_tax(price):\n    return price * 1.2\n",
    "src/invoice.py": "from tax import add_tax\n\nDUE = add_tax(10)\n",
    "src/steps.py": `def run_steps():\n${steps.join("")}`,
  });
}

function partsOf(value: unknown): unknown[] {
  return [value, ...typeof value === "object" ? Object.values(value ?? {}).flatMap(partsOf) : []];
}

const textOf = (request: unknown) => partsOf(request).filter((part) => typeof part === "string").join("\n");

/** The tools of ours that a request declares, and does not hide behind a search. */
function toolsIn(request: unknown, { prefix, script }: Driver): string[] {
  const parts = partsOf(request) as ({ name?: string; defer_loading?: boolean } | null)[];
  return CORE_TOOLS.flatMap((name) =>
    script
      ? textOf(request).match(new RegExp(`### \`${prefix}${name}\`.*?\n\`\`\`\n`, "s")) ?? []
      : parts.filter((part) => part?.name === prefix + name && !part.defer_loading).map((part) =>
        JSON.stringify(part)
      )
  );
}

/** What the server answers to a client of that name. */
async function answerFor(name: string, repo: Scratch): Promise<string> {
  using cache = new Scratch();
  const client = new Client({ name, version: "1" });
  await client.connect(
    new StdioClientTransport({
      command: Deno.execPath(),
      args: ["run", "-A", MAIN, "serve", "--tools", "core", "--repo", repo.root],
      env: { ...Deno.env.toObject(), REPOMAP_CACHE_DIR: cache.root },
    }),
  );
  try {
    const { content: [answer] } = await client.callTool({ name: "find_symbol", arguments: LONG_QUESTION });
    assert.equal(answer.type, "text");
    return answer.text;
  } finally {
    await client.close();
  }
}

for (const client of clients) {
  const driver: Driver = DRIVERS[client], hooks = clientNamed(client).hooks !== undefined;
  const call = (name: string, args: object) => ({ name: driver.prefix + name, args });

  Deno.test(`${client}: a task from start to finish`, async (t) => {
    using repo = shop();
    // As if made through a shell, so that only the finish can tell of it.
    repo.write({ "src/tax.py": "def add_tax(price, rate):\n    return price * rate\n" });
    const calls = [
      call("find_symbol", LONG_QUESTION),
      call("add_fact", { claim: "Percent is a whole number" }),
      ...driver.edit({
        path: repo.path("src/pricing.py"),
        from: DISCOUNT,
        to: DISCOUNT.replace(")", ", floor)"),
      }),
    ];
    const turns = await converse(folder, client, { name: "task", repo, prompt: PROMPT, calls, hooks });
    const texts = turns.map(textOf), instructions = instructionsFor(CORE_TOOLS);

    await t.step("the first request has the core tools and the instructions, within the budget", async () => {
      const tools = toolsIn(turns[0], driver);
      assert.equal(tools.length, CORE_TOOLS.length);
      const told = instructions.split("\n").filter((line) => texts[0].split(line).length === 2).join("\n");
      assert.equal(told, driver.dropsInstructions ? "" : instructions, "each line of the instructions, once");
      const tokens = (await loadTokenizer()).count(tools.join("") + told);
      console.log(`${client}: ${tokens} tokens`);
      assert.ok(tokens <= MOST_TOKENS);
    });
    await t.step("a long answer is paged, and arrives whole", async () => {
      const answer = await answerFor(driver.clientInfo, repo);
      assert.match(answer.slice(-600), /The rest: [^]*This client cuts longer answers/);
      assert.ok(texts[1].includes(answer));
    });
    await t.step("the arguments that install prints allow a tool that writes", () => {
      assert.match(repo.read(".ai-memory/facts.jsonl"), /Percent is a whole number/);
    });
    if (!hooks) return;
    await t.step("the start hook tells the gotcha", () => assert.ok(texts[0].includes(GOTCHA)));
    await t.step("the prompt hook searches for the user's words alone", () => {
      assert.equal(/likeliest code for this prompt.*\n1\. (\S+)/.exec(texts[0])?.[1], "src/pricing.py:1-2");
    });
    await t.step("the edit hook names the broken call", () => {
      assert.equal(texts.findIndex((text) => text.includes("[broken] src/cart.py:3")), calls.length);
    });
    await t.step("the finish hook sends the agent back once", () => {
      assert.equal(texts.findIndex((text) => text.includes("[broken] src/invoice.py:3")), calls.length + 1);
      assert.equal(turns.length, calls.length + 2);
      assert.equal(
        texts.at(-1)!.split("likeliest code for this prompt").length - 1,
        1,
        "its text is no prompt",
      );
    });
  });

  Deno.test(`${client}: a broken server and broken hooks do not stop it`, async () => {
    using repo = Scratch.repo({ "a.py": "x = 1\n" });
    const launcher = [repo.path("gone/repolore")];
    const turns = await converse(folder, client, {
      name: "broken",
      repo,
      prompt: PROMPT,
      calls: [],
      hooks,
      launcher,
    });
    assert.deepEqual(turns.map((turn) => [textOf(turn).includes(PROMPT), toolsIn(turn, driver)]), [[
      true,
      [],
    ]]);
  });

  // The others have no tool that moves a session.
  if (client !== "claude-code") continue;
  Deno.test(`${client}: the server follows it into a worktree`, async () => {
    using repo = Scratch.repo({ "a.py": "def greet():\n    return 'as committed'\n" });
    repo.write({ "a.py": "def greet():\n    return 'as edited'\n" });
    const ask = call("find_symbol", { name: "greet", include_body: true });
    const calls = [ask, { name: "EnterWorktree", args: { name: "side" } }, ask];
    const turns = await converse(folder, client, { name: "worktree", repo, prompt: "Go on", calls });
    assert.deepEqual(textOf(turns.at(-1)).match(/'as \w+'/g), ["'as edited'", "'as committed'"]);
  });
}
