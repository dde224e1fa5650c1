/** Short names for long paths. */

const LONGEST_PATH = 44;
const LONGEST_LABEL = 22;

/** Keeps the top folder and the name, which tell paths apart best. */
export function shortPath(path: string): string {
  const parts = path.split("/");
  return path.length > LONGEST_PATH && parts.length > 3 ? `${parts[0]}/…/${parts.at(-1)}` : path;
}

/** A file goes by its name, and a folder by the first part of its path that no other node has. */
export function labelsOf(nodes: readonly { id: string; isFolder: boolean }[]): Map<string, string> {
  const named = nodes.map(({ id, isFolder }) => {
    const parts = id.split("/");
    const isOwn = (_: string, i: number) =>
      !nodes.some((other) => other.id !== id && other.id.startsWith(`${parts.slice(0, i + 1).join("/")}/`));
    const own = isFolder ? parts.findIndex(isOwn) : -1, at = own < 0 ? parts.length - 1 : own;
    return { id, parts, at, name: parts[at] + (isFolder ? "/" : "") };
  });
  const namesakes = Map.groupBy(named, ({ name }) => name);
  return new Map(named.map(({ id, parts, at, name }) => {
    const others = namesakes.get(name)!.filter((other) => other.id !== id);
    const telling = parts.slice(0, at).find((part, i) =>
      others.length > 0 && others.every((other) => other.parts[i] !== part)
    );
    const label = telling === undefined ? name : `${telling}: ${name}`;
    return [id, label.length > LONGEST_LABEL ? `${label.slice(0, LONGEST_LABEL - 1)}…` : label];
  }));
}
