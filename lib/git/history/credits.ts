import { addTo, append } from "../../base/collections.ts";
import type { GitRepository } from "../repository.ts";
import type { CommitLog } from "./commit_log.ts";
import { type Credits, creditsOf, identify } from "./identities.ts";

/**
 * Who made the commits, for each entry of `log.authors`. The cache holds people as they signed, so a changed
 * `.mailmap` costs one short command.
 */
export async function readCredits(
  git: GitRepository,
  mailmap: string,
  log: CommitLog,
  signal?: AbortSignal,
): Promise<Credits[]> {
  const lists = log.authors.map((entry) => {
    const [author, ...trailers] = entry.split("\n");
    return [author, ...trailers.flatMap((line) => /^[^<>]*[^<>\s] *<[^<>]*>/.exec(line)?.[0] ?? [])];
  });
  // Entries of commits that were since rewritten stay in the log, and must not join anyone.
  const uses = new Map<string, number>();
  for (const id of log.authorIds) for (const signed of lists[id]) addTo(uses, signed);
  const written = [...uses.keys()];
  const positions = new Map(written.map((signed, at) => [signed, at])),
    coAuthorOf = new Map<string, number[]>();
  for (const id of log.authorIds) {
    for (const signed of lists[id].slice(1)) append(coAuthorOf, signed, positions.get(lists[id][0])!);
  }
  const mapped = mailmap === ""
    ? written
    : (await git.text(["check-mailmap", "--stdin"], { input: `${written.join("\n")}\n`, signal })).split(
      "\n",
    );
  const mappedNames = new Set(mailmap.match(/^[^#<\n]+(?=<)/gm)?.map((name) => name.trim()));
  const people = identify(written.map((signed, at) => {
    const bracket = mapped[at].indexOf("<"), name = mapped[at].slice(0, bracket).trim();
    return {
      name,
      email: mapped[at].slice(bracket + 1, -1),
      commits: uses.get(signed)!,
      coAuthorOf: coAuthorOf.get(signed),
      isMapped: mappedNames.has(name),
    };
  }));
  const personOf = new Map(written.map((signed, at) => [signed, people[at]]));
  const credits: Credits[] = [];
  for (const id of log.authorIds) credits[id] ??= creditsOf(lists[id].map((signed) => personOf.get(signed)!));
  return credits;
}
