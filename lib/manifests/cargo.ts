import { type DeclaredEntry, type DependencyScope, lineOf, type ManifestReader, needs } from "./manifest.ts";
import { identityOf, listOf, parseToml, stringOf, stringsOf, tableOf } from "./values.ts";

const SECTIONS = {
  "dependencies": "runtime",
  "build-dependencies": "build",
  "dev-dependencies": "dev",
} as const;

function cratesIn(table: unknown, scope: DependencyScope = "runtime") {
  return Object.entries(tableOf(table)).map(([alias, value]) => {
    const { package: name, version = value, optional, path, workspace } = tableOf(value);
    return {
      name: stringOf(name) ?? alias,
      version: stringOf(version),
      scope: optional ? "optional" : scope,
      alias,
      folder: stringOf(path),
      isInherited: Boolean(workspace),
    };
  });
}

export function readCargoToml(text: string) {
  const toml = parseToml(text), workspace = tableOf(toml.workspace);
  const targets = (kind: string) =>
    listOf(toml[kind]).map((each) => ({
      name: stringOf(tableOf(each).name),
      path: stringOf(tableOf(each).path),
    }));
  const [library] = targets("lib"), identity = identityOf(tableOf(toml.package));
  return {
    ...identity,
    requires: [
      needs(
        "Rust",
        stringOf(tableOf(toml.package)["rust-version"]) ?? tableOf(workspace.package)["rust-version"],
      ),
    ],
    dependencies: [toml, ...Object.values(tableOf(toml.target))].flatMap((holder) =>
      Object.entries(SECTIONS).flatMap(([section, scope]) => cratesIn(tableOf(holder)[section], scope))
    ),
    members: stringsOf(workspace.members),
    /** What the workspace's members may inherit. */
    shared: cratesIn(workspace.dependencies),
    /** What is built in place of a registry's or a git repository's crates. */
    patches: Object.values(tableOf(toml.patch)).flatMap((table) => cratesIn(table)),
    library: { name: library?.name ?? identity.name, path: library?.path ?? "src/lib.rs" },
    binaries: targets("bin"),
    targetPaths: ["lib", "bin", "test", "example", "bench"].flatMap(targets).flatMap(({ path }) =>
      path ?? []
    ),
  };
}

export const cargoToml: ManifestReader = {
  ecosystem: "Cargo",
  matches: /\/Cargo\.toml$/,
  read({ text }) {
    const cargo = readCargoToml(text);
    const binaries = cargo.binaries.map(({ name, path }): DeclaredEntry => ({
      type: "bin",
      declared: `bin ${name}`,
      candidates: path ? [path] : [`src/bin/${name}.rs`, `src/bin/${name}/main.rs`, "src/main.rs"],
      line: lineOf(text, `"${name}"`, "[[bin]]"),
    }));
    return {
      ...cargo,
      entries: cargo.name === undefined ? [] : [
        ...binaries,
        { type: "bin", declared: `bin ${cargo.name}`, candidates: ["src/main.rs"] },
        { type: "export", declared: `crate ${cargo.name}`, candidates: [cargo.library.path] },
      ],
      tasks: [
        { goal: "build", command: "cargo build" },
        { goal: "test", command: cargo.members.length > 0 ? "cargo test --workspace" : "cargo test" },
      ],
    };
  },
};
