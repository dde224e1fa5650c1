import { advise } from "../../base/advice.ts";
import type { Mention } from "../../analysis/ask/mention.ts";
import { type Kind, route } from "../../analysis/ask/route.ts";
import { placeOf } from "../../analysis/calls/places.ts";
import { entityRows, wholeTableRow } from "../../analysis/entities.ts";
import { authorsOf } from "../../analysis/history/authors.ts";
import { RepoloreError } from "../../base/errors.ts";
import { listSome, plural, showPath } from "../../base/wording.ts";
import { LIMITS } from "../../model/limits.ts";
import { NOTHING_RELATED, type Related } from "../../model/memory.ts";
import { entitySections } from "../../render/entities.ts";
import { renderJson, withWarnings } from "../../render/json.ts";
import { memorySection } from "../../render/memory.ts";
import { phrase } from "../../render/profile.ts";
import { renderReport } from "../../render/report.ts";
import { clipToBudget, largestPassing, type View } from "../../render/view.ts";
import { entitiesIn } from "../frame/entities.ts";
import { PATH_PARAM } from "../frame/repository.ts";
import { defineTool } from "../frame/tool.ts";
import { relatedMemory } from "../memory/related.ts";
import { isListed } from "../profile/application_sections.ts";
import { openProfiled, type ProfiledRepository } from "../profile/open_profile.ts";
import { customAnswer } from "./custom.ts";
import type { Asked, Body } from "./handler.ts";
import { HANDLERS } from "./handlers.ts";
import { fileBySearch } from "./search_handlers.ts";
import { lookUp, showSubject, type Subject } from "./subject.ts";

interface Reply {
  readonly kind: Kind | "custom";
  readonly subject?: Subject;
  /** How the name in the question was read, or that nothing has it. For a custom question, the answer. */
  readonly note?: string;
  readonly body?: Body;
  /** True when a search stands in for the kind's own answer. */
  readonly isSearch?: boolean;
  readonly memory?: Related;
}

const MEMORY_SHOWN = 4;
/** The tools behind these bring their own memory. */
const REMEMBERING_KINDS: readonly Kind[] = ["why", "impact"];

function projectNames({ workspace, profile }: ProfiledRepository): string[] {
  const atRoot = profile.manifests.filter(({ path }) => !path.includes("/"));
  return [workspace.source.name, ...atRoot.flatMap(({ name }) => name?.split(/[/:]/).at(-1) ?? [])];
}

/** No question ends without an answer: where its handler has none, a search gives one. */
async function gatherReply(kind: Kind, mention: Mention | undefined, asked: Asked): Promise<Reply> {
  const reply = await wiringReply(kind, asked) ?? await handlersReply(kind, mention, asked);
  return reply.body ? reply : {
    ...reply,
    isSearch: true,
    body: await HANDLERS.search.answer({ ...asked, isMissTold: !!reply.note }),
  };
}

async function handlersReply(kind: Kind, mention: Mention | undefined, asked: Asked): Promise<Reply> {
  const handler = HANDLERS[kind];
  // The history of whatever shares a word with a description would explain something else.
  // Several words that spell a definition's whole name do mean it.
  const spellsName = (named: Mention) =>
    named.text.includes(" ") && !!lookUp(named, asked).matches[0]?.symbol;
  const isMeant = mention && !(kind === "why" && mention.isFragment && !spellsName(mention)) &&
    (handler.subject === "named" || (handler.subject === "scope" && mention.isScope));
  if (!isMeant) return { kind, body: await handler.answer({ ...asked, topic: mention?.text }) };
  const { matches: [subject, ...others], near, wasRenamed } = lookUp(mention, asked);
  const name = JSON.stringify(phrase(mention.text));
  if (subject) {
    const also = others.length > 0 ? ` It could also be ${listSome(others.map(showSubject), 4)}.` : "";
    const note = subject.path === mention.text
      ? undefined
      : `${name} ${wasRenamed ? "no longer exists: it became" : "is taken as"} ${
        showSubject(subject)
      }.${also}`;
    return { kind, subject, note, body: await handler.answer({ ...asked, subject }) };
  }
  const missing = `No file, folder or definition is named ${name}`;
  if (handler.takesTopic && !mention.isExact) {
    return { kind, body: await handler.answer({ ...asked, topic: mention.text }) };
  }
  if (handler.subject === "scope" && !mention.isExact) {
    return {
      kind,
      note: `${missing}, so this is for the whole repository.`,
      body: await handler.answer(asked),
    };
  }
  const guess = kind === "owner" && !mention.isExact ? await fileBySearch(asked) : undefined;
  if (guess) {
    const note = `${missing}. As a guess it is taken as ${showSubject(guess)}, which a search finds first.`;
    return { kind, subject: guess, note, body: await handler.answer({ ...asked, subject: guess }) };
  }
  return {
    kind,
    note: `${missing} in this repository.${
      near.length > 0 ? ` Nearest: ${near.map(showPath).join(", ")}.` : ""
    }`,
  };
}

