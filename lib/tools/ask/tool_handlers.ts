/** Questions that another tool answers. */
import { impactReport } from "../../render/impact.ts";
import { riskReportOf } from "../../render/risks.ts";
import { storyReport } from "../../render/story.ts";
import { gatherStory } from "../history/why_story.ts";
import { gatherImpact } from "../impact/get_impact.ts";
import { gatherRisks } from "../risk/risk_report.ts";
import { type Asked, defineHandler } from "./handler.ts";

export const impact = defineHandler({
  title: "Impact",
  subject: "named",
  // With no subject, the question is about the uncommitted change.
  gather: (asked) => {
    const { subject, context } = asked;
    const files = subject ? [subject.path] : [];
    return gatherImpact(asked, { files, symbol: subject?.symbol?.name, commit: undefined }, context);
  },
  render: impactReport,
});

function gatherSubjectStory(asked: Asked) {
  const { subject, context } = asked;
  return gatherStory(
    asked,
    { filePath: subject?.path, lines: undefined, symbol: subject?.symbol?.name },
    context,
  );
}

export const why = defineHandler({
  title: "History",
  subject: "named",
  gather: gatherSubjectStory,
  render: storyReport,
});

/** The risk of one part is told by its own fragility, fixes and warning comments. */
export const risk = defineHandler({
  title: "Risks",
  subject: "scope",
  gather: async (asked) =>
    asked.subject
      ? { story: await gatherSubjectStory(asked) }
      : { risks: await gatherRisks(asked, asked.context) },
  render: ({ story, risks }) => story ? storyReport(story) : riskReportOf(risks),
});
