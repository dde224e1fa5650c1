import { auditSections } from "../../render/audit.ts";
import { renderReport } from "../../render/report.ts";
import { loadTokenizer } from "../../render/tokens.ts";
import { REPOSITORY_PARAM } from "../../tools/frame/place.ts";
import { gatherAudit } from "../../tools/risk/vulnerabilities.ts";
import { defineCommand, EXIT, JSON_PARAM } from "../command.ts";
import { writeAnswer } from "../output.ts";
import { withToolContext } from "./tool_command.ts";

export const auditCommand = defineCommand({
  name: "audit",
  description:
    "Check the locked versions of dependencies against OSV's advisories. It exits with 1 when one is vulnerable, or when the check is incomplete.",
  params: {
    path: REPOSITORY_PARAM,
    archive: {
      type: "list",
      description: "A downloaded OSV all.zip, or a folder of advisories, to use in place of the network",
    },
    json: JSON_PARAM,
  },
  positionals: ["path"],
  run: ({ path, archive, json }, command) =>
    withToolContext(command, async (context) => {
      const workspace = await context.session.open(path);
      const audit = await gatherAudit(
        workspace,
        (await context.refresh(workspace, { quietly: true })).state,
        archive,
        context,
        Infinity,
      );
      const view = { budget: Infinity, offset: 0, tokenizer: await loadTokenizer() };
      writeAnswer(
        json ? audit : renderReport({ sections: auditSections(audit, Infinity) }, view),
      );
      const isComplete = audit.packagesChecked > 0 && audit.notChecked.length === 0;
      return (isComplete && audit.findings.length === 0 ? EXIT.ok : EXIT.failed).code;
    }),
});
