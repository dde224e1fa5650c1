import { citeHistory, describeFragile } from "../../analysis/history/evidence.ts";
import { fragilityOf } from "../../analysis/history/fragility.ts";
import { activePeople, areasOf } from "../../analysis/profile/areas.ts";
import { coreTypesOf } from "../../analysis/profile/core.ts";
import type { Related } from "../../model/memory.ts";
import { coreTypesSection, fearSection, layoutSection, peopleSection } from "../../render/areas.ts";
import { memorySection, relatedAsJson } from "../../render/memory.ts";
import {
  commandsSection,
  describeSize,
  entryPointsSection,
  phrase,
  purposeSection,
  stackSection,
} from "../../render/profile.ts";
import { renderReport, type Report } from "../../render/report.ts";
import { PATH_PARAM } from "../frame/repository.ts";
import { defineTool } from "../frame/tool.ts";
import { relatedMemory } from "../memory/related.ts";
import { openProfiled, type ProfiledRepository } from "./open_profile.ts";

const SHOWN = { entryPoints: 5, coreTypes: 8, people: 4, fragile: 5, memory: 5 };

function gatherSummary(repository: ProfiledRepository, memory: Related) {
  const { workspace, state, history, profile } = repository;
  const { totals, primaryLanguage, languages, ecosystems, notable, workspaces, unreadManifests, configs } =
    profile;
  const layout = areasOf(repository);
  const { ci, dockerfile, dockerCompose } = configs;
  return {
    name: workspace.source.name,
    totals,
    primaryLanguage,
    purpose: profile.purpose,
    stack: {
      languages,
      ecosystems,
      notable,
      workspaces,
      unreadManifests,
      configs: { ci, dockerfile, dockerCompose },
    },
    commands: profile.commands,
    entryPoints: profile.entryPoints,
    layout,
    coreTypes: coreTypesOf(state.graph, history).slice(0, SHOWN.coreTypes),
    people: activePeople(history, layout).slice(0, SHOWN.people),
    fragileFiles: fragilityOf(history, state.files).fragile.map(describeFragile),
    memory,
    _citation: citeHistory(history),
  };
}

export function summaryReport(summary: ReturnType<typeof gatherSummary>): Report {
  const sure = summary.entryPoints.filter(({ confidence }) => confidence !== "low").length;
  const onlySide = sure === 0 && summary.entryPoints.length > 0;
  const sections = [
    { ...purposeSection(summary.purpose), more: "raise token_budget" },
    { ...stackSection(summary.stack), more: "ask_repo about the stack" },
    { ...commandsSection(summary.commands), more: "ask_repo how to build" },
    {
      ...entryPointsSection(summary.entryPoints),
      intro: onlySide ? "Only side programs and minor exports." : undefined,
      limit: Math.min(SHOWN.entryPoints, sure || 1),
      more: "get_snapshot section=entryPoints",
    },
    { ...layoutSection(summary.layout), more: "get_snapshot section=directories" },
    { ...coreTypesSection(summary.coreTypes), more: "get_repo_map" },
    { ...peopleSection(summary.people), more: "get_history section=authors" },
    { ...fearSection(summary.fragileFiles), limit: SHOWN.fragile, more: "risk_report" },
    memorySection(summary.memory, "From memory", SHOWN.memory),
  ];
  const intro = `${describeSize(summary)}. ${summary._citation.replace(/\.?$/, ".")}`;
  return { title: phrase(summary.name), intro, sections };
}

export const repoSummary = defineTool({
  name: "repo_summary",
  group: "history",
  description:
    "Get the onboarding page: purpose, stack, how to build and test, layout, core types, who to ask and what to fear.",
  command: { name: "summary", positionals: ["path"] },
  params: { path: PATH_PARAM },
  defaultFormat: "markdown",
  budget: 2000,
  async run({ path }, context) {
    const repository = await openProfiled(path, context);
    return gatherSummary(
      repository,
      await relatedMemory(repository.workspace, context, { limit: SHOWN.memory + 1 }),
    );
  },
  json: (summary, { warnings }) => ({ ...summary, memory: relatedAsJson(summary.memory), warnings }),
  markdown: (summary, view) => renderReport(summaryReport(summary), view),
});
