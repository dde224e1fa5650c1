import type { Client } from "@modelcontextprotocol/client";
import { GitHubServer } from "../support/github_server.ts";
import { Scratch } from "../support/scratch.ts";
import { connect, type Launch } from "../support/server.ts";
import { moveOn } from "./fixture.ts";
import { shapeOf } from "./lines.ts";

type Args = Record<string, unknown>;
/** The mode is part of the frozen lines, so it must keep its name. */
type Call = [tool: string, mode: string, args?: Args];
type Server = Awaited<ReturnType<typeof connect>>;

const REMOTE = { repo: "octo/shop" };
const SNAPSHOT_SECTIONS = ["all", "files", "languages", "entryPoints", "configs", "directories"];
const HISTORY_SECTIONS = [
  "all",
  "churn",
  "authors",
  "fragile",
  "hotPaths",
  "timeline",
  "ownership",
  "coupling",
];

const QUESTIONS = [
  "What does this project do?",
  "How is it structured?",
  "What is the tech stack?",
  "What are the dependencies?",
  "What are the entry points?",
  "How do I run the tests?",
  "What are the largest files?",
  "Which files change most?",
  "Who are the contributors?",
  "What are the recent commits?",
  "What is risky?",
  "Why is the project structured this way?",
  "Why is shop/money.py so weird?",
  "Who owns shop/money.py?",
  "What breaks if I change Cart.total?",
  "Where is the receipt printed?",
  "coupon",
  "release steps",
];

const READS: Call[] = [
  ["hello", "plain"],
  ["refresh_cache", "full", { full: true }],
  ["get_repo_map", "plain"],
  ["get_repo_map", "task", { task: "fix the rounding of tax in Money.plus_tax", explain: true }],
  ["get_repo_map", "implementer", { role: "implementer", focus_files: ["shop/cart.py", "missing.py"] }],
  ["get_repo_map", "reviewer", { role: "reviewer" }],
  ["get_repo_map", "remote", REMOTE],
  ["find_symbol", "plain", { name: "Money" }],
  ["find_symbol", "method", { name: "total" }],
  ["find_symbol", "body", { name: "Cart.total", include_body: true, include_references: false }],
  ["find_symbol", "remote", { name: "Money", ...REMOTE }],
  ["analyze_repo", "plain"],
  ...SNAPSHOT_SECTIONS.map((section): Call => ["get_snapshot", section, { section }]),
  ["get_snapshot", "cut", { section: "files", token_budget: 200 }],
  ...HISTORY_SECTIONS.map((section): Call => ["get_history", section, { section }]),
  ["get_history", "file", { file_path: "shop/money.py" }],
  ["get_history", "folder", { file_path: "shop", since: "2023-01-01" }],
  ["why_is_this_weird", "file", { file_path: "shop/money.py" }],
  ["why_is_this_weird", "renamed", { file_path: "shop/utils.py" }],
  ["why_is_this_weird", "folder", { file_path: "shop" }],
  ["why_is_this_weird", "lines", { file_path: "shop/receipt.py", lines: "4-6" }],
  ["why_is_this_weird", "symbol", { symbol: "Money.plus_tax" }],
  ...QUESTIONS.map((question): Call => ["ask_repo", "any", { question }]),
  ["repo_summary", "plain", { token_budget: 8000, unknown: true }],
  ["risk_report", "plain"],
  ["risk_report", "vulnerabilities", { vulnerabilities: true }],
  ["get_impact", "uncommitted"],
  ["get_impact", "files", { files: ["shop/money.py"] }],
  ["get_impact", "symbol", { symbol: "Money.plus_tax" }],
  ["get_impact", "commit", { commit: "HEAD" }],
  ["get_repo_memory", "plain", { unknown: true }],
  ["get_repo_memory", "task", { task: "tax", files: ["shop/money.py"] }],
  ["list_facts", "plain"],
  ["list_facts", "cut", { token_budget: 400, unknown: true }],
  ["project_overview", "plain"],
  ["project_overview", "cut", { token_budget: 900 }],
  ["project_overview", "remote", REMOTE],
  ["project_map", "plain"],
  ["project_map", "remote", REMOTE],
  ["project_list_files", "plain"],
  ["project_list_files", "filtered", { extension: "py", glob: "shop/**", unknown: true }],
  ["project_list_files", "remote", REMOTE],
  ["project_search", "plain", { query: "money" }],
  ["project_search", "context", { query: "plus_\\w+", regex: true, context: 1 }],
  ["project_search", "cut", { query: "print", token_budget: 300 }],
  ["project_search", "remote", { query: "money", ...REMOTE }],
  ["project_get_file", "plain", { file_path: "shop/cart.py" }],
  ["project_get_file", "lines", { file_path: "shop/cart.py", lines: "5-6" }],
  ["project_get_file", "cut", { file_path: "shop/tariffs.py", token_budget: 200 }],
  ["project_get_file", "remote", { file_path: "shop/cart.py", ...REMOTE }],
  ["project_get_files", "plain", { file_paths: ["shop/cart.py", "missing.py", "web/logo.png"] }],
  ["project_get_files", "cut", { file_paths: ["shop/tariffs.py", "shop/cart.py"], token_budget: 300 }],
  ["project_get_files", "remote", { file_paths: ["shop/cart.py"], ...REMOTE }],
  ["project_diff", "uncommitted"],
  ["project_diff", "staged", { staged: true }],
  ["project_diff", "commit", { commit: "HEAD" }],
  ["project_diff", "range", { commit: "HEAD~3..HEAD" }],
  ["project_diff", "cut", { commit: "HEAD~20..HEAD", token_budget: 300 }],
  ["project_diff", "remote", { commit: "HEAD", ...REMOTE }],
];

