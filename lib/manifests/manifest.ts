/** What every kind of manifest is read into, and what a reader is given. */
import { lineAt } from "../base/text.ts";
import type { Table } from "./values.ts";

export const SCOPES = ["runtime", "peer", "optional", "build", "dev"] as const;
export type DependencyScope = (typeof SCOPES)[number];

export interface Dependency {
  readonly name: string;
  readonly version?: string;
  readonly scope: DependencyScope;
}

export const TASK_GOALS = ["install", "build", "test", "lint", "run"] as const;
export type TaskGoal = (typeof TASK_GOALS)[number];

export interface DeclaredCommand {
  readonly goal: TaskGoal;
  readonly command: string;
  /** What a named script runs. */
  readonly runs?: string;
  /** Absent for a build tool's standard command, which the file implies and does not spell out. */
  readonly line?: number;
}

export type EntryType = "main" | "bin" | "export" | "script" | "server" | "cli";

export interface DeclaredEntry {
  readonly type: EntryType;
  /** How the manifest puts it. */
  readonly declared: string;
  /** The files that it may mean, from the manifest's folder, likeliest first. */
  readonly candidates: readonly string[];
  readonly line?: number;
  /** One of many ways in, such as a subpath export. */
  readonly isMinor?: boolean;
}

export interface ManifestContents {
  readonly name?: string;
  readonly version?: string;
  readonly description?: string;
  /** The platform that it needs, such as `Python >=3.10`. */
  readonly requires?: readonly (string | undefined)[];
  readonly dependencies?: readonly Dependency[];
  /** Workspace members: folders or globs, from the manifest's folder. */
  readonly members?: readonly string[];
  readonly entries?: readonly DeclaredEntry[];
  readonly tasks?: readonly DeclaredCommand[];
}

export interface Manifest extends ManifestContents {
  readonly path: string;
  readonly ecosystem: string;
  readonly requires: readonly string[];
  readonly dependencies: readonly Dependency[];
}

export interface ManifestFile {
  readonly path: string;
  readonly text: string;
  /** Whether a file exists, by its path from the manifest's folder. */
  has(relative: string): boolean;
  /** Whether a file of this name lies beside the manifest or in a folder above it. */
  hasAbove(name: string): boolean;
  /** The text of another manifest, by its path from the root. */
  textOf(path: string): string | undefined;
  /** Names a fault that leaves the rest of the file readable. */
  report(message: string): void;
}

export interface ManifestReader {
  readonly ecosystem: string;
  /** Tested against the path, with a leading slash. */
  readonly matches: RegExp;
  /** Throws when the file is broken. */
  read(file: ManifestFile): ManifestContents;
}

/** The line of the first `needle` after the first `after`. */
export function lineOf(text: string, needle: string, after = ""): number | undefined {
  const at = text.indexOf(needle, Math.max(0, text.indexOf(after)));
  return at < 0 ? undefined : lineAt(text, at);
}

/** From a table of name to version, or of name to `{ version }`. */
export function dependenciesOf(table: Table, scope: DependencyScope): Dependency[] {
  return Object.entries(table).map(([name, value]) => {
    const version = typeof value === "object" ? (value as Table | null)?.version : value;
    return { name, version: typeof version === "string" ? version : undefined, scope };
  });
}

export function needs(platform: string, version: unknown): string | undefined {
  return typeof version === "string" && version !== "" ? `${platform} ${version}` : undefined;
}

const GOAL_NAMES: readonly (readonly [TaskGoal, RegExp])[] = [
  ["test", /^(tests?|test[:_-]unit|spec)$/],
  ["build", /^(build|compile|all)$/],
  ["lint", /^(lint|check|typecheck|vet)$/],
  ["run", /^(start|dev|serve|run)$/],
  ["install", /^(setup|bootstrap|deps)$/],
];

/** What a script or target is for, where its name is a customary one. */
export function goalOfName(name: string): TaskGoal | undefined {
  return GOAL_NAMES.find(([, pattern]) => pattern.test(name))?.[0];
}

/** The tasks among the named scripts of a JSON manifest. */
export function scriptTasks(
  scripts: Table,
  runner: string,
  text: string,
  section: string,
): DeclaredCommand[] {
  return Object.entries(scripts).flatMap(([name, script]) => {
    const goal = goalOfName(name);
    const runs = typeof script === "string" ? script : undefined;
    const line = lineOf(text, `"${name}"`, `"${section}"`);
    return goal ? [{ goal, command: `${runner} ${name}`, runs, line }] : [];
  });
}
