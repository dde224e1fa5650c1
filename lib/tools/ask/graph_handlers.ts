/** Questions about calls, subtypes and an application's wiring. */
import { bestByWords } from "../../analysis/ask/best_by_words.ts";
import { codeNamesIn } from "../../analysis/ask/mention.ts";
import { calleePlacesOf, placesOf } from "../../analysis/calls/places.ts";
import { RepoloreError } from "../../base/errors.ts";
import type { DefinitionId } from "../../graph/definition_id.ts";
import type { Report } from "../../render/report.ts";
import { targetSections } from "../../render/symbol.ts";
import { traceReport } from "../../render/trace.ts";
import { type ApplicationSection, listingReport, LISTINGS } from "../profile/application_sections.ts";
import { gatherTrace } from "../symbols/trace_calls.ts";
import type { Asked, Handler } from "./handler.ts";

function definitionOf({ state, subject }: Asked): DefinitionId | undefined {
  const [file] = subject?.files ?? [], symbol = subject?.symbol;
  return symbol &&
    {
      file,
      definition: state.files[file].parsed.definitions.findLastIndex(({ line, name }) =>
        line === symbol.line && symbol.name.endsWith(name)
      ),
    };
}

export const callees: Handler = {
  title: "What it calls",
  subject: "named",
  async answer(asked) {
    const { workspace, state, context } = asked, id = definitionOf(asked);
    return id &&
      {
        sections: targetSections(
          await calleePlacesOf(await context.references(workspace, state), id, context.signal),
        ),
      };
  },
};

export const implementations: Handler = {
  title: "What implements it",
  subject: "named",
  async answer(asked) {
    const { workspace, state, context } = asked, id = definitionOf(asked);
    const found = id
      ? await (await context.references(workspace, state)).implementationsOf(id, context.signal)
      : [];
    return found.length > 0
      ? { sections: targetSections({ implementations: placesOf(state.graph, found) }) }
      : undefined;
  },
};

export const trace: Handler = {
  title: "Calls",
  async answer({ question, workspace, state, context }) {
    const [from, to] = codeNamesIn(question);
    try {
      return traceReport(await gatherTrace(workspace, state, { from, to }, context));
    } catch (error) {
      // The search that answers instead says which name is missing.
      if (!(error instanceof RepoloreError && error.code === "not_found")) throw error;
    }
  },
};

export function listing(section: ApplicationSection): Handler {
  return {
    title: section,
    async answer({ question, workspace, state, context }): Promise<Report | undefined> {
      const listed = await LISTINGS[section](await context.application(workspace, state), context.signal);
      // Routes whose paths are all worked out at run time say less than the code that declares them.
      if (listed.rows.every((row) => "route" in row && row.route === "…")) return undefined;
      const matching = bestByWords(listed.lines, question, (line) => line);
      const lines = [...new Set([...matching, ...listed.lines])];
      return listingReport({ section, ...listed, lines });
    },
  };
}
