import type { DefinitionId } from "../../graph/references.ts";
import { nameOf } from "../../analysis/impact/named_definitions.ts";
import { findDefinitions, nearDefinitions } from "../../analysis/search/symbols.ts";
import { RepoloreError } from "../../base/errors.ts";
import { showLineSpan } from "../../model/line_span.ts";
import { clip } from "../../base/text.ts";
import { Paged, renderJson } from "../../render/json.ts";
import { renderReport, type Section } from "../../render/report.ts";
import { fenced, listSome, oneLine, plural, showPath } from "../../base/wording.ts";
import type { Tokenizer } from "../../render/tokens.ts";
import { largestPassing } from "../../render/view.ts";
import { textsOf } from "../../workspace/file_texts.ts";
import type { RepoState } from "../../workspace/repo_state.ts";
import { languageTag } from "../files/read_file.ts";
import { showLines } from "../files/show_lines.ts";
import { PLACE_PARAMS } from "../frame/place.ts";
import { defineTool } from "../frame/tool.ts";
import { type FileUses, usesOf } from "./symbol_uses.ts";

interface Found {
  readonly name: string;
  readonly kind: string;
  readonly path: string;
  readonly line: number;
  readonly start_line: number;
  readonly end_line: number;
  readonly signature: string;
  readonly doc: string;
  readonly body?: string;
}

/** Uses are looked up for this many definitions of a name. Overloads count as one. */
const MOST_TARGETS = 5;
const MOST_BODIES = 40;
/** Further uses in one file are given by line number. */
const MOST_LINES_QUOTED = 6;
const MOST_LINES_NUMBERED = 40;
/** Beside resolved uses, a common name must not fill the budget with guesses. */
const MOST_UNRESOLVED_FILES = 10;

export const findSymbol = defineTool({
  name: "find_symbol",
  group: "map",
  description:
    "Find where a function, class or method is defined and used. Use it rather than reading a whole file.",
  command: { name: "symbol", positionals: ["name", "path"] },
  params: {
    name: { type: "string", required: true, description: "Plain, or Class.method" },
    include_body: { type: "boolean", flag: "body" },
    include_references: { type: "boolean", default: true, flag: "references" },
    ...PLACE_PARAMS,
  },
  defaultFormat: "markdown",
  paged: true,
  usesNetwork: true,
  async run({ name, include_body, include_references, ...place }, context) {
    const workspace = await context.session.open(place);
    const { state } = await context.refresh(workspace);
    const ids = findDefinitions(state.graph, name);
    if (ids.length === 0) throw noSuchSymbol(state, name);

    const definitions = ids.map((id) => describe(state, id));
    const bodies = include_body ? [...ids.keys()].slice(context.offset, context.offset + MOST_BODIES) : [];
    for (const i of bodies) {
      const { path, start_line, end_line } = definitions[i];
      const { text, problem } = await textsOf(workspace).read(state.files[ids[i].file], context.signal);
      if (problem) context.report([{ path, message: problem }]);
      definitions[i] = {
        ...definitions[i],
        body: text?.split("\n", end_line).slice(start_line - 1).join("\n"),
      };
    }
    const keyOf = ({ file, definition }: DefinitionId) =>
      `${file} ${state.files[file].parsed.keyOf(definition)}`;
    const targets = [...Map.groupBy(ids, keyOf).values()].map(([first]) => first);
    if (include_references && targets.length > MOST_TARGETS) {
      context.warn(
        `Uses are those of the first ${MOST_TARGETS} of ${targets.length} definitions. For another, qualify the name by its class or file.`,
      );
    }
    const uses = include_references
      ? await usesOf(targets.slice(0, MOST_TARGETS), state, workspace, context)
      : undefined;
    return { definitions, uses };
  },
  markdown({ definitions, uses }, view) {
    const shown = Math.max(1, Math.min(3, definitions.length - view.offset));
    const bodyBudget = view.budget * (uses ? 0.6 : 0.9) / shown;
    const sections: Section[] = [{
      heading: plural(definitions.length, "definition"),
      items: definitions.map((each) => showDefinition(each, bodyBudget, view.tokenizer)),
      limit: definitions.some(({ body }) => body !== undefined) ? MOST_BODIES : undefined,
    }];
    if (uses) {
      sections.push(
        { ...usesSection("Uses", uses.resolved), whenEmpty: "None resolves to it." },
        {
          ...usesSection("Same name, not resolved", uses.nameOnly),
          limit: uses.resolved.length > 0 ? MOST_UNRESOLVED_FILES : undefined,
        },
      );
    }
    return renderReport({ sections }, view);
  },
  json: ({ definitions, uses }, view) =>
    renderJson({
      definitions: Paged.list(definitions),
      references: uses && Paged.list(uses.resolved),
      name_only_references: uses && Paged.list(uses.nameOnly),
      warnings: view.warnings.length > 0 ? view.warnings : undefined,
    }, view),
});

