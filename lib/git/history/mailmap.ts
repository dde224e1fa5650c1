import { join } from "node:path";
import type { GitRepository } from "../repository.ts";
import { LIMITS } from "../../model/limits.ts";

export interface Person {
  readonly name: string;
  readonly email: string;
}

/** The text of the work tree's `.mailmap`; "" when there is none that git would read. */
export function readMailmap(git: GitRepository): string {
  try {
    const file = join(git.top, ".mailmap");
    const { isFile, size } = Deno.lstatSync(file);
    return isFile && size <= LIMITS.fileBytes ? Deno.readTextFileSync(file) : "";
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return "";
    throw error;
  }
}

/** The cache holds authors as they signed, so a changed `.mailmap` costs one short command. */
export async function applyMailmap(
  git: GitRepository,
  mailmap: string,
  authors: readonly string[],
  signal?: AbortSignal,
): Promise<Person[]> {
  const mapped = mailmap === ""
    ? authors
    : (await git.text(["check-mailmap", "--stdin"], { input: `${authors.join("\n")}\n`, signal })).split(
      "\n",
    );
  return authors.map((_, at) => {
    const bracket = mapped[at].indexOf("<");
    return { name: mapped[at].slice(0, bracket).trim(), email: mapped[at].slice(bracket + 1, -1) };
  });
}
