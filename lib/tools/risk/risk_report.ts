import { type Risks, risksOf } from "../../analysis/risk/risks.ts";
import { RepoloreError } from "../../base/errors.ts";
import { pagedJson } from "../../render/json.ts";
import { renderReport } from "../../render/report.ts";
import { FILES_NAMED, riskReportOf } from "../../render/risks.ts";
import type { ToolContext } from "../frame/context.ts";
import { coverageOf, openRepository, PATH_PARAM, type Repository } from "../frame/repository.ts";
import { defineTool } from "../frame/tool.ts";
import { gatherAudit } from "./vulnerabilities.ts";

export async function gatherRisks(repository: Repository, context: ToolContext): Promise<Risks> {
  return await risksOf(repository.workspace.source.name, repository, await coverageOf(repository, context));
}

const shortened = (holdings: Risks["heldByOne"]) =>
  holdings.map((each) => ({ ...each, files: each.files.slice(0, FILES_NAMED) }));

export const riskReport = defineTool({
  name: "risk_report",
  group: "history",
  description:
    "List what to be careful with: fragile and central files, one-person knowledge, untested hot code, import cycles and debt.",
  command: { name: "risk", positionals: ["path"] },
  params: {
    path: PATH_PARAM,
    vulnerabilities: {
      type: "boolean",
      refersTo: "advisories",
      description: "Also check dependencies with OSV, over the network",
    },
    osv_archive: { type: "list", refersTo: "advisories", description: "Or against these downloads" },
  },
  usesNetwork: true,
  defaultFormat: "markdown",
  paged: true,
  async run({ path, vulnerabilities, osv_archive: archives }, context) {
    const repository = await openRepository(path, context);
    const audit = !vulnerabilities && archives.length === 0
      ? undefined
      : await gatherAudit(repository.workspace, repository.state, archives, context)
        .catch((error) => {
          // The rest of the report is still worth having.
          if (error instanceof RepoloreError && error.code === "network") return error.message;
          throw error;
        });
    return { ...await gatherRisks(repository, context), vulnerabilities: audit };
  },
  markdown: (risks, view) => renderReport(riskReportOf(risks), view),
  json: ({ vulnerabilities, ...risks }, view) =>
    pagedJson({
      ...risks,
      heldByOne: shortened(risks.heldByOne),
      heldByDeparted: shortened(risks.heldByDeparted),
      vulnerabilities: typeof vulnerabilities === "object"
        ? { checked: vulnerabilities.packagesChecked > 0, ...vulnerabilities }
        : { checked: false, reason: vulnerabilities ?? "not asked for" },
    }, view),
});
