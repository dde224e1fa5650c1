import type { RoutesSettingsTables } from "../../application/entities.ts";
import { type DefinitionId, nameOf } from "../../graph/definition_id.ts";
import { neighboursOf } from "../../graph/edges.ts";
import type { Graph } from "../../graph/graph.ts";
import type { ParsedFile } from "../../index/parsed_file.ts";
import type { Changes } from "../../model/change.ts";
import type { Commit } from "../../model/history.ts";
import type { DefinitionKind } from "../../model/tags.ts";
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
  readonly was?: DefinitionChange["was"];
  /** Today's definition; absent when there is none. */
  readonly id?: DefinitionId;
}

/** One file of a change, real or planned. */
export interface SubjectFile {
  /** Today's name; for a file that is gone, its last. */
  readonly path: string;
  /** Its position among today's files, or -1. */
  readonly file: number;
  readonly languageId?: string;
  /** The name that the change takes away, by deleting or moving the file. */
  readonly vacated?: string;
  /** True when anything in the file may change, so that importing it is enough to be affected. */
  readonly isWhole: boolean;
  readonly definitions: readonly SubjectDefinition[];
  readonly patch?: string;
  /** Its parse before the change, where its definitions were compared. */
  readonly before?: ParsedFile;
}

export interface Subjects {
  readonly title: string;
  readonly subjects: readonly SubjectFile[];
  /** The route, variable or table that was named. */
  readonly asked?: RoutesSettingsTables;
  /** Set for a diff. */
  readonly changes?: Changes;
  /** The change's own commits, as far as history knows them. */
  readonly commits: readonly Commit[];
}

/** Overloads become one. */
export function subjectDefinitions(graph: Graph, ids: readonly DefinitionId[]): SubjectDefinition[] {
  return Array.from(
    Map.groupBy(ids, (id) => nameOf(graph, id)),
    ([name, [id]]) => ({ name, kind: graph.files[id.file].parsed.kindOf(id.definition), id }),
  );
}

/** A file with those of its definitions that files outside the change use, the most used first. */
export function wholeFile(graph: Graph, file: number, inside: ReadonlySet<number>): SubjectFile {
  const { path, parsed, languageId } = graph.files[file];
  const usage = graph.usageOf(file, neighboursOf(graph.dependents, file).filter((user) => !inside.has(user)));
  const useOf = (definition: number) => usage.get(parsed.keyOf(definition)) ?? 0;
  // A member of a private type shares only its name with what others use.
  const isInView = (definition: number) =>
    parsed.parentOf(definition) < 0 || parsed.isExported(parsed.parentOf(definition));
  const used = Array.from({ length: parsed.definitionCount }, (_, i) => i).filter((i) =>
    useOf(i) > 0 && isInView(i)
  )
    .sort((a, b) => useOf(b) - useOf(a));
  return {
    path,
    languageId,
    file,
    isWhole: true,
    definitions: subjectDefinitions(graph, used.map((definition) => ({ file, definition }))),
  };
}
