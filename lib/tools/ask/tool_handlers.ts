/** Questions that another tool answers. */
import { mentionIn, topicOf } from "../../analysis/ask/mention.ts";
import { namesIn } from "../../base/words.ts";
import { impactReport } from "../../render/impact.ts";
import type { Report } from "../../render/report.ts";
import { riskReportOf } from "../../render/risks.ts";
import { storyReport } from "../../render/story.ts";
import { gatherStory } from "../history/why_story.ts";
import { gatherImpact } from "../impact/get_impact.ts";
import { gatherRisks } from "../risk/risk_report.ts";
import type { Asked, Handler } from "./handler.ts";
import { matchingCommits, wordsToSearch } from "./search_handlers.ts";

export const impact: Handler = {
  title: "Impact",
  subject: "named",
  // With no subject, the question is about the uncommitted change.
  async answer(asked) {
    const { subject, context } = asked;
    const files = subject ? [subject.path] : [];
    const question = { files, symbol: subject?.symbol?.name, commit: undefined };
    return impactReport(await gatherImpact(asked, question, context));
  },
};

async function tellStory(asked: Asked): Promise<Report> {
  const { subject, context } = asked;
  return storyReport(
    await gatherStory(asked, { filePath: subject?.path, symbol: subject?.symbol?.name }, context),
  );
}

export const why: Handler = {
  title: "History",
  subject: "named",
  takesTopic: true,
  // A question that says more than a name may be about something that one commit explains.
  async answer(asked) {
    if (!asked.subject) return undefined;
    const story = await tellStory(asked), topic = topicOf(asked.question);
    const saysMore = wordsToSearch(topic).length > namesIn(mentionIn(asked.question)?.text ?? "").length + 1;
    return saysMore
      ? { ...story, sections: [await matchingCommits(asked, topic, 3), ...story.sections] }
      : story;
  },
};

/** The risk of one part is told by its own fragility, fixes and warning comments. */
export const risk: Handler = {
  title: "Risks",
  subject: "scope",
  answer: async (asked) =>
    asked.subject ? tellStory(asked) : riskReportOf(await gatherRisks(asked, asked.context)),
};
