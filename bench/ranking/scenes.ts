/** Reports, questions and later commits, each as requests to a repository as it was. */

import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { textsOf } from "../../lib/workspace/file_texts.ts";
import { checkOut, git, moveTo, temporaryFolder } from "../support/checkout.ts";
import { openTools } from "../support/in_process.ts";
import { findCases } from "./cases.ts";
import type { Request, Scene } from "./samples.ts";

/** A bug report and its fix. */
export interface Report {
  readonly id: string;
  /** `owner/name` */
  readonly repo: string;
  /** The commit before the fix. */
  readonly base: string;
  readonly task: string;
  /** Each edited file's lines at `base`. */
  readonly files: Readonly<Record<string, readonly number[]>>;
}

/** A few words, with the files that answer them. */
export interface Question {
  readonly repo: string;
  readonly commit: string;
  readonly query: string;
  readonly relevant: readonly { readonly path: string }[];
  readonly secondary?: readonly { readonly path: string }[];
}

/** The commits from `base` to `tip` are replayed. */
export interface CommitRange {
  readonly repo: string;
  readonly base: string;
  readonly tip: string;
}

export type Case = Report | Question | CommitRange;

const MOST_COMMITS = 120;

const commitOf = (each: Case) => "query" in each ? each.commit : each.base;

/** `clones` holds a clone of each repository, under its name. A scene is good until the next is asked for. */
export async function* scenesOf(cases: readonly Case[], clones: string): AsyncGenerator<Scene> {
  for (const [name, own] of Map.groupBy(cases, ({ repo }) => basename(repo))) {
    const clone = join(clones, name);
    if (!existsSync(clone)) throw new Error(`${clones} has no clone of ${name}.`);
    // From old to new, each checkout differs little from the last.
    const commits = Array.from(Map.groupBy(own, commitOf), ([commit, asked]) => {
      const [hash, time] = git(clone, "log", "-1", "--format=%H %ct", commit).split(" ");
      return { hash, time: Number(time), asked };
    }).sort((a, b) => a.time - b.time);
    using scratch = temporaryFolder();
    const root = checkOut(clone, commits[0].hash, join(scratch.path, "repo"));
    await using tools = openTools(root, join(scratch.path, "cache"));
    const workspace = await tools.session.open();
    for (const { hash, asked } of commits) {
      moveTo(root, hash);
      const [{ state }, history] = await Promise.all([workspace.refresh(), workspace.history()]);
      const requests: Request[] = [];
      for (const each of asked) {
        if ("query" in each) requests.push(requestOfQuestion(each));
        else if ("task" in each) requests.push(...requestsOfReport(each));
        else {requests.push(
            ...(await findCases(clone, hash, each.tip, state, MOST_COMMITS)).flatMap(requestsOfCommit),
          );}
      }
      const read = async (file: number) => (await textsOf(workspace).read(state.files[file])).text;
      yield { graph: state.graph, history, read, requests };
    }
  }
}

function requestOfQuestion({ query, relevant, secondary = [] }: Question): Request {
  return { kind: "question", task: query, labels: [...relevant, ...secondary] };
}

/** Its title alone stands for a task of one line. */
function requestsOfReport({ task, files }: Report): Request[] {
  const labels = Object.entries(files).map(([path, lines]) => ({ path, lines }));
  return [
    { kind: "report", task, labels },
    { kind: "line", task: task.trim().split("\n")[0], labels },
  ];
}

function requestsOfCommit({ task, edited }: Awaited<ReturnType<typeof findCases>>[number]): Request[] {
  const [{ path: focus }, ...others] = edited;
  return [
    { kind: "line", task, labels: edited.filter(({ isTest }) => !isTest) },
    { kind: "focus", task: "", focus, labels: others },
    { kind: "both", task, focus, labels: others },
  ];
}
