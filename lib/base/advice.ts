/**
 * Advice is written with the names of tools and their arguments. A process has one surface, which may put it
 * in its own words.
 */
export type Wording = (advice: string) => string;

let wording: Wording | undefined;

/** Undefined leaves advice as it is written. */
export function wordAdvice(chosen: Wording | undefined): void {
  wording = chosen;
}

/** Only for our own words: a path or a name in them could be taken for a tool's. */
export function advise(advice: string): string {
  return wording?.(advice) ?? advice;
}
