import ignore, { type Ignore } from "ignore";

interface Layer {
  /** Where, in an absolute path, the part below the ignore file's folder starts. */
  readonly offset: number;
  readonly matcher: Ignore;
}

export function compilePatterns(patterns: string | readonly string[] | Ignore): Ignore {
  return ignore({ ignorecase: false, allowRelativePaths: true }).add(patterns);
}

/**
 * The ignore files in force in one folder, with git's precedence: the deepest file that speaks decides.
 * Paths are absolute, with forward slashes; a folder's ends with one.
 */
export class IgnoreRules {
  static readonly NONE: IgnoreRules = new IgnoreRules([]);

  private constructor(private readonly deepestFirst: readonly Layer[]) {}

  get isEmpty(): boolean {
    return this.deepestFirst.length === 0;
  }

  /** Adds the ignore file of `folder`, if it has one. */
  with(folder: string, matcher: Ignore | undefined): IgnoreRules {
    return matcher ? new IgnoreRules([{ offset: folder.length, matcher }, ...this.deepestFirst]) : this;
  }

  /** For a direct child of the folder that these rules are for. */
  ignores(path: string): boolean {
    for (const { offset, matcher } of this.deepestFirst) {
      const { ignored, unignored } = matcher.test(path.slice(offset));
      if (ignored || unignored) return ignored;
    }
    return false;
  }

  /** The rules inside a child folder; undefined when it is ignored. */
  enter(folder: string): IgnoreRules | undefined {
    if (this.ignores(folder)) return undefined;
    if (this.deepestFirst.length < 2) return this;
    // A matcher holds everything below a folder that it ignores as ignored, even when a deeper file has
    // taken that folder back. So it is told of the exception.
    return new IgnoreRules(this.deepestFirst.map((layer) => {
      const below = folder.slice(layer.offset);
      if (!layer.matcher.ignores(below)) return layer;
      const exception = `!/${below.replace(/[\\*?[\]]/g, "\\$&")}`;
      return { offset: layer.offset, matcher: compilePatterns(layer.matcher).add(exception) };
    }));
  }
}

/** The folder, with its final slash, that holds a file or a folder; "" at the top. */
export function parentOf(path: string): string {
  return path.length < 2 ? "" : path.slice(0, path.lastIndexOf("/", path.length - 2) + 1);
}