interface Schema {
  type?: string;
  items?: Schema;
  enum?: unknown[];
  default?: unknown;
}

export async function describeTools(client: Client): Promise<string[]> {
  return (await client.listTools()).tools.flatMap(({ name, inputSchema, annotations }) => [
    `tool ${name}`,
    ...annotations?.readOnlyHint ? [`tool ${name} only reads`] : [],
    ...Object.entries(inputSchema.properties as Record<string, Schema>).flatMap(([key, schema]) =>
      [
        `type ${schema.type}${schema.items ? `<${schema.items.type}>` : ""}`,
        ...schema.enum?.map((value) => `value ${JSON.stringify(value)}`) ?? ["value any"],
        ...schema.default === undefined ? [] : [`default ${JSON.stringify(schema.default)}`],
        ...inputSchema.required?.includes(key) ? ["required"] : [],
      ].map((fact) => `tool ${name} argument ${key} ${fact}`)
    ),
  ]);
}

async function describePromptsAndResources(client: Client): Promise<string[]> {
  const lines: string[] = [];
  for (const { name, arguments: args = [] } of (await client.listPrompts()).prompts) {
    lines.push(`prompt ${name}`);
    for (const argument of args) {
      lines.push(`prompt ${name} argument ${argument.name}`);
      if (argument.required) lines.push(`prompt ${name} argument ${argument.name} required`);
    }
    const given = Object.fromEntries(args.map((argument) => [argument.name, "HEAD"]));
    lines.push(...shapeOf(`prompt ${name}`, (await client.getPrompt({ name, arguments: given })).messages));
  }
  for (const { uri, name, mimeType } of (await client.listResources()).resources) {
    lines.push(`resource ${uri} name ${name}`, `resource ${uri} type ${mimeType}`);
    lines.push(...shapeOf(`resource ${uri}`, (await client.readResource({ uri })).contents));
  }
  return lines;
}

/** A call that fails outright gives no lines, so that the test names what was lost. */
async function ask(server: Server, tool: string, args: Args) {
  const answer = await server.call(tool, { ...args, format: "json" }).catch(() => undefined);
  return answer && JSON.parse(answer.text);
}