/** For a question about a route, a variable or a table: its places, or the answer about the definition behind it. */
async function wiringReply(kind: Kind, asked: Asked): Promise<Reply | undefined> {
  const { question, workspace, state, context } = asked, handler = HANDLERS[kind];
  const isWhere = kind === "where" || kind === "search" || isListed(kind) ||
    (kind === "impact" && /^(where|which)\b/i.test(question));
  if (!isWhere && handler.subject !== "named") return undefined;
  const open = () => context.application(workspace, state), named = await entitiesIn(question, open);
  if (!named) return undefined;
  if (!isWhere) {
    if (named.ids.length === 0) return undefined;
    const { path, ...symbol } = placeOf(state.graph, named.ids[0]);
    const subject = { path, isFolder: false, files: [named.ids[0].file], symbol };
    return { kind, subject, body: await handler.answer({ ...asked, subject }) };
  }
  const application = await open(), entities = await entityRows(application, named);
  const tables = await Promise.all(
    [...new Set(named.tables)].map((each) => wholeTableRow(application, each, context.signal)),
  );
  return { kind: "where", body: { sections: entitySections({ ...entities, tables }) } };
}

function renderReply(
  { kind, subject, note, body, isSearch, memory = NOTHING_RELATED }: Reply,
  view: View,
): string {
  if (body === undefined || kind === "custom") return clipToBudget(note ?? "", view);
  const handler = HANDLERS[isSearch ? "search" : kind];
  const lead = note ? `${note}\n\n` : "";
  const rest = { ...view, budget: Math.max(1, view.budget - (lead ? view.tokenizer.count(lead) + 1 : 0)) };
  const report = typeof body === "function" ? body(rest) : body;
  const title = subject ? `${handler.title}: ${showSubject(subject)}` : handler.title;
  return lead +
    renderReport({
      title,
      ...report,
      sections: [memorySection(memory, "From memory", MEMORY_SHOWN), ...report.sections],
    }, rest);
}

export const askRepo = defineTool({
  name: "ask_repo",
  group: "history",
  description:
    "Ask in plain words: what it does, how to test, who owns X, what breaks if X changes, where X is done, what changed since v2. Other questions get a search.",
  command: { name: "ask", positionals: ["question", "path"], takesHandlers: true },
  params: { question: { type: "string", required: true }, path: PATH_PARAM },
  defaultFormat: "markdown",
  paged: true,
  async run({ question: written, path }, context): Promise<Reply> {
    const question = written.trim();
    if (question === "") {
      throw new RepoloreError("invalid_argument", "question is required, and cannot be empty.");
    }
    if (question.length > LIMITS.questionCharacters) {
      const most = plural(LIMITS.questionCharacters, "character");
      throw new RepoloreError(
        "too_large",
        advise(`A question has at most ${most}. Give a long text to get_repo_map as its task.`),
      );
    }
    const custom = await customAnswer(question, await context.session.open(path), context);
    if (custom !== undefined) return { kind: "custom", note: custom };
    const repository = await openProfiled(path, context);
    const isAuthor = (written: string) =>
      authorsOf(repository.history).some(({ name }) =>
        ` ${name} `.toLowerCase().includes(` ${written.toLowerCase()} `)
      );
    const { kind, mention, filter } = route(question, projectNames(repository), isAuthor);
    const reply = await gatherReply(kind, mention, { ...repository, question, filter, context });
    if ((REMEMBERING_KINDS.includes(kind) && reply.subject) || (kind === "risk" && reply.subject)) {
      return reply;
    }
    const topic = reply.subject
      ? { paths: [reply.subject.path] }
      : { text: kind === "risk" ? undefined : question };
    return {
      ...reply,
      memory: await relatedMemory(repository.workspace, context, { ...topic, limit: MEMORY_SHOWN + 1 }),
    };
  },
  markdown: renderReply,
  json(reply, view) {
    const { kind, subject } = reply;
    const withAnswer = (budget: number) =>
      withWarnings({
        kind,
        subject: subject ? { path: subject.path, symbol: subject.symbol?.name ?? null } : null,
        answer: renderReply(reply, { ...view, budget }),
      }, view);
    // Quoting costs tokens, so the answer is drawn smaller until it fits whole.
    const fits = (budget: number) => view.tokenizer.fits(JSON.stringify(withAnswer(budget)), view.budget);
    const budget = largestPassing(1, view.budget, fits, { guess: view.budget, slack: 0.05 });
    return renderJson(withAnswer(budget || 1), view);
  },
});
