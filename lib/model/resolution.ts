import type { Import } from "./tags.ts";

/** What an import resolver may know about the repository. */
export interface ProjectView {
  /** Every file, sorted. */
  readonly paths: readonly string[];
  has(path: string): boolean;
  /** The id of its language, which a config may have chosen. */
  languageOf(path: string): string | undefined;
  /** The files directly in a folder. */
  filesIn(folder: string): readonly string[];
  /** The files with this last segment. */
  filesNamed(fileName: string): readonly string[];
  /** The text of a file that some language claims with `isManifest`, or that passes `isManifestText`. */
  manifest(path: string): string | undefined;
  namespacesOf(path: string): readonly string[];
  filesInNamespace(namespace: string): readonly string[];
  importsOf(path: string): readonly Import[];
  /** Whether the file has a definition of this name, at any depth. */
  defines(path: string, name: string): boolean;
  /** Names a manifest that could not be understood. */
  report(path: string, message: string): void;
}

export interface Resolution {
  /** Empty when the import is external, or points inside the repository at nothing that we can find. */
  readonly files: readonly string[];
  /** True when the import opens a whole package, so that only the files whose names are used count. */
  readonly wholePackage?: boolean;
}

export interface ImportResolver {
  resolve(fromPath: string, imported: Import): Resolution;
  /** Whether an import that resolves to no file is surely a library's. Without this method, each is. */
  isLibrary?(fromPath: string, specifier: string): boolean;
  /**
   * The files whose names `path` can use with no import, such as its Go or Java package. It may include `path`.
   * Give the same array for a whole package: a copy per file is quadratic.
   */
  siblings?(path: string): readonly string[];
}
