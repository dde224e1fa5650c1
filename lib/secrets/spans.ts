/** Offsets into a text; the end is not included. */
export type Span = readonly [start: number, end: number];

/** Where a pattern with the flags `d` and `g` matches its group `value`, in the matches that `isSecret` accepts. */
export function valueSpans(
  text: string,
  pattern: RegExp,
  isSecret: (groups: Readonly<Record<string, string>>) => boolean = () => true,
): Span[] {
  return text.matchAll(pattern).filter(({ groups }) => isSecret(groups!))
    .map(({ indices }) => indices!.groups!.value!).toArray();
}
