/** An author or co-author of a commit. */
export interface Person {
  /** The one name of this person in the whole history, which nobody else there has. */
  readonly author: string;
  /** The address on this commit, after `.mailmap`. */
  readonly email: string;
  /** The name on this commit, where it is another. */
  readonly signedAs?: string;
}

const BOT_NAME =
  /\[bot\]|[-_ .]bot$|^bot$|^(?:dependabot|renovate|greenkeeper|github[- ]actions|pre-commit-ci|semantic-release|mergify|bors)\b|\b(?:buildmaster|automation|robot)$/i;
const BOT_ADDRESS = /\[bot\]@|^(?:bot|actions?)@|[-_.]bot@/i;
/** Coding agents sign as co-authors, and cannot be asked or review. */
const AGENT_ADDRESS =
  /^no-?reply@(?:anthropic\.com|openai\.com|aider\.chat)$|^(?:\d+\+)?(?:copilot|cursoragent|codex)@/i;

export function isBot({ author, email }: Person): boolean {
  return BOT_NAME.test(author) || BOT_ADDRESS.test(email) || AGENT_ADDRESS.test(email);
}

/** The GitHub handle in a private address, in lower case. */
export function handleIn(email: string): string | undefined {
  return /^(?:\d+\+)?([^@]+)@users\.noreply\.github\.com$/.exec(email.toLowerCase())?.[1];
}

/** Without case, accents, spaces and punctuation. */
export function foldName(name: string): string {
  return name.normalize("NFKD").toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}
