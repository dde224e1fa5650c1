import type { Tool } from "./frame/tool.ts";
import { getRepoMap } from "./structure/get_repo_map.ts";
import { hello } from "./structure/hello.ts";
import { refreshCache } from "./structure/refresh_cache.ts";

/** Every tool, in the order that clients and help list them. */
export const TOOLS: readonly Tool[] = [
  getRepoMap,
  refreshCache,
  hello,
];
