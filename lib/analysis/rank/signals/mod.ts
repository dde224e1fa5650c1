/** Every signal, by the name of its weight. */

import { largest } from "../../../base/collections.ts";
import { isCopy } from "../copies.ts";
import type { CloseSignal, UnitSignal } from "../file_units.ts";
import type { Signal } from "../query.ts";
import { BOTH_SIGNALS, FOCUS_SIGNALS, LEAD_SIGNALS } from "./neighbours.ts";
import { PRIORS } from "./priors.ts";
import { WHOLE_FILE_SIGNALS } from "./close.ts";
import { UNIT_FOCUS_SIGNALS, UNIT_PRIORS, UNIT_TASK_SIGNALS } from "./units.ts";
import { WORD_SIGNALS } from "./words.ts";

const prefixed = <S>(prefix: string, signals: Readonly<Record<string, S>>) =>
  Object.entries(signals).map(([name, signal]) => [`${prefix}.${name}`, signal] as const);
const best = (signal: UnitSignal): CloseSignal => (all) => largest(all.of(signal));

export const FILE_SIGNALS: Readonly<Record<string, Signal>> = {
  ...PRIORS,
  ...WORD_SIGNALS,
  ...LEAD_SIGNALS,
  ...FOCUS_SIGNALS,
  ...BOTH_SIGNALS,
};

/** What speaks for a unit speaks for its file too. */
export const CLOSE_SIGNALS: Readonly<Record<string, CloseSignal>> = {
  ...WHOLE_FILE_SIGNALS,
  ...Object.fromEntries(prefixed("best", UNIT_TASK_SIGNALS).map(([name, signal]) => [name, best(signal)])),
  isCopy: ({ evidence, file }) => +isCopy(evidence.parsedQuery.graph, file),
};

export const UNIT_SIGNALS: Readonly<Record<string, UnitSignal>> = Object.fromEntries(
  prefixed("unit", { ...UNIT_TASK_SIGNALS, ...UNIT_FOCUS_SIGNALS, ...UNIT_PRIORS }),
);
