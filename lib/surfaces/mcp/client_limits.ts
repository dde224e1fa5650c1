/** Past these sizes a client cuts an answer, or swaps it for a preview. Each is a little under the client's own. */
const LIMITS: readonly (readonly [name: RegExp, bytes: number, lines?: number])[] = [
  [/^claude-code/, 48_000],
  [/^codex/, 36_000],
  [/^gemini-cli/, 38_000],
  [/copilot/, 19_000],
  [/^opencode/, 48_000, 1900],
];

/** By the name that the client gives itself. Undefined for one with no known limit. */
export function shareOfLimit(client = ""): ((text: string) => number) | undefined {
  const [, bytes, lines = Infinity] = LIMITS.find(([name]) => name.test(client)) ?? [];
  if (bytes === undefined) return undefined;
  return (text) => Math.max(Buffer.byteLength(text) / bytes, text.split("\n").length / lines);
}
