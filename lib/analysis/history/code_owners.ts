/** What CODEOWNERS says, beside what history says. */
import { memoizeByKey } from "../../base/collections.ts";
import { type CodeOwners, type History, historyAround } from "../../model/history.ts";
import { foldName, handleIn } from "../../model/person.ts";
import { hasLeft, signaturesOf } from "./authors.ts";
import { ownershipOf, whoToAsk } from "./ownership.ts";

export interface DeclaredOwners extends CodeOwners {
  /** Where history says otherwise, as sentences. */
  readonly disagreements: readonly string[];
  /** Teams, and handles that no commit shows: history can say nothing of them. */
  readonly unmatched: readonly string[];
}

/** Fewer commits make nobody a rival to the declared owners. */
const LEAST_COMMITS = 3;

/** The people whom an address or a handle may mean. */
const peopleCalled = memoizeByKey((history: History, owner: string): readonly string[] => {
  const wanted = owner.toLowerCase(), handle = wanted.slice(1);
  if (wanted.includes("/")) return [];
  const people = signaturesOf(history).map(({ person }) => person);
  const sure = people.filter(({ email }) => email.toLowerCase() === wanted || handleIn(email) === handle);
  const likely = !wanted.startsWith("@")
    ? []
    : people.filter(({ author, signedAs = author, email }) =>
      [signedAs, email.split("@")[0]].some((name) => foldName(name) === foldName(handle))
    );
  return [...new Set([...sure, ...likely].map(({ author }) => author))];
});

/** Undefined unless the same owners are declared for all of the files. */
export function declaredOwnersOf(history: History, paths: readonly string[]): DeclaredOwners | undefined {
  const rule = paths.length > 0 ? history.codeOwnersOf(paths[0]) : undefined;
  if (!rule || paths.some((path) => `${history.codeOwnersOf(path)?.owners}` !== `${rule.owners}`)) {
    return undefined;
  }
  const ownership = ownershipOf(history, paths), disagreements: string[] = [], unmatched: string[] = [];
  // A history that is cut cannot show that someone never worked here.
  const isWhole = !historyAround(history, paths[0]).shallow && ownership.contributors.length > 0;
  for (const owner of rule.owners) {
    const people = peopleCalled(history, owner);
    if (people.length === 0) unmatched.push(owner);
    else if (people.every((author) => hasLeft(history, author))) {
      disagreements.push(`${owner} (${people[0]}) has no commit anywhere in the last year`);
    } else if (isWhole && !people.some((author) => ownership.people.has(author))) {
      disagreements.push(`${owner} (${people[0]}) has no commit here`);
    }
  }
  const [first] = whoToAsk(ownership);
  if (
    first && first.commits >= LEAST_COMMITS && unmatched.length === 0 &&
    !rule.owners.some((owner) => peopleCalled(history, owner).includes(first.author))
  ) {
    disagreements.push(
      `${first.author}, with ${first.commits} of ${ownership.commits} commits, is not listed`,
    );
  }
  return { ...rule, disagreements, unmatched };
}
