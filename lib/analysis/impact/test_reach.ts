/** The lines of tests from which calls lead to some definitions, the likeliest chains first. */

import { hashName, splitName } from "../../base/words.ts";
import { type DefinitionId, keyOfDefinition, nameOf } from "../../graph/definition_id.ts";
import type { Verdict } from "../../graph/reference.ts";
import type { CallGraph } from "../../graph/references.ts";
import { isTemplateLanguage, isTypeKind } from "../../model/tags.ts";
import { outerDefinition } from "./changed_definitions.ts";
import { isCommonName } from "./dependents.ts";
import { isRunnableTest, testsNamedAfter } from "./tests_of.ts";

export interface TestReach {
  readonly file: number;
  readonly line: number;
  /** What the line uses, or what the file is named after. */
  readonly name: string;
  /** The changed definition, or the last override on the way to it: only a test that picks that one runs it. */
  readonly origin: DefinitionId;
  readonly verdict: Verdict | "named";
  readonly steps: number;
  /** How likely the test is to run the origin by this chain. */
  readonly chance: number;
}

interface Step extends Pick<TestReach, "origin" | "steps" | "chance"> {
  readonly id: DefinitionId;
}

/** How often running a caller runs what it names. */
const CHANCE_OF: Record<TestReach["verdict"], number> = {
  bound: 0.85,
  named: 0.6,
  dispatched: 0.5,
  possible: 0.03,
};
/** A framework calls the members of a type that it is given, such as those of a form. */
const THROUGH_TYPE = 0.5, THROUGH_TYPE_IF_CALLED = 0.05;
const RARE_NAME = 0.7;
const LEAST_CHANCE = 0.02;
/** Each definition that is followed costs a pass over the files. */
const MOST_FOLLOWED = 60;

export async function reachOfTests(
  references: CallGraph,
  origins: readonly DefinitionId[],
  signal?: AbortSignal,
): Promise<TestReach[]> {
  const { graph } = references, { files } = graph, found: TestReach[] = [], followed = new Set<string>();
  const queue: Step[] = origins.map((id) => ({ id, origin: id, steps: 0, chance: 1 }));

  /** What runs a line: the definition around it, or around the lines that render its template. */
  const runnersOf = (file: number, line: number, seen = new Set([file])): DefinitionId[] => {
    const { parsed, languageId } = files[file],
      definition = outerDefinition(parsed, parsed.definitionAt(line));
    if (!isTemplateLanguage(languageId)) return definition < 0 ? [] : [{ file, definition }];
    return graph.importersOf(file).flatMap((user) =>
      seen.size < seen.add(user.file).size ? runnersOf(user.file, user.line, seen) : []
    );
  };

  while (queue.length > 0 && followed.size < origins.length + MOST_FOLLOWED) {
    const { id, origin, steps, chance } = queue.sort((a, b) => b.chance - a.chance).shift()!;
    if (chance < LEAST_CHANCE || followed.size === followed.add(keyOfDefinition(graph, id)).size) continue;
    if (steps > 0 && isCommonName(graph, id)) continue;
    const uses = (await references.to(id, signal)).filter(({ isImport }) => !isImport),
      name = nameOf(graph, id);
    const { definitions } = files[id.file].parsed, { parent, name: own } = definitions[id.definition];
    // A name of several words is seldom a library's, so it means one of its few definitions.
    const possible = splitName(own).length > 1
      ? RARE_NAME / Math.max(1, graph.symbols.named(hashName(own)).length)
      : CHANCE_OF.possible;
    for (const { file, line, verdict } of uses) {
      const next = {
        origin: verdict === "dispatched" ? id : origin,
        steps: steps + 1,
        chance: chance * (verdict === "possible" ? possible : CHANCE_OF[verdict]),
      };
      if (isRunnableTest(files[file])) found.push({ ...next, file, line, name, verdict });
      else queue.push(...runnersOf(file, line).map((runner) => ({ ...next, id: runner })));
    }
    // A test often reaches its subject in a way that is not read, such as by an address that it builds.
    for (const file of parent < 0 ? testsNamedAfter(graph, id.file, own) : []) {
      found.push({
        origin: id,
        steps: steps + 1,
        chance: chance * CHANCE_OF.named,
        file,
        line: 1,
        name,
        verdict: "named",
      });
    }
    if (parent < 0 || !isTypeKind(definitions[parent].kind)) continue;
    const share = uses.some(({ verdict }) => verdict === "bound") ? THROUGH_TYPE_IF_CALLED : THROUGH_TYPE;
    queue.push({ id: { ...id, definition: parent }, origin, steps: steps + 1, chance: chance * share });
  }
  return found;
}
