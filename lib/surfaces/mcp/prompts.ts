import {
  type GetPromptResult,
  type Prompt,
  ProtocolError,
  ProtocolErrorCode,
} from "@modelcontextprotocol/server";

/** A job, as steps that each name a tool. A step whose tool is not served is left out. */
interface Job extends Prompt {
  opening(args: Readonly<Record<string, string>>): string;
  readonly steps: readonly (readonly [tool: string, what: string])[];
  readonly closing: string;
}

const JOBS: readonly Job[] = [
  {
    name: "learn_repository",
    description: "Get to know this repository",
    opening: () => "Get to know this repository.",
    steps: [
      ["repo_summary", "for its purpose, its stack and how to build and test it"],
      ["get_repo_map", "for its entry points and core types"],
      ["get_repo_memory", "for what earlier work has learnt"],
      ["risk_report", "for what to be careful with"],
    ],
    closing: "Then explain it to me as you would to a new colleague, citing paths and lines.",
  },
  {
    name: "start_task",
    description: "Find the code, tests and traps for a task",
    arguments: [{ name: "task", description: "What is to be done, or a bug report", required: true }],
    opening: ({ task }) => `I want to start on this task:\n\n${task.replace(/^/gm, "> ")}`,
    steps: [
      ["find_code", "with that text as `query`"],
      ["get_repo_map", 'with it as `task` and role "implementer", if you need the files around that code'],
      ["get_repo_memory", "with it as `task`"],
      ["find_symbol", "for the callers of the definitions that matter"],
      ["get_impact", "for the files or the symbol that you mean to change"],
    ],
    closing: "Then tell me which files you will change, which tests cover them, and what could go wrong.",
  },
  {
    name: "review_change",
    description: "Review the uncommitted change, a commit or a branch",
    arguments: [{
      name: "commit",
      description: "A commit or a range such as main...HEAD; none for uncommitted work",
    }],
    opening: ({ commit }) =>
      commit
        ? `Review this change, passing it as \`commit\`: ${JSON.stringify(commit)}`
        : "Review the uncommitted change.",
    steps: [
      ["project_diff", "to read it"],
      [
        "get_impact",
        "for callers left untouched, files that usually change too, tests to run and facts in doubt",
      ],
      ["why_is_this_weird", "for any lines that the change removes and that you do not understand"],
    ],
    closing: "Then report what is wrong or missing, the most serious first, each with its path and line.",
  },
];

export function listPrompts(): Prompt[] {
  return JOBS.map(({ name, description, arguments: args }) => ({ name, description, arguments: args }));
}

export function getPrompt(
  name: string,
  args: Readonly<Record<string, string>>,
  tools: readonly string[],
): GetPromptResult {
  const job = JOBS.find((each) => each.name === name);
  if (!job) throw new ProtocolError(ProtocolErrorCode.InvalidParams, `Unknown prompt: ${name}`);
  const missing = job.arguments?.find((each) => each.required && !args[each.name]?.trim());
  if (missing) {
    throw new ProtocolError(ProtocolErrorCode.InvalidParams, `The prompt ${name} needs ${missing.name}.`);
  }
  const steps = job.steps.filter(([tool]) => tools.includes(tool)).map(([tool, what], i) =>
    `${i + 1}. Call ${tool} ${what}.`
  );
  const text = [job.opening(args), steps.join("\n"), job.closing].filter(Boolean).join("\n\n");
  return { description: job.description, messages: [{ role: "user", content: { type: "text", text } }] };
}
