import { addTo } from "../../base/collections.ts";
import { hashName, namesIn, splitName } from "../../base/words.ts";
import type { Graph } from "../../graph/graph.ts";
import { isTypeKind } from "../../model/tags.ts";
import type { Task } from "./task.ts";

/** A word of the task that the repository defines. */
export interface NameMention {
  readonly name: string;
  readonly count: number;
  readonly isInTitle: boolean;
  readonly isInProse: boolean;
  /** From 0 to 1: how sure it is that the word means code, and how few definitions it could mean. */
  readonly strength: number;
}

const AS_CODE = /`[^`\n]*`|[\w.]*\w\(|\w+(?:(?:\.|::|#)\w+)+|\bimport .*/g;
const MOST_DEFINERS = 200;

/** By the hash of the name. */
export function mentionsIn(task: Task, { symbols, files }: Graph): Map<number, NameMention> {
  const { title, body } = task, inProse = new Set(namesIn(proseOf(task)));
  // The frames of a traceback count apart.
  const text = `${title}\n${body.replace(/^\s*(File ".*|at \S+ \(.*)$/gm, "")}`,
    counts = new Map<string, number>();
  for (const name of namesIn(text)) addTo(counts, name);
  const asCode = new Set(namesIn((text.match(AS_CODE) ?? []).join(" "))), inTitle = new Set(namesIn(title));
  const mentions = new Map<number, NameMention>();
  for (const [name, count] of counts) {
    const definers = symbols.named(hashName(name)).filter((symbol) =>
      files[symbols.file[symbol]].role === "source"
    ).length;
    if (definers === 0 || definers > MOST_DEFINERS || name.length < 2) continue;
    const isCompound = splitName(name).length > 1 || name.includes("_");
    const sureness = isCompound ? 1 : asCode.has(name) ? 0.7 : /^[A-Z]/.test(name) ? 0.35 : 0.15;
    mentions.set(hashName(name), {
      name,
      count,
      isInTitle: inTitle.has(name),
      isInProse: inProse.has(name),
      strength: sureness / definers ** 0.35,
    });
  }
  return mentions;
}

/** `a.b`, for each two names that the task joins by a dot. */
export function qualifiedIn({ title, body }: Task): Set<string> {
  const paths = `${title}\n${body}`.replace(/\bfrom ([\w.]+) import (\w+)/g, "$1.$2").replaceAll("()", "")
    .match(/\w+(?:(?:\.|::|#)\w+)+/g) ?? [];
  return new Set(
    paths.map((path) => path.split(/\.|::|#/)).flatMap((parts) =>
      parts.slice(1).map((part, i) => `${parts[i]}.${part}`.toLowerCase())
    ),
  );
}

const MOST_BASES = 60;

/** The types that the mentioned ones name in their heads, at any remove, by the hashes of their names. */
export function basesOf(mentions: ReadonlyMap<number, NameMention>, { symbols, files }: Graph): Set<number> {
  const bases = new Set<number>(), queue = [...mentions.keys()];
  for (const nameHash of queue) {
    for (const symbol of symbols.named(nameHash).slice(0, 4)) {
      const { parsed, role } = files[symbols.file[symbol]], definition = symbols.definition[symbol];
      if (role !== "source" || !isTypeKind(parsed.kindOf(definition))) continue;
      for (const base of namesIn(parsed.definitions[definition].signature).map(hashName)) {
        if (
          base === nameHash || bases.has(base) || !symbols.mayNameTopLevelType(base) ||
          bases.size > MOST_BASES
        ) continue;
        bases.add(base);
        queue.push(base);
      }
    }
  }
  return bases;
}

/** The title and the lines that read as sentences. */
export function proseOf({ title, body }: Task): string {
  const lines = body.replace(/```[^]*?```/g, "").split("\n");
  return [
    title,
    ...lines.filter((line) => /^\S/.test(line) && /( [a-z]+){3} /.test(line) && !/^(>>>|File )/.test(line)),
  ].join("\n");
}
