/** What a reader makes of a lock file. Every entry of the file becomes one of these, so none is lost. */
export type Entry =
  /** `registry` is the address of the registry, or of a file in it, where the entry gives one. */
  | { readonly name: string; readonly version: string; readonly registry?: string }
  /** An index that any package which is installed with this file may come from. */
  | { readonly index: string }
  | { readonly name: string; readonly reason: string }
  /** A package in a folder, which is relative to the lock file. */
  | { readonly name: string; readonly folder: string }
  /** A further file to read, relative to this one. */
  | { readonly include: string; readonly read: Reader };

/** Throws when the text is not of its format. */
export type Reader = (text: string) => Entry[];

export function unpinned(name: string): Entry {
  return { name, reason: "no exact version from a known registry" };
}

export function fromRegistry(registry: unknown, entry: Entry): Entry {
  return "version" in entry && typeof registry === "string" && registry ? { ...entry, registry } : entry;
}

export function notUnderstood(name: string): Entry {
  return { name, reason: "not understood" };
}

/** An unknown version of a format is still read, but may keep packages where the reader does not look. */
export function ofFormat(version: unknown, known: RegExp, entries: Entry[]): Entry[] {
  if (version === undefined && entries.length === 0) {
    throw new Error("it has neither a format version nor packages");
  }
  const written = typeof version === "object" ? JSON.stringify(version) : String(version);
  return version === undefined || known.test(written) ? entries : [...entries, {
    name: `format version ${written}`,
    reason: "it is unknown, so packages may have been missed",
  }];
}
