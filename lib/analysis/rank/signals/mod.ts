/** Every signal, by the name of its weight. */

import type { UnitSignal } from "../file_units.ts";
import type { Signal } from "../query.ts";
import { BOTH_SIGNALS, FOCUS_SIGNALS, LEAD_SIGNALS } from "./neighbours.ts";
import { PRIORS } from "./priors.ts";
import { UNIT_FOCUS_SIGNALS, UNIT_PRIORS, UNIT_TASK_SIGNALS } from "./units.ts";
import { WORD_SIGNALS } from "./words.ts";

export { CLOSE_SIGNALS } from "./close.ts";

export const FILE_SIGNALS: Readonly<Record<string, Signal>> = {
  ...PRIORS,
  ...WORD_SIGNALS,
  ...LEAD_SIGNALS,
  ...FOCUS_SIGNALS,
  ...BOTH_SIGNALS,
};

export const UNIT_SIGNALS: Readonly<Record<string, UnitSignal>> = Object.fromEntries(
  Object.entries({ ...UNIT_TASK_SIGNALS, ...UNIT_FOCUS_SIGNALS, ...UNIT_PRIORS })
    .map(([name, signal]) => [`unit.${name}`, signal]),
);