async function describeWrites(server: Server): Promise<string[]> {
  const lines: string[] = [];
  const write = async (tool: string, mode: string, args: Args) => {
    const answer = await ask(server, tool, args);
    lines.push(...shapeOf(`json ${tool}(${mode})`, answer));
    return answer?.fact_id;
  };
  const cite = (claim: string, file: string, lines: string, more = {}) =>
    write("add_fact", "cited", { claim, file, lines, tool: "read", command: "cat", tags: ["tax"], ...more });

  const draft = await write("add_fact", "plain", { claim: "Tax is rounded" });
  await cite("Tax is rounded down", "shop/money.py", "10-13", { supersedes: draft, added_by: "Ada" });
  await cite("Receipts show tax to the right", "shop/receipt.py", "4-6");
  await cite("A lookup reads an attribute", "shop/utils.py", "1-2");
  await cite("The old price is fixed", "shop/legacy.py", "1-2");
  const id = await cite("A cart's total includes tax", "shop/cart.py", "8-9");
  await write("update_fact", "confirm", { id, action: "confirm", reason: "Read again" });
  await write("add_fact", "plain", { claim: "The shop closes at six" });
  await write("add_fact", "similar", { claim: "The shop closes at six sharp" });
  const wrong = await write("add_fact", "plain", { claim: "Pens are free" });
  await write("update_fact", "retract", { id: wrong, action: "retract", reason: "They are not" });
  await write("add_decision", "plain", {
    title: "Count tax in cents",
    body: "Floats drift in shop/money.py.",
  });
  await write("add_gotcha", "plain", { note: "Tax in shop/money.py and shop/receipt.py must agree." });
  return lines;
}

async function describeErrors(server: Server, gitHub: GitHubServer): Promise<string[]> {
  using folder = new Scratch({ "a.py": "", ".ai-memory": "A file where the folder belongs." });
  const refusals: Record<string, ResponseInit> = {
    locked: { status: 401 },
    busy: { status: 403, headers: { "x-ratelimit-remaining": "0", "x-ratelimit-reset": "4102444800" } },
    broken: { status: 500 },
  };
  gitHub.intercept = ({ route }) => Response.json({ message: "No" }, refusals[route.split("/")[3]]);
  const faults: Call[] = [
    ["get_history", "an unknown section", { section: "none" }],
    ["find_symbol", "no name"],
    ["project_get_file", "a missing file", { file_path: "missing.py" }],
    ["update_fact", "an unknown id", { id: "missing", action: "confirm" }],
    ["project_get_file", "a path outside", { file_path: "../outside.py" }],
    ["project_get_file", "a binary file", { file_path: "web/logo.png" }],
    ["ask_repo", "a huge question", { question: "why ".repeat(50_000) }],
    ["project_diff", "no git", { path: folder.root }],
    ["add_gotcha", "a blocked store", { note: "Lost", path: folder.root }],
    ["project_map", "a refused token", { repo: "octo/locked" }],
    ["project_map", "a spent rate limit", { repo: "octo/busy" }],
    ["project_map", "a failing server", { repo: "octo/broken" }],
  ];
  const lines: string[] = [];
  for (const [tool, fault, args] of faults) {
    const answer = await ask(server, tool, { ...args });
    lines.push(`error ${tool} with ${fault} gives ${answer?.error?.code}`, ...shapeOf("error json", answer));
  }
  const { text, isError } = await server.call("project_get_file", { file_path: "missing.py" });
  return [...lines, `error text starts ${text.split(":")[0]}`, `error isError gives ${isError}`];
}

/** Also fills the repository's memory, which the other descriptions then read. */
export async function describeMcp(repo: Scratch, launch: Launch): Promise<string[]> {
  await using gitHub = new GitHubServer(repo.root);
  await using server = await connect({ ...launch, env: { ...launch.env, GITHUB_API_URL: gitHub.url } });
  const lines = [...await describeTools(server.client), ...await describeWrites(server)];
  moveOn(repo);
  for (const [tool, mode, args = {}] of READS) {
    const answer = await ask(server, tool, args);
    lines.push(...shapeOf(`json ${tool}(${mode})`, answer));
    if (tool === "ask_repo") lines.push(`json ask_repo kind ${answer?.kind}`);
    if (tool === "list_facts" && Array.isArray(answer)) {
      lines.push(...answer.map(({ status }) => `json list_facts status ${status}`));
    }
  }
  return [
    ...lines,
    ...await describePromptsAndResources(server.client),
    ...await describeErrors(server, gitHub),
  ];
}
