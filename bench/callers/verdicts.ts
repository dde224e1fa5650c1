/** What a judge prints, one JSON object a line. Paths are relative to the repository; `line` is the name's own. */

export interface Place {
  readonly path: string;
  readonly line: number;
}

/** A function, or a method as `Type.method`. `def` is any key that is its alone. */
export interface Declared extends Place {
  readonly def: string;
  readonly name: string;
}

export interface Call extends Place {
  /** The name as it is written at the call. */
  readonly call: string;
  /** The key of what is called, in the repository or outside. Absent where the compiler cannot tell. */
  readonly to?: string;
  /** Whether dispatch may lead to another method. */
  readonly virtual?: boolean;
}

export type Verdict = Declared | Call;

export function print(verdict: Verdict): void {
  console.log(JSON.stringify(verdict));
}
