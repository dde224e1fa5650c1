import { readGrammar, readRuntime } from "../../base/assets.ts";
import { languageById } from "../../languages/mod.ts";

const kept = new Map<string, WebAssembly.Module>();

/**
 * V8 shares the machine code of equal modules between threads, and drops it with the last one. Holding the
 * parser and a grammar here lets later edits use the code that the workers have made fast.
 */
export function keepCompiled(languageId: string): void {
  const { grammar } = languageById(languageId)!;
  if (typeof grammar !== "string" || kept.has(grammar)) return;
  if (kept.size === 0) kept.set("", new WebAssembly.Module(readRuntime()));
  kept.set(grammar, new WebAssembly.Module(readGrammar(grammar)));
}
