/** Names in source, and short names for long paths. */

export const NAME = /([\p{L}\p{N}_$]+)/gu;

const LONGEST_PATH = 44;

/** Keeps the top folder and the name, which tell paths apart best. */
export function shortPath(path: string): string {
  const parts = path.split("/");
  return path.length > LONGEST_PATH && parts.length > 3 ? `${parts[0]}/…/${parts.at(-1)}` : path;
}
