/** How to run each client without a terminal, against a model of our own. */
import type { ClientName } from "../../lib/surfaces/install/clients.ts";
import type { Call } from "./model.ts";

export interface Edit {
  readonly path: string;
  readonly from: string;
  readonly to: string;
}

export interface Driver {
  readonly package: string;
  /** Below `node_modules`. Install scripts are not run, so a native program is named in its own package. */
  readonly program: string;
  /** What it calls itself over MCP. */
  readonly clientInfo: string;
  /** Files in the home folder, as a user has them before `install`. */
  settings?(url: string, repo: string): Record<string, string>;
  env(url: string): Record<string, string>;
  /** Beside those that `install` says a run without a terminal needs. */
  args(prompt: string): string[];
  /** Whether it keeps a server's instructions from the model. */
  readonly dropsInstructions?: boolean;
  /** What comes before a tool's name. */
  readonly prefix: string;
  /** For a client whose model calls tools from a script. Their declarations are then part of a text. */
  script?(call: Call): Call;
  edit(edit: Edit): Call[];
}

const KEY = "invented";
const PLATFORM = `linux-${Deno.build.arch === "aarch64" ? "arm64" : "x64"}`;

export const DRIVERS = {
  "claude-code": {
    package: "@anthropic-ai/claude-code@2.1.358",
    program: `@anthropic-ai/claude-code-${PLATFORM}/claude`,
    clientInfo: "claude-code",
    env: (url) => ({
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: KEY,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      // On by default only with Anthropic's own address. It is what hides a server's tools.
      ENABLE_TOOL_SEARCH: "true",
    }),
    args: (prompt) => ["-p", prompt, "--permission-mode", "acceptEdits"],
    prefix: "mcp__repolore__",
    edit: ({ path: file_path, from, to }) => [
      { name: "Read", args: { file_path } },
      { name: "Edit", args: { file_path, old_string: from, new_string: to } },
    ],
  },
  "codex": {
    package: "@openai/codex@0.177.4",
    program: ".bin/codex",
    clientInfo: "codex-mcp-client",
    settings: (url, repo) => ({
      ".codex/config.toml": `model_provider = "scripted"
[model_providers.scripted]
name = "scripted"
base_url = "${url}/v1"
env_key = "SCRIPTED_KEY"
[projects."${repo}"]
trust_level = "trusted"
`,
    }),
    env: () => ({ SCRIPTED_KEY: KEY }),
    // A user trusts hooks under /hooks, which needs a terminal. The only ones here are ours.
    args: (prompt) => ["exec", prompt, "--sandbox", "workspace-write", "--dangerously-bypass-hook-trust"],
    prefix: "mcp__repolore__",
    script: ({ name, args, input }) => ({
      name: "exec",
      input: `const reply = await tools.${name}(${
        JSON.stringify(input ?? args)
      }); text(reply.content?.[0].text ?? reply);`,
    }),
    edit: ({ path, from, to }) => [{
      name: "apply_patch",
      input: `*** Begin Patch\n*** Update File: ${path}\n@@\n-${from}\n+${to}\n*** End Patch\n`,
    }],
  },
  "gemini": {
    package: "@google/gemini-cli@0.72.0",
    program: ".bin/gemini",
    clientInfo: "gemini-cli-mcp-client",
    settings: (_, repo) => ({
      ".gemini/trustedFolders.json": JSON.stringify({ [repo]: "TRUST_FOLDER" }),
      ".gemini/settings.json": JSON.stringify({
        security: { auth: { selectedType: "gemini-api-key" } },
        privacy: { usageStatisticsEnabled: false },
      }),
    }),
    env: (url) => ({ GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: KEY }),
    args: (prompt) => ["-p", prompt, "-m", "gemini-2.5-pro", "--approval-mode", "auto_edit"],
    prefix: "mcp_repolore_",
    edit: ({ path, from, to }) => [
      {
        name: "replace",
        args: { file_path: path, old_string: from, new_string: to, instruction: "Edit it" },
      },
    ],
  },
  "copilot": {
    package: "@github/copilot@1.0.102",
    program: `@github/copilot-${PLATFORM}/copilot`,
    clientInfo: "copilot-cli",
    env: (url) => ({
      COPILOT_OFFLINE: "true",
      COPILOT_AUTO_UPDATE: "false",
      COPILOT_PROVIDER_TYPE: "anthropic",
      COPILOT_PROVIDER_BASE_URL: url,
      COPILOT_PROVIDER_API_KEY: KEY,
      COPILOT_MODEL: "claude-sonnet-4.5",
    }),
    args: (prompt) => ["-p", prompt, "--allow-tool", "write"],
    dropsInstructions: true,
    prefix: "repolore-",
    edit: ({ path, from, to }) => [{ name: "edit", args: { path, old_str: from, new_str: to } }],
  },
  "opencode": {
    package: "opencode-ai@1.19.5",
    program: `opencode-${PLATFORM}/bin/opencode`,
    clientInfo: "opencode",
    settings: (url) => ({
      ".config/opencode/opencode.jsonc": JSON.stringify({
        model: "anthropic/claude-sonnet-4-5",
        provider: { anthropic: { options: { baseURL: `${url}/v1`, apiKey: KEY } } },
      }),
    }),
    env: () => ({ OPENCODE_DISABLE_MODELS_FETCH: "1", OPENCODE_DISABLE_AUTOUPDATE: "1" }),
    args: (prompt) => ["run", prompt],
    prefix: "repolore_",
    edit: () => [],
  },
} satisfies Partial<Record<ClientName, Driver>>;

export type DrivenClient = keyof typeof DRIVERS;
