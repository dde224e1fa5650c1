import type { IndexedFile } from "../../index/indexed_file.ts";
import { comparePaths, extensionOf, fileNameOf } from "../../base/paths.ts";
import { languageById, languageOf } from "../../languages/mod.ts";

export interface LanguageShare {
  readonly name: string;
  readonly extensions: readonly string[];
  readonly fileCount: number;
  readonly lineCount: number;
  /** Of the lines in all listed languages. */
  readonly percentage: number;
}

const CODE = `
  TypeScript: ts tsx mts cts; JavaScript: js jsx mjs cjs; Python: py pyi pyw; Cython: pyx pxd; Go: go; Rust: rs;
  Java: java; Kotlin: kt kts; Scala: scala sc; Groovy: groovy gradle; Clojure: clj cljs cljc; C: c;
  C++: cc cpp cxx c++ hh hpp hxx inl ipp; CUDA: cu cuh; C#: cs csx; F#: fs fsi fsx; Visual Basic: vb;
  Objective-C: m mm; Swift: swift; Dart: dart; Ruby: rb rake gemspec; PHP: php phtml; Perl: pl pm; Lua: lua;
  R: r; Julia: jl; Elixir: ex exs; Erlang: erl hrl; Gleam: gleam; Haskell: hs lhs; OCaml: ml mli; Elm: elm;
  Zig: zig; Nim: nim; D: d; Crystal: cr; Lisp: lisp el; Scheme: scm rkt; Fortran: f f90 f95; Ada: adb ads;
  Pascal: pas; COBOL: cob cbl; Assembly: s asm; Solidity: sol; Verilog: v sv; VHDL: vhd vhdl; Tcl: tcl;
  Shell: sh bash zsh fish; PowerShell: ps1 psm1; Batch: bat cmd; Vim script: vim; Nix: nix; Vue: vue;
  Svelte: svelte; Astro: astro; SQL: sql; HCL: tf tfvars hcl; GDScript: gd; GLSL: glsl vert frag; Yacc: y`;
const OTHER = `
  HTML: html htm; CSS: css; SCSS: scss sass; Less: less; Markdown: md mdx markdown; reStructuredText: rst;
  AsciiDoc: adoc asciidoc; TeX: tex; JSON: json jsonc json5; YAML: yaml yml; TOML: toml; XML: xml xsd;
  Protocol Buffers: proto; GraphQL: graphql gql; Jupyter Notebook: ipynb; CMake: cmake; Makefile: mk`;

function byExtension(table: string): Map<string, string> {
  return new Map(
    table.split(";").flatMap((row) => {
      const [name, extensions] = row.trim().split(": ");
      return extensions.split(" ").map((extension) => [`.${extension}`, name] as const);
    }),
  );
}

const BY_EXTENSION = byExtension(`${CODE};${OTHER}`);
const CODE_NAMES: ReadonlySet<string> = new Set(byExtension(CODE).values());
const BY_NAME = new Map([
  ["makefile", "Makefile"],
  ["gnumakefile", "Makefile"],
  ["cmakelists.txt", "CMake"],
  ["dockerfile", "Dockerfile"],
  ["gemfile", "Ruby"],
  ["rakefile", "Ruby"],
]);
const HEADER_LANGUAGES = ["C", "C++", "Objective-C"];

export function isProgrammingLanguage(name: string): boolean {
  return CODE_NAMES.has(name);
}

/** Other people's code, and what a machine wrote, say nothing about what a project is written in. */
function isWrittenHere({ role }: IndexedFile): boolean {
  return role !== "vendored" && role !== "generated" && role !== "lock";
}

/** Each file's language. A `.h` file has that of most of the project's C-like files. */
export function languagesOfFiles(files: readonly IndexedFile[]): (string | undefined)[] {
  const names = files.map(({ path, languageId, parsed }) => {
    const isConfigured = languageId && !parsed.scriptLanguageId && languageId !== languageOf(path)?.id;
    return isConfigured
      ? BY_EXTENSION.get(languageById(languageId)!.extensions[0])
      : BY_NAME.get(fileNameOf(path).toLowerCase()) ?? BY_EXTENSION.get(extensionOf(path));
  });
  const counts = HEADER_LANGUAGES.map((name) =>
    names.filter((each, i) => each === name && isWrittenHere(files[i])).length
  );
  const header = HEADER_LANGUAGES[counts.indexOf(Math.max(...counts))];
  return names.map((name, i) => name ?? (extensionOf(files[i].path) === ".h" ? header : undefined));
}

export function summariseLanguages(
  files: readonly IndexedFile[],
  names: readonly (string | undefined)[],
): { languages: LanguageShare[]; primaryLanguage?: string } {
  const linesOf = (some: readonly IndexedFile[]) => some.reduce((sum, { parsed }) => sum + parsed.lines, 0);
  const groups = Map.groupBy(files, (file, i) => isWrittenHere(file) ? names[i] ?? "" : "");
  groups.delete("");
  const total = linesOf([...groups.values()].flat());
  const languages = [...groups].map(([name, group]) => ({
    name,
    extensions: [...new Set(group.map(({ path }) => extensionOf(path)))].filter(Boolean).sort(),
    fileCount: group.length,
    lineCount: linesOf(group),
    percentage: Math.round(1000 * linesOf(group) / (total || 1)) / 10,
  })).sort((a, b) => b.lineCount - a.lineCount || comparePaths(a.name, b.name));
  // The product's own language, even where its tests or its documents are longer.
  const productLines = (name: string) => linesOf(groups.get(name)!.filter(({ role }) => role === "source"));
  const [primary] = languages.filter(({ name }) => isProgrammingLanguage(name))
    .sort((a, b) => productLines(b.name) - productLines(a.name));
  return { languages, primaryLanguage: (primary ?? languages[0])?.name };
}
