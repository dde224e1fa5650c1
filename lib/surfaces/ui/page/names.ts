/** Short names for long paths. */

const LONGEST_PATH = 44;

/** Keeps the top folder and the name, which tell paths apart best. */
export function shortPath(path: string): string {
  const parts = path.split("/");
  return path.length > LONGEST_PATH && parts.length > 3 ? `${parts[0]}/…/${parts.at(-1)}` : path;
}
