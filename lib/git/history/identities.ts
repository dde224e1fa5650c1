/** Decides which signatures are one person's. */
import { addTo, append } from "../../base/collections.ts";
import { comparePaths } from "../../base/paths.ts";
import type { Commit } from "../../model/history.ts";
import { foldName, handleIn, isBot, type Person } from "../../model/person.ts";

export interface Signature {
  readonly name: string;
  readonly email: string;
  readonly commits: number;
  /** Whether `.mailmap` gives this name, which then means one person. */
  readonly isMapped?: boolean;
  /** Signatures with the same group are already known to be one person's. */
  readonly group?: string;
  /** By their positions, the authors whose commits name it as a co-author: one for each commit. */
  readonly coAuthorOf?: readonly number[];
}

const PLACEHOLDER_ADDRESS =
  /^[^@]*$|^@|^(?:no-?reply|none|nobody|unknown|devnull|root|admin|user|git|dev|team|info|support|test|you|your[._-]?(?:e?mail|name)|e?mail|name)@(?:[^@]*)$|@(?:localhost(?:\.localdomain)?|.*\(none\))?$/;
const PLACEHOLDER_NAME =
  /^(?:yourname|unknown|administrator|anonymous|noauthor|username|(?:john|jane)doe|(?:ec2|cloud|test)user|)$/;
/** Too many people have one of these for a full name to tell them apart. */
const COMMON_SURNAME =
  /(?:^|\s)(?:wang|li|zhang|liu|chen|yang|huang|zhao|wu|zhou|kim|lee|park|nguyen|singh|kumar|patel|sharma|khan|smith|johnson|garcia|silva)(?:\s|$)/i;
/** A word of fewer letters may well be a common first name. */
const SHORTEST_RARE_WORD = 8;
/** One person may have two unrelated names, as after a marriage. An address with more is a team's. */
const MOST_NAMES = 2;

const wordsOf = (name: string) => name.split(/[\s,]+/).map(foldName).filter(Boolean);

/** Whether strangers in one project are unlikely to share this name. */
function isDistinctive(name: string): boolean {
  if (PLACEHOLDER_NAME.test(foldName(name))) return false;
  const words = wordsOf(name);
  if (words.length > 1) {
    return !COMMON_SURNAME.test(name) || words.some((word) => word.length >= SHORTEST_RARE_WORD);
  }
  return /\p{L}[\d_.-]|\p{L}\p{Lu}\p{Ll}/u.test(name) ||
    (name.length >= SHORTEST_RARE_WORD && !/^\p{Lu}/u.test(name));
}

function sharedAddresses(signatures: readonly Signature[]): Set<string> {
  const unrelated = new Map<string, string[][]>();
  for (const { name, email } of signatures) {
    const words = wordsOf(name), address = email.toLowerCase();
    const isKnown = unrelated.get(address)?.some((other) => other.some((word) => words.includes(word)));
    if (words.length > 1 && !isKnown) append(unrelated, address, words);
  }
  return new Set(unrelated.keys().filter((address) => unrelated.get(address)!.length > MOST_NAMES));
}

/** Signatures that share a mark are one person's. */
function marksOf(
  { name, email, group }: Signature,
  { shared, mapped, handles }: Readonly<Record<"shared" | "mapped" | "handles", ReadonlySet<string>>>,
) {
  const address = email.toLowerCase(), folded = foldName(name) || name, handle = handleIn(address);
  const known = group === undefined ? [] : [`group ${group}`];
  // A bot may commit under its keeper's address.
  if (isBot({ author: name, email })) return [...known, `bot ${folded}`];
  const mailbox = handle ?? address.split(/[+@]/)[0], account = handle && /^(\d+)\+/.exec(address)?.[1];
  return [
    ...known,
    !PLACEHOLDER_ADDRESS.test(address) && !shared.has(address) && `address ${address}`,
    handle && `handle ${handle}`,
    account && `account ${account}`,
    `name and mailbox ${folded} ${foldName(mailbox)}`,
    (mapped.has(name) || isDistinctive(name)) && `name ${folded}`,
    (isDistinctive(name) || handles.has(name)) && `handle ${name.toLowerCase()}`,
  ].filter((mark) => typeof mark === "string");
}

