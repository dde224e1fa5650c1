/**
 * Small projects, and edits to them. A module is data that each language writes in its own way, so that most names
 * resolve and an edit changes one thing: a return type, a supertype, a barrel.
 */
import { posix } from "node:path";
import * as fc from "fast-check";

/** Where each type starts out. Two folders have a `Lamp`. */
const HOMES = {
  "core/lamp": "Lamp",
  "core/door": "Door",
  "util/gate": "Gate",
  "util/lamp": "Lamp",
  "app/web/fan": "FanBelt",
  "app/shed": "Shed",
};
const BARRELS = ["core/index", "util/index"];
const PLACES = [...Object.keys(HOMES), ...BARRELS];
const TYPES = [...new Set(Object.values(HOMES))];
const METHODS = ["Open", "ShutDown"];

/** Every name that a project may define. */
export const NAMES = [...TYPES, ...TYPES.map((type) => `Make${type}`), ...METHODS];

/** A type and its `Make` function, as imported from a module. */
interface Import {
  readonly name: string;
  readonly from: string;
}

interface Module {
  /** Without it the module holds only its re-exports. */
  readonly type?: string;
  readonly base: Import | null;
  readonly method: string;
  /** What the method and the `Make` function return. */
  readonly returns: Import;
  /** Written as `MakeName().Method()`. */
  readonly calls: readonly (readonly [Import, string])[];
  /** Without `alias`, everything in the module. */
  readonly reexports: readonly (Import & { alias: string | null })[];
  readonly blankLines: number;
}

export type Project = Record<string, Module>;

export type Edit =
  | { at: string; change: Partial<Module> }
  | { at: string; moveTo: string }
  | { at: string; remove: true };

const place = fc.constantFrom(...PLACES), home = fc.constantFrom(...Object.keys(HOMES));
const barrel = fc.constantFrom(...BARRELS);
const type = fc.constantFrom(...TYPES), method = fc.constantFrom(...METHODS);
const imported = fc.tuple(home, fc.option(barrel, { freq: 2 }))
  .map(([at, through]) => ({ name: HOMES[at], from: through ?? at }));
const base = fc.option(imported, { freq: 3 });
const calls = fc.array(fc.tuple(imported, method), { minLength: 1, maxLength: 3 });
const reexports = fc.array(
  fc.tuple(imported, fc.option(type, { freq: 2 })).map(([each, alias]) => ({ ...each, alias })),
  { maxLength: 3 },
);

function moduleAt(at: string): fc.Arbitrary<Module> {
  // A barrel starts with its folder's modules, and the second passes on the first.
  const sources = PLACES.filter((each) =>
    each !== at && (posix.dirname(each) === posix.dirname(at) || each === BARRELS[0])
  );
  return fc.record({ base, method, returns: imported, calls }).map((parts) => ({
    ...parts,
    type: HOMES[at],
    reexports: at in HOMES ? [] : sources.map((from) => ({ name: "", from, alias: null })),
    blankLines: 0,
  }));
}

export const project: fc.Arbitrary<Project> = fc.record(
  Object.fromEntries(PLACES.map((at) => [at, moduleAt(at)])),
);

const changing = (at: fc.Arbitrary<string>, parts: object) => fc.record({ at, change: fc.record(parts) });

/** One for each kind of edit. */
export const EDITS: fc.Arbitrary<Edit>[] = [
  changing(home, { returns: imported }),
  changing(home, { base }),
  changing(barrel, { reexports }),
  changing(home, { method }),
  changing(home, { type }),
  changing(home, { calls, blankLines: fc.nat(3) }),
  fc.record({ at: place, moveTo: place }),
  fc.record({ at: place, remove: fc.constant(true as const) }),
];

/** The project after the edit. A module that is gone comes back, as it was at `start`, when it is changed. */
export function edited(before: Project, step: Edit, start: Project): Project {
  const { [step.at]: module = start[step.at], ...others } = before;
  if ("change" in step) return { ...others, [step.at]: { ...module, ...step.change } };
  return "moveTo" in step ? { ...others, [step.moveTo]: module } : others;
}

