/** Short questions whose answers are labelled by file, as samples for the fit. */

import { join } from "node:path";
import { Evidence } from "../../lib/analysis/locate/evidence.ts";
import { readLines } from "../../lib/analysis/locate/locate.ts";
import { fieldOf, filesToRead } from "../../lib/analysis/locate/texts.ts";
import { ParsedQuery } from "../../lib/analysis/rank/query.ts";
import { textsOf } from "../../lib/workspace/file_texts.ts";
import { checkOut, temporaryFolder } from "../support/checkout.ts";
import { openTools } from "../support/in_process.ts";
import { sampleOf, type UnitSample } from "./unit_samples.ts";

/** One line of a file of questions. */
export interface Question {
  /** `owner/name` */
  readonly repo: string;
  readonly commit: string;
  readonly query: string;
  readonly relevant: readonly { readonly path: string }[];
}

/** `clones` holds a clone of each repository, under its name. Each is searched from its top. */
export async function* questionSamples(
  questions: readonly Question[],
  clones: string,
): AsyncGenerator<UnitSample> {
  for (const [repo, own] of Map.groupBy(questions, ({ repo }) => repo)) {
    using scratch = temporaryFolder();
    const root = checkOut(join(clones, repo.split("/")[1]), own[0].commit, join(scratch.path, "repo"));
    await using tools = openTools(root, join(scratch.path, "cache"));
    const workspace = await tools.session.open(), texts = textsOf(workspace);
    const [{ state }, history] = await Promise.all([workspace.refresh(), workspace.history()]);
    for (const { query, relevant } of own) {
      const evidence = new Evidence(new ParsedQuery(state.graph, history, query));
      const lines = await readLines(
        filesToRead(evidence),
        async (file) => (await texts.read(state.files[file])).text,
      );
      const files = Object.fromEntries(relevant.map(({ path }) => [path, []]));
      yield sampleOf({ repo, files }, evidence, fieldOf(evidence, lines));
    }
  }
}
