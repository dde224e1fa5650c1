/** Questions that another tool answers. */
import { gatherImpact, impactReport } from "../impact/get_impact.ts";
import { gatherRisks, riskReportOf } from "../risk/risk_report.ts";
import { storyReport } from "../history/why_is_this_weird.ts";
import { gatherStory } from "../history/why_story.ts";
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
