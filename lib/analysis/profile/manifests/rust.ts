import { listOf, stringOf, stringsOf, type Table, tableOf } from "../../../languages/manifests.ts";
import { identityOf } from "./javascript.ts";
import {
  type DeclaredEntry,
  dependenciesOf,
  type Dependency,
  type DependencyScope,
  lineOf,
  type ManifestReader,
  needs,
} from "./manifest.ts";
import { parseToml } from "./parsers.ts";

const SECTIONS: readonly (readonly [string, DependencyScope])[] = [
  ["dependencies", "runtime"],
  ["build-dependencies", "build"],
  ["dev-dependencies", "dev"],
];

function crates(holder: Table): Dependency[] {
  return SECTIONS.flatMap(([section, scope]) =>
    dependenciesOf(tableOf(holder[section]), scope).map((each): Dependency => {
      const details = tableOf(holder, section, each.name);
      return {
        ...each,
        name: stringOf(details.package) ?? each.name,
        scope: details.optional ? "optional" : scope,
      };
    })
  );
}

export const cargoToml: ManifestReader = {
  ecosystem: "Cargo",
  matches: /\/Cargo\.toml$/,
  async read({ text }) {
    const toml = await parseToml(text);
    const identity = identityOf(tableOf(toml.package));
    const members = stringsOf(tableOf(toml.workspace).members);
    const binaries = listOf(toml.bin).map((each): DeclaredEntry => {
      const [name, path] = [stringOf(tableOf(each).name), stringOf(tableOf(each).path)];
      return {
        type: "bin",
        declared: `bin ${name}`,
        candidates: path ? [path] : [`src/bin/${name}.rs`, `src/bin/${name}/main.rs`, "src/main.rs"],
        line: lineOf(text, `"${name}"`, "[[bin]]"),
      };
    });
    const library = stringOf(tableOf(toml.lib).path) ?? "src/lib.rs";
    const rustVersion = stringOf(tableOf(toml.package)["rust-version"]) ??
      tableOf(toml, "workspace", "package")["rust-version"];
    return {
      ...identity,
      requires: [needs("Rust", rustVersion)],
      dependencies: [toml, ...Object.values(tableOf(toml.target))].flatMap((each) => crates(tableOf(each))),
      members,
      entries: identity.name === undefined ? [] : [
        ...binaries,
        { type: "bin", declared: `bin ${identity.name}`, candidates: ["src/main.rs"] },
        { type: "export", declared: `crate ${identity.name}`, candidates: [library] },
      ],
      tasks: [
        { goal: "build", command: "cargo build" },
        { goal: "test", command: members.length > 0 ? "cargo test --workspace" : "cargo test" },
      ],
    };
  },
};
