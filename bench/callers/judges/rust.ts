/**
 * rust-analyzer's verdicts, from its LSIF index. It is given the crates as a rust-project.json, so that build
 * scripts and procedural macros never run. Crates from a registry are not loaded.
 * Usage: deno run -A bench/callers/judges/rust.ts REPO LIBRARY, where LIBRARY holds the source of `std` and `core`
 */

import { dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { parse } from "smol-toml";
import { listOf, stringOf, tableOf } from "../../../lib/manifests/values.ts";
import { git, temporaryFolder } from "../../support/checkout.ts";
import { print } from "../verdicts.ts";

const [original, library] = Deno.args.map((path) => Deno.realPathSync(path));
// Only files below the rust-project.json are indexed, so it is written into a copy.
using scratch = temporaryFolder();
const repo = scratch.path;
const files = git(original, "ls-files", "-z", "*.rs", "*Cargo.toml").split("\0").filter(Boolean).map(
  (path) => {
    Deno.mkdirSync(dirname(join(repo, path)), { recursive: true });
    Deno.copyFileSync(join(original, path), join(repo, path));
    return join(repo, path);
  },
);

/** Cargo's targets: those that a manifest lists, and those that it finds by their place. */
function findCrates() {
  const manifests = files.filter((path) => path.endsWith("/Cargo.toml"))
    .map((path) => ({ folder: dirname(path), toml: parse(Deno.readTextFileSync(path)) }));
  const shared = tableOf(manifests.find(({ toml }) => toml.workspace)?.toml, "workspace", "package");
  const targets = manifests.filter(({ toml }) => toml.package).flatMap(({ folder, toml }) => {
    const lib = join(folder, stringOf(tableOf(toml.lib).path) ?? "src/lib.rs");
    const listed = ["bin", "test", "example", "bench"].flatMap((kind) => listOf(toml[kind]))
      .map((target) => join(folder, stringOf(tableOf(target).path) ?? ""));
    const placed = tableOf(toml.package).autotests === false
      ? /^(?:src\/main|(?:src\/bin|examples|benches)\/[^/]+(?:\/main)?)\.rs$/
      : /^(?:src\/main|(?:src\/bin|examples|benches|tests)\/[^/]+(?:\/main)?)\.rs$/;
    return files.filter((path) =>
      path === lib || listed.includes(path) || placed.test(relative(folder, path))
    )
      .map((root) => ({ root, toml, folder, isLibrary: root === lib }));
  });
  return targets.map(({ root, toml, folder }) => ({
    root_module: root,
    edition: stringOf(tableOf(toml.package).edition) ?? stringOf(shared.edition) ?? "2015",
    source: { include_dirs: [repo], exclude_dirs: [] },
    cfg: ["test", "unix", ...Object.keys(tableOf(toml.features)).map((name) => `feature="${name}"`)],
    deps: targets.flatMap((other, crate) => {
      const name = String(tableOf(other.toml.package).name);
      const isNeeded = other.folder === folder ||
        ["dependencies", "dev-dependencies"].some((table) => name in tableOf(toml[table]));
      return other.isLibrary && other.root !== root && isNeeded
        ? { crate, name: name.replaceAll("-", "_") }
        : [];
    }),
  }));
}

/** The fields that are read of LSIF's vertices and edges. */
interface Element {
  id: number;
  label: string;
  uri: string;
  start: { line: number; character: number };
  end: { character: number };
  result: { contents: { value: string } };
  outV: number;
  inV: number;
  inVs: number[];
}

function index(): Element[] {
  // Left to itself, it asks Cargo about the standard library, which needs a download.
  const standard = ["core", "alloc", "std"].map((name, place, names) => ({
    display_name: name,
    root_module: join(library, name, "src/lib.rs"),
    edition: "2024",
    cfg: ["unix"],
    deps: names.slice(0, place).map((name, crate) => ({ crate, name })),
  }));
  const project = { sysroot_src: library, sysroot_project: { crates: standard }, crates: findCrates() };
  Deno.writeTextFileSync(join(repo, "rust-project.json"), JSON.stringify(project));
  const { success, stdout } = new Deno.Command("rust-analyzer", {
    args: ["lsif", repo],
    cwd: repo,

    env: { CARGO_NET_OFFLINE: "true" },
    stderr: "inherit",
  }).outputSync();
  if (!success) throw new Error("rust-analyzer failed.");
  return new TextDecoder().decode(stdout).trim().split("\n").map((line) => JSON.parse(line));
}

const elements = index();
const byId = new Map(elements.map((element) => [element.id, element]));
const edges = (label: string) =>
  new Map(elements.filter((edge) => edge.label === label).map(({ outV, inV }) => [outV, inV]));
const meanings = edges("next"), hovers = edges("textDocument/hover");

for (const { outV, inVs } of elements.filter(({ label }) => label === "contains")) {
  const file = fileURLToPath(byId.get(outV)!.uri), path = relative(repo, file);
  if (path.startsWith("..")) continue;
  const lines = Deno.readTextFileSync(file).split("\n");
  for (const { id, start, end } of inVs.map((id) => byId.get(id)!)) {
    const text = lines[start.line], name = text.slice(start.character, end.character);
    if (!/^\w+$/.test(name)) continue;
    const meaning = meanings.get(id)!, place = { path, line: start.line + 1 };
    // A hover is the path of the item's container, then its declaration, headed by its `impl` or `trait`.
    const hover = byId.get(hovers.get(meaning) ?? -1)?.result.contents.value ?? "";
    const [container = "", declaration = ""] = Array.from(
      hover.matchAll(/```rust\n([^]*?)\n```/g),
      (m) => m[1],
    );
    if (/\bfn\s+$/.test(text.slice(0, start.character))) {
      // A function at the top of a test or a benchmark has no container, so its own signature comes first.
      const owner = /\bfn /.test(container) ? undefined : /\b([A-Z]\w*)$/.exec(container)?.[1];
      // A method of `&T` or of a slice has no name to be asked by.
      if (!owner && /\bself\b/.test(declaration)) continue;
      print({ def: String(meaning), name: owner ? `${owner}.${name}` : name, ...place });
    } else if (/^(?:::<.*>)?\(/.test(text.slice(end.character))) {
      print({ call: name, ...place, to: String(meaning), virtual: /^[^\n]*\btrait /.test(declaration) });
    }
  }
}
