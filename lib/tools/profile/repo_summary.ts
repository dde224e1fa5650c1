import { advise } from "../../base/advice.ts";
import { citeHistory, describeFragile } from "../../analysis/history/evidence.ts";
import { fragilityOf } from "../../analysis/history/fragility.ts";
import { areasOf } from "../../analysis/profile/areas.ts";
import { coreTypesOf } from "../../analysis/profile/core.ts";
import { activePeople } from "../../analysis/profile/people.ts";
import type { Related } from "../../model/memory.ts";
import {
  coreTypesSection,
  fearSection,
  layoutSection,
  peopleSection,
  type RouteCount,
  routesSection,
} from "../../render/areas.ts";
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
import type { ToolContext } from "../frame/context.ts";
import { PATH_PARAM } from "../frame/repository.ts";
import { defineTool } from "../frame/tool.ts";
import { relatedMemory } from "../memory/related.ts";
import { openProfiled, type ProfiledRepository } from "./open_profile.ts";

const WEB_FRAMEWORKS =
  /^(Next\.js|Svelte|Express|Fastify|Hono|NestJS|Django|Flask|FastAPI|Rails|Laravel|Gin|Axum|Spring Boot)$/;
const SHOWN = { commands: 14, entryPoints: 6, coreTypes: 8, people: 4, fragile: 5, memory: 5 };

/** The product's own routes. They cost a second parse, which only a web application is worth. */
async function countRoutes(
  { workspace, state, profile }: ProfiledRepository,
  context: ToolContext,
): Promise<RouteCount | undefined> {
  const servesHttp =
    profile.entryPoints.some(({ type, confidence }) => type === "server" && confidence !== "low") ||
    profile.notable.some(({ names }) => names.some((name) => WEB_FRAMEWORKS.test(name)));
  if (!servesHttp) return undefined;
  const routes = await (await context.application(workspace, state)).routes();
  const own = routes.map(({ file }) => state.files[file]).filter(({ role }) => role === "source");
  const files = [...Map.groupBy(own, ({ path }) => path)].map(([path, { length }]) => ({
    path,
    count: length,
  }));
  return { count: own.length, files: files.sort((a, b) => b.count - a.count) };
}

function gatherSummary(repository: ProfiledRepository, routes: RouteCount | undefined, memory: Related) {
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
    routes,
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
    { ...commandsSection(summary.commands), limit: SHOWN.commands, more: "ask_repo how to build" },
    onlySide
      ? {
        heading: "Entry points",
        items: [],
        whenEmpty: advise("Only side programs and minor exports: get_snapshot section=entryPoints."),
      }
      : {
        ...entryPointsSection(summary.entryPoints),
        limit: Math.min(SHOWN.entryPoints, sure || 1),
        more: "get_snapshot section=entryPoints",
      },
    { ...routesSection(summary.routes), more: "get_snapshot section=routes" },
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
      await countRoutes(repository, context),
      await relatedMemory(repository.workspace, context, { limit: SHOWN.memory + 1 }),
    );
  },
  json: (summary, { warnings }) => ({ ...summary, memory: relatedAsJson(summary.memory), warnings }),
  markdown: (summary, view) => renderReport(summaryReport(summary), view),
});
