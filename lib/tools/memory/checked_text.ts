import { RepoloreError } from "../../base/errors.ts";
import { credentialIn } from "../../secrets/credentials.ts";

/** Text that is about to be stored: trimmed, with plain line ends, within its limit, and holding no credential. */
export function checkedText(name: string, text: string, limit: number, { mayBeEmpty = false } = {}): string {
  if (text.length > limit) {
    throw new RepoloreError(
      "too_large",
      `${name} has ${text.length} characters, and the limit is ${limit}. Shorten it. Nothing was written.`,
    );
  }
  const clean = text.replace(/\r\n?/g, "\n").toWellFormed().trim();
  const credential = credentialIn(clean);
  const fault = clean === "" && !mayBeEmpty
    ? "is empty"
    : clean.includes("\0")
    ? "holds a NUL character"
    : credential &&
      `seems to hold ${credential}, and the memory gets committed. Say where the credential is kept instead`;
  if (fault) throw new RepoloreError("invalid_argument", `${name} ${fault}. Nothing was written.`);
  return clean;
}