function describe({ graph, files }: RepoState, id: DefinitionId): Found {
  const { path, parsed } = files[id.file];
  const { kind, line, startLine, endLine, signature, doc } = parsed.definitions[id.definition];
  return {
    name: nameOf(graph, id),
    kind,
    path,
    line,
    start_line: startLine,
    end_line: endLine,
    signature,
    doc,
  };
}

function noSuchSymbol(state: RepoState, written: string): RepoloreError {
  const near = nearDefinitions(state.graph, written).map((id) => describe(state, id))
    .map(({ name, path, line }) => `${oneLine(name)} (${showPath(path)}:${line})`);
  return new RepoloreError(
    "not_found",
    [
      `Nothing is defined as ${JSON.stringify(clip(written, 100))}.`,
      state.pending > 0 && `Indexing is still running, with ${plural(state.pending, "file")} to go.`,
      near.length > 0 ? `Nearest: ${near.join(", ")}.` : "project_search finds any text, in any language.",
    ].filter(Boolean).join(" "),
  );
}

function showDefinition(found: Found, budget: number, tokenizer: Tokenizer): string {
  const { name, kind, path, line, start_line: start, end_line: end, signature, doc, body } = found;
  const span = start < end ? `, lines ${showLineSpan({ start, end })}` : "";
  const heading = `${showPath(path)}:${line} ${kind} ${oneLine(name)}${span}`;
  if (body === undefined) return `${heading}\n  ${oneLine(signature)}${doc && `\n  # ${oneLine(doc)}`}`;
  const lines = body.split("\n");
  const fits = (count: number) => tokenizer.fits(lines.slice(0, count).join("\n"), budget);
  const count = fits(lines.length) ? lines.length : largestPassing(1, lines.length, fits);
  const rest = count < lines.length
    ? `\n(The rest: project_get_file with lines="${showLineSpan({ start: start + count, end })}")`
    : "";
  return `${heading}\n${fenced(lines.slice(0, count).join("\n"), languageTag(path))}${rest}`;
}

function usesSection(title: string, files: readonly FileUses[]): Section {
  const count = files.reduce((sum, { uses }) => sum + uses.length, 0);
  const paths = new Set(files.map(({ path }) => path));
  return {
    heading: count > 0
      ? `${title}: ${count.toLocaleString("en-US")} in ${plural(paths.size, "file")}`
      : title,
    items: files.map(({ path, of, uses }) => {
      const rest = uses.slice(MOST_LINES_QUOTED).map(({ line }) => String(line));
      return showLines(
        showPath(path) + (of ? ` (uses ${oneLine(of)})` : ""),
        uses.slice(0, MOST_LINES_QUOTED),
      ) +
        (rest.length > 0 ? `\n  also at ${listSome(rest, MOST_LINES_NUMBERED)}` : "");
    }),
  };
}
