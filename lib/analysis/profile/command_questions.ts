import { fileNameOf } from "../../base/paths.ts";
import type { ProjectCommand } from "./written_commands.ts";

const GOAL_WORDS = [
  ["test", /\btest/],
  ["lint", /\blint/],
  ["build", /\b(buil[dt]|compil)/],
  ["install", /\b(install|set ?up)/],
  ["run", /\b(run|start|launch|serve)/],
] as const;

/** The commands of the members that a question names, or all; those for the goal that it names come first. */
export function commandsAskedFor(question: string, commands: readonly ProjectCommand[]): ProjectCommand[] {
  const asked = question.toLowerCase();
  const words = new Set(asked.replace(/\b(back|front)[ -]end/g, "$1end").match(/[\w./-]*\w/g));
  const goal = GOAL_WORDS.find(([, pattern]) => pattern.test(asked))?.[0];
  const ofMembers = commands.filter(({ folder }) =>
    folder !== "" && [folder, fileNameOf(folder)].some((name) => words.has(name.toLowerCase()))
  );
  const isAnswer = ofMembers.some((each) => goal === undefined || each.goal === goal);
  return (isAnswer ? ofMembers : commands).toSorted((a, b) => +(b.goal === goal) - +(a.goal === goal));
}
