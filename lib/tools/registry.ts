import type { Tool } from "./frame/tool.ts";
import { projectDiff } from "./files/project_diff.ts";
import { projectGetFile } from "./files/project_get_file.ts";
import { projectGetFiles } from "./files/project_get_files.ts";
import { projectListFiles } from "./files/project_list_files.ts";
import { projectMap } from "./files/project_map.ts";
import { projectOverview } from "./files/project_overview.ts";
import { projectSearch } from "./files/project_search.ts";
import { analyzeRepo } from "./profile/analyze_repo.ts";
import { askRepo } from "./ask/ask_repo.ts";
import { getHistory } from "./history/get_history.ts";
import { getImpact } from "./impact/get_impact.ts";
import { getSnapshot } from "./profile/get_snapshot.ts";
import { repoSummary } from "./profile/repo_summary.ts";
import { riskReport } from "./risk/risk_report.ts";
import { whyIsThisWeird } from "./history/why_is_this_weird.ts";
import { addDecision } from "./memory/add_decision.ts";
import { addFact } from "./memory/add_fact.ts";
import { addGotcha } from "./memory/add_gotcha.ts";
import { getRepoMemory } from "./memory/get_repo_memory.ts";
import { listFacts } from "./memory/list_facts.ts";
import { updateFact } from "./memory/update_fact.ts";
import { findCodeTool } from "./map/find_code.ts";
import { findSymbol } from "./symbols/find_symbol.ts";
import { traceCalls } from "./symbols/trace_calls.ts";
import { getRepoMap } from "./map/get_repo_map.ts";
import { hello } from "./map/hello.ts";
import { refreshCache } from "./map/refresh_cache.ts";

/** Every tool, in the order that clients and help list them. */
export const TOOLS: readonly Tool[] = [
  findCodeTool,
  getRepoMap,
  findSymbol,
  traceCalls,
  refreshCache,
  hello,
  analyzeRepo,
  getSnapshot,
  getHistory,
  whyIsThisWeird,
  askRepo,
  repoSummary,
  riskReport,
  getImpact,
  getRepoMemory,
  addFact,
  listFacts,
  updateFact,
  addDecision,
  addGotcha,
  projectOverview,
  projectMap,
  projectListFiles,
  projectSearch,
  projectGetFile,
  projectGetFiles,
  projectDiff,
];
