/** What Universal Ctags takes for the functions, methods and types of a set of files. */

export interface Tag {
  readonly path: string;
  readonly name: string;
  readonly kind: string;
  readonly line: number;
}

/** By our language id: Ctags' name for the language, and its kinds that are functions, methods or types. */
export const CTAGS_LANGUAGES: Readonly<Record<string, readonly [name: string, kinds: string]>> = {
  c: ["C", "function struct union enum typedef"],
  cpp: ["C++", "function class struct union enum typedef"],
  objc: [
    "ObjectiveC",
    "function method class interface implementation protocol category struct enum typedef",
  ],
  csharp: ["C#", "method class struct interface enum typedef"],
  go: ["Go", "func methodSpec struct interface type talias"],
  java: ["Java", "method class interface enum annotation"],
  javascript: ["JavaScript", "function method generator getter setter class"],
  typescript: ["TypeScript", "function method generator class interface enum alias"],
  // Ctags has no parser for TSX. That of TypeScript reads most of it.
  tsx: ["TypeScript", "function method generator class interface enum alias"],
  python: ["Python", "function member class"],
  rust: ["Rust", "function method struct enum interface typedef"],
  ruby: ["Ruby", "method singletonMethod class module"],
  php: ["PHP", "function class interface trait"],
  kotlin: ["Kotlin", "method class object interface typealias"],
  elixir: ["Elixir", "function macro guard delegate callback operator module protocol implementation type"],
  lua: ["Lua", "function"],
  bash: ["Sh", "function"],
  markdown: ["Markdown", "chapter section subsection subsubsection l4subsection l5subsection"],
};

/** Such as "Universal Ctags 6.2.0". */
export function ctagsVersion(): string {
  const { stdout } = new Deno.Command("ctags", { args: ["--version"] }).outputSync();
  return new TextDecoder().decode(stdout).split(/[,(\n]/, 1)[0];
}

export async function runCtags(root: string, languageId: string, paths: readonly string[]): Promise<Tag[]> {
  const [language, kinds] = CTAGS_LANGUAGES[languageId];
  const child = new Deno.Command("ctags", {
    // No options file is read: the repository may have one.
    args: [
      "--quiet",
      "--options=NONE",
      "--output-format=json",
      "--fields=+nK",
      "--sort=no",
      // No tags under names that Ctags makes up for what has none.
      "--extras=-{anonymous}",
      `--language-force=${language}`,
      ...["-f", "-", "-L", "-"],
    ],
    cwd: root,
    stdin: "piped",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  const list = new Blob([paths.map((path) => `${path}\n`).join("")]).stream().pipeTo(child.stdin);
  const [{ success, stdout, stderr }] = await Promise.all([child.output(), list]);
  if (!success) throw new Error(`ctags failed: ${new TextDecoder().decode(stderr)}`);
  const wanted = new Set(kinds.split(" "));
  return new TextDecoder().decode(stdout).split("\n").filter((line) => line !== "")
    .map((line): Tag => JSON.parse(line)).filter(({ kind }) => wanted.has(kind));
}

type Exclusion = readonly [label: string, applies: (tag: Tag, sourceLine: string) => boolean];

/** The classes of tag that are no named function, method or type. Each is told from the tag and its line alone. */
const EXCLUSIONS: Readonly<Record<string, readonly Exclusion[]>> = {
  kotlin: [
    // Ctags' switch for made-up names does not reach this parser.
    ["anonymous", ({ name }) => name === "<lambda>" || name === "<anonymous>"],
    [
      "loop or lambda variable",
      ({ kind }, line) => kind === "method" && !/\bfun\b/.test(line) && /->|\b(?:for|when) \(/.test(line),
    ],
    ["unnamed companion", (_, line) => /\bcompanion object *(?:[:{]|$)/.test(line)],
  ],
  lua: [[
    "value of a call",
    (_, line) => /=\s*[\w.:]+\s*[({]/.test(line) && !/=\s*function\b|^\s*(?:local )?function\b/.test(line),
  ]],
  objc: [
    [
      "bracketed word taken for a category",
      ({ kind }, line) => kind === "category" && !/@(?:interface|implementation)/.test(line),
    ],
    [
      "parameter or enumerator taken for a typedef",
      ({ kind, name }, line) =>
        kind === "typedef" &&
        (line.trim() === "};" || (line.includes("(^") && line.trimEnd().endsWith(`${name});`))),
    ],
  ],
};

export function exclusionOf(tag: Tag, languageId: string, sourceLine: string): string | undefined {
  return EXCLUSIONS[languageId]?.find(([, applies]) => applies(tag, sourceLine))?.[0];
}
