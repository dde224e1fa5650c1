import type { Handler } from "./handler.ts";
import { callees, implementations, listing, trace } from "./graph_handlers.ts";
import { contributors, mostChanged, owner, recentCommits, whyStructure } from "./history_handlers.ts";
import {
  commands,
  dependencies,
  entryPoints,
  largest,
  purpose,
  stack,
  structure,
} from "./profile_handlers.ts";
import type { Kind } from "../../analysis/ask/route.ts";
import { search, where } from "./search_handlers.ts";
import { impact, risk, why } from "./tool_handlers.ts";

export const HANDLERS: Readonly<Record<Kind, Handler>> = {
  purpose,
  structure,
  stack,
  dependencies,
  entry_points: entryPoints,
  commands,
  largest,
  most_changed: mostChanged,
  contributors,
  recent_commits: recentCommits,
  risk,
  why_structure: whyStructure,
  why,
  owner,
  impact,
  callees,
  implementations,
  trace,
  routes: listing("routes"),
  settings: listing("settings"),
  tables: listing("tables"),
  where,
  search,
};
