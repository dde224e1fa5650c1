import type { DefinitionKind } from "../../model/tags.ts";
import type { DefinitionId } from "../../graph/references.ts";
import type { DefinitionChange } from "./changed_definitions.ts";

export const CONFIDENCES = ["high", "medium", "low"] as const;
export type Confidence = (typeof CONFIDENCES)[number];

export function byConfidence(a: { confidence: Confidence }, b: { confidence: Confidence }): number {
  return CONFIDENCES.indexOf(a.confidence) - CONFIDENCES.indexOf(b.confidence);
}

export interface SubjectDefinition {
  readonly name: string;
  readonly kind: DefinitionKind;
  /** Absent when no diff is asked about. */
  readonly change?: DefinitionChange["change"];
  /** Today's definition; absent when there is none. */
  readonly id?: DefinitionId;
}

/** One file of a change, real or planned. */
export interface SubjectFile {
  /** Today's name; for a file that is gone, its last. */
  readonly path: string;
  /** Its position among today's files, or -1. */
  readonly file: number;
  /** The name that the change takes away, by deleting or moving the file. */
  readonly vacated?: string;
  /** True when anything in the file may change, so that importing it is enough to be affected. */
  readonly isWhole: boolean;
  readonly definitions: readonly SubjectDefinition[];
  readonly patch?: string;
}
