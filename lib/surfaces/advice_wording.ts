/** Advice names only what its reader has: a command, a tool that is served, or a view of the page. */
import type { Wording } from "../base/advice.ts";
import { paramsOf } from "../tools/frame/tool.ts";
import { TOOLS } from "../tools/registry.ts";
import { flagOf } from "./command.ts";

/** `name=value`, or a name of several words. */
const TERM = /\b([a-z_]+)=("[^"]*"|\w+)|\b[a-z]+(?:_[a-z]+)+\b/g;

function asFlag(name: string): string | undefined {
  const param = TOOLS.map((tool) => paramsOf(tool)[name]).find(Boolean);
  return param && `--${flagOf(name, param)}`;
}

/** `own` has the surface's word for each tool that it offers. The command line stands in for the rest. */
function wordingWith(own: Readonly<Record<string, string>>, takesArguments: boolean): Wording {
  return (advice) => {
    let isCommand = !takesArguments;
    return advice.replace(TERM, (term, name?: string, value?: string) => {
      const tool = TOOLS.find((each) => each.name === term);
      if (tool) {
        isCommand = !takesArguments || !(term in own);
        return own[term] ?? `repolore ${tool.command.name}`;
      }
      const flag = isCommand && asFlag(name ?? term);
      return !flag ? term : value === undefined || value === "true" ? flag : `${flag} ${value}`;
    });
  };
}

export const ON_COMMAND_LINE: Wording = wordingWith({}, false);

export function overMcp(served: readonly string[]): Wording {
  return wordingWith(Object.fromEntries(served.map((name) => [name, name])), true);
}

export const ON_PAGE: Wording = wordingWith({
  find_code: "the Task view",
  repo_summary: "the Overview",
  risk_report: "the Risks view",
  get_impact: "the Change view",
  project_map: "the Files view",
  get_repo_memory: "the Memory view",
  list_facts: "the Memory view",
  update_fact: "the Memory view",
}, false);