/** Squashing names the author again, as they sign on another machine: `Ryan` on the commits of `Ryan Di`. */
function squashedAuthorsOf(signature: Signature, all: readonly Signature[]): number[] {
  const partsOf = ({ name }: Signature) => new Set(wordsOf(name.replaceAll("_", " ")));
  const { commits, coAuthorOf = [] } = signature, own = partsOf(signature);
  const alike = coAuthorOf.filter((at) => {
    const other = partsOf(all[at]),
      isPerson = [signature, all[at]].every(({ name, email }) =>
        !isBot({ author: name, email }) && !PLACEHOLDER_NAME.test(foldName(name))
      );
    return isPerson && (own.isSubsetOf(other) || other.isSubsetOf(own));
  });
  // A colleague who shares the name also works without them, or with several of that name.
  const isOne = new Set(alike.map((at) => all[at].name)).size === 1;
  return isOne && 2 * alike.length > commits ? alike.slice(0, 1) : [];
}

/** The person behind each signature. Of namesakes, all but the most active get their address added. */
export function identify(signatures: readonly Signature[]): Person[] {
  const shared = sharedAddresses(signatures);
  const mapped = new Set(signatures.filter(({ isMapped }) => isMapped).map(({ name }) => name));
  const handles = new Set(signatures.flatMap(({ email }) => handleIn(email) ?? []));
  const leaders = signatures.map((_, at) => at), firstWith = new Map<string, number>();
  const leaderOf = (at: number) => {
    while (leaders[at] !== at) at = leaders[at] = leaders[leaders[at]];
    return at;
  };
  signatures.forEach((signature, at) => {
    for (const mark of marksOf(signature, { shared, mapped, handles })) {
      if (firstWith.has(mark)) leaders[leaderOf(at)] = leaderOf(firstWith.get(mark)!);
      else firstWith.set(mark, at);
    }
    for (const author of squashedAuthorsOf(signature, signatures)) leaders[leaderOf(at)] = leaderOf(author);
  });

  const people = Array.from(Map.groupBy(signatures, (_, at) => leaderOf(at)), ([leader, own]) => {
    const uses = new Map<string, number>();
    for (const { name, commits } of own) addTo(uses, name, commits);
    const rankOf = (name: string) =>
      PLACEHOLDER_NAME.test(foldName(name)) ? -1 : 2 * +mapped.has(name) + +(wordsOf(name).length > 1);
    const [{ name, email }] = own.sort((a, b) =>
      rankOf(b.name) - rankOf(a.name) || uses.get(b.name)! - uses.get(a.name)! ||
      comparePaths(`${a.name} ${a.email}`, `${b.name} ${b.email}`)
    );
    return { leader, name, email, commits: own.reduce((sum, { commits }) => sum + commits, 0) };
  }).sort((a, b) => b.commits - a.commits || comparePaths(a.email, b.email));
  const names = new Map<number, string>(), taken = new Set<string>();
  for (const { leader, name, email } of people) {
    names.set(leader, taken.has(name) ? `${name} (${email})` : name);
    taken.add(name);
  }
  return signatures.map(({ name, email }, at) => {
    const author = names.get(leaderOf(at))!;
    return { author, email, ...author !== name && { signedAs: name } };
  });
}

/** A commit's people from those who signed it, its author first. Squashing often lists the author again. */
export function creditsOf([first, ...others]: readonly Person[]): Credits {
  const coAuthors = others.filter(({ author }, at) =>
    author !== first.author && others.findIndex((other) => other.author === author) === at
  );
  return { ...first, ...coAuthors.length > 0 && { coAuthors } };
}

export type Credits = Pick<Commit, keyof Person | "coAuthors">;