interface Writer {
  readonly fixed?: Record<string, string>;
  pathOf(at: string): string;
  /** `imports` holds what the module uses from elsewhere, once for each name. */
  header(module: Module, imports: readonly Import[], at: string): string[];
  definitions(module: Module, at: string): string[];
}

const folderOf = posix.dirname;
const relative = (at: string, to: string) => `./${posix.relative(folderOf(at), to)}`;
const dotted = (at: string, separator = ".") => at.replace(/\/index$/, "").replaceAll("/", separator);
const distinct = (lines: string[]) => [...new Set(lines)];

function ecmascript(extension: string, annotation: (type: string) => string): Writer {
  return {
    pathOf: (at) => `${at}.${extension}`,
    header: ({ reexports }, imports, at) => [
      ...imports.map(({ name, from }) => `import { ${name}, Make${name} } from "${relative(at, from)}";`),
      ...reexports.map(({ name, from, alias }) =>
        `export ${alias ? `{ ${name} as ${alias}, Make${name} as Make${alias} }` : "*"} from "${
          relative(at, from)
        }";`
      ),
    ],
    definitions({ type, base, method, returns: { name }, calls }) {
      const rest = `()${annotation(name)} { return new ${name}(); }`;
      return [
        `export class ${type} ${base ? `extends ${base.name} ` : ""}{\n  ${method}${rest}\n}`,
        `export function Make${type}${rest}`,
        ...calls.map(([{ name }, method]) => `Make${name}().${method}();`),
      ];
    },
  };
}

/** Another Go package's name is written after the last part of its path. */
function inGo({ from }: Import, at: string, name: string) {
  return folderOf(from) === folderOf(at) ? name : `${posix.basename(folderOf(from))}.${name}`;
}

