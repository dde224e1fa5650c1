import config from "../../deno.json" with { type: "json" };

export const VERSION: string = config.version;

/** The pinned libraries, grammars among them. */
export const DEPENDENCIES: readonly string[] = Object.values(config.imports);
