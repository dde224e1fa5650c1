import { lazy } from "../../base/collections.ts";
import { RepoloreError } from "../../base/errors.ts";
import { LIMITS } from "../../model/limits.ts";

/** Runs synchronous work that holds a user's pattern. `advice` ends the error when it takes too long. */
export type TimeLimit = <T>(work: () => T, advice: string) => T;

/** Only a script's timeout can stop a regular expression that is backtracking. */
export const loadTimeLimit: () => Promise<TimeLimit> = lazy(async (): Promise<TimeLimit> => {
  const { createContext, Script } = await import("node:vm");
  const context = createContext({}), script = new Script("work()");
  return (work, advice) => {
    context.work = work;
    try {
      return script.runInContext(context, { timeout: LIMITS.patternMs });
    } catch (cause) {
      const { code, name } = cause as { code?: string; name?: string };
      // V8 reports a pattern that outgrows its stack by one of these two.
      if (code !== "ERR_SCRIPT_EXECUTION_TIMEOUT" && name !== "RangeError" && name !== "SyntaxError") {
        throw cause;
      }
      throw tooSlow(advice);
    } finally {
      context.work = undefined;
    }
  };
});

export function tooSlow(advice: string): RepoloreError {
  return new RepoloreError("invalid_argument", `The pattern takes too long to match. ${advice}`);
}