export const WRITERS: Record<string, Writer> = {
  typescript: ecmascript("ts", (type) => `: ${type}`),
  javascript: ecmascript("js", () => ""),
  python: {
    pathOf: (at) => `${at.replace("index", "__init__")}.py`,
    header: ({ reexports }, imports) => [
      ...imports.map(({ name, from }) => `from ${dotted(from)} import ${name}, Make${name}`),
      ...reexports.map(({ name, from, alias }) =>
        `from ${dotted(from)} import ${alias ? `${name} as ${alias}, Make${name} as Make${alias}` : "*"}`
      ),
    ],
    definitions: ({ type, base, method, returns, calls }) => [
      `class ${type}(${base?.name ?? ""}):\n    def ${method}(self) -> ${returns.name}: ...`,
      `def Make${type}() -> ${returns.name}: ...`,
      ...calls.map(([{ name }, method]) => `Make${name}().${method}()`),
    ],
  },
  go: {
    fixed: { "go.mod": "module example.com/m\n" },
    pathOf: (at) => `${at}.go`,
    header: ({ reexports }, imports, at) => [
      `package ${posix.basename(folderOf(at))}`,
      ...distinct([...imports, ...reexports].map(({ from }) => folderOf(from)))
        .filter((folder) => folder !== folderOf(at)).map((folder) => `import "example.com/m/${folder}"`),
      ...reexports.flatMap((each) => each.alias ? `type ${each.alias} = ${inGo(each, at, each.name)}` : []),
    ],
    definitions({ type, base, method, returns, calls }, at) {
      const result = inGo(returns, at, returns.name), embedded = base ? inGo(base, at, base.name) : "";
      return [
        // Whether a type implements it changes with that type's methods.
        type === "Gate"
          ? `type ${type} interface {\n  ${method}() ${result}\n}`
          : `type ${type} struct { ${embedded} }\nfunc (${type}) ${method}() (r ${result}) { return }`,
        `func Make${type}() (r ${result}) { return }`,
        ...calls.map(([each, method]) => `var _ = ${inGo(each, at, `Make${each.name}`)}().${method}()`),
      ];
    },
  },
  // Java has no barrels, so an import through one takes its whole package.
  java: {
    pathOf: (at) => `${at}.java`,
    header: (_, imports, at) => [
      `package ${dotted(folderOf(at))};`,
      ...imports.map(({ name, from }) => `import ${dotted(folderOf(from))}.${from in HOMES ? name : "*"};`),
    ],
    definitions: ({ type, base, method, returns, calls }) => [
      `public class ${type} ${base ? `extends ${base.name} ` : ""}{`,
      `  public ${returns.name} ${method}() { return null; }`,
      `  public static ${returns.name} Make${type}() {`,
      ...calls.map(([{ name }, method]) => `    ${name}.Make${name}().${method}();`),
      "    return null;\n  }\n}",
    ],
  },
  csharp: {
    pathOf: (at) => `${at}.cs`,
    header: ({ reexports }, imports, at) => [
      ...reexports.map(({ name, from, alias }) =>
        `global using ${alias ? `${alias} = ${dotted(folderOf(from))}.${name}` : dotted(folderOf(from))};`
      ),
      ...distinct(imports.flatMap(({ from }) => from in HOMES ? `using ${dotted(folderOf(from))};` : [])),
      `namespace ${dotted(folderOf(at))};`,
    ],
    definitions: ({ type, base, method, returns, calls }) => [
      `public class ${type} ${base ? `: ${base.name} ` : ""}{`,
      `  public ${base ? "override" : "virtual"} ${returns.name} ${method}() => null;`,
      `  public static ${returns.name} Make${type}() {`,
      ...calls.map(([{ name }, method]) => `    ${name}.Make${name}().${method}();`),
      "    return null;\n  }\n}",
    ],
  },
  rust: {
    fixed: {
      "Cargo.toml": `[package]\nname = "m"\n`,
      "src/lib.rs": "mod app;\nmod core;\nmod util;",
      "src/app.rs": "pub mod shed;\npub mod web { pub mod fan; }",
    },
    pathOf: (at) => `src/${at.replace("index", "mod")}.rs`,
    header: ({ reexports }, imports, at) => [
      ...Object.keys(HOMES).filter((each) => BARRELS.includes(at) && folderOf(each) === folderOf(at))
        .map((each) => `pub mod ${posix.basename(each)};`),
      ...imports.map(({ name, from }) => `use crate::${dotted(from, "::")}::{${name}, Make${name}};`),
      ...reexports.map(({ name, from, alias }) =>
        `pub use crate::${dotted(from, "::")}::${
          alias ? `{${name} as ${alias}, Make${name} as Make${alias}}` : "*"
        };`
      ),
    ],
    definitions({ type, base, method, returns, calls }) {
      const body = `{\n    fn ${method}(&self) -> ${returns.name} { todo!() }\n}`;
      return [
        // Only a trait can be a supertype, so any base stands for the one trait.
        type === "Gate"
          ? `pub trait ${type} ${body}`
          : `pub struct ${type};\nimpl ${base ? "crate::util::gate::Gate for " : ""}${type} ${body}`,
        `pub fn Make${type}() -> ${returns.name} {`,
        ...calls.map(([{ name }, method]) => `    Make${name}().${method}();`),
        "    todo!()\n}",
      ];
    },
  },
  c: {
    pathOf: (at) => `${at}.${at === "app/shed" ? "c" : "h"}`,
    header: ({ reexports }, imports, at) =>
      distinct([...imports, ...reexports].map(({ from }) => `#include "${relative(at, from)}.h"`)),
    definitions: ({ type, base, method, returns, calls }) => [
      `struct ${type} { ${base ? `struct ${base.name} base;` : "int id;"} };`,
      `struct ${returns.name} *${method}(void *self) { return 0; }`,
      `struct ${returns.name} *Make${type}(void) {`,
      ...calls.map(([{ name }, method]) => `  ${method}(Make${name}());`),
      "  return 0;\n}",
    ],
  },
};

/** The text of each file, by its path. */
export function filesOf(modules: Project, writer: Writer): Record<string, string> {
  const texts = Object.entries(modules).map(([at, module]) => {
    const { type, base, returns, calls, blankLines } = module;
    const used = type ? [returns, ...base ? [base] : [], ...calls.map(([each]) => each)] : [];
    const imports = [...new Map(used.map((each) => [each.name, each])).values()];
    const lines = [
      ...writer.header(module, imports.filter(({ name }) => name !== type), at),
      ...type ? writer.definitions(module, at) : [],
    ];
    return [writer.pathOf(at), `${"\n".repeat(blankLines)}${lines.join("\n")}\n`];
  });
  return { ...writer.fixed, ...Object.fromEntries(texts) };
}
