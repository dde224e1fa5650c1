import { append } from "../../base/collections.ts";
import { memberTest } from "../../manifests/members.ts";
import { type Dependency, type Manifest, SCOPES } from "../../manifests/manifest.ts";

export interface StackDependency extends Dependency {
  /** The manifests that ask for it in this scope. */
  readonly askedBy: readonly string[];
}

/** The manifests of one package system, taken together. */
export interface StackEcosystem {
  readonly name: string;
  readonly manifests: readonly string[];
  readonly requires: readonly string[];
  /** Each once, in its strongest scope, the most asked for first. The project's own packages are left out. */
  readonly dependencies: readonly StackDependency[];
}

export interface WorkspaceLayout {
  readonly path: string;
  /** The members' folders. */
  readonly members: readonly string[];
}

/** `manifests` come shallowest first. A Makefile has commands, and is no stack. */
export function ecosystemsOf(manifests: readonly Manifest[]): StackEcosystem[] {
  return [...Map.groupBy(manifests, ({ ecosystem }) => ecosystem)].filter(([name]) => name !== "Make")
    .map(([name, group]) => {
      const keyOf = (text = "") => name === "Python" ? text.toLowerCase().replace(/[_.]/g, "-") : text;
      const own = new Set(group.map((manifest) => keyOf(manifest.name)));
      const asks = new Map<string, (Dependency & { path: string })[]>();
      for (const { path, dependencies } of group) {
        for (const each of dependencies) {
          if (!own.has(keyOf(each.name))) append(asks, keyOf(each.name), { ...each, path });
        }
      }
      const dependencies = [...asks.values()].map((all): StackDependency => {
        const scope = SCOPES.find((each) => all.some((ask) => ask.scope === each))!;
        const strongest = all.filter((ask) => ask.scope === scope);
        const version = strongest.find((ask) => ask.version)?.version;
        return { name: strongest[0].name, version, scope, askedBy: strongest.map(({ path }) => path) };
      });
      return {
        name,
        manifests: group.map(({ path }) => path),
        requires: group.find(({ requires }) => requires.length > 0)?.requires ?? [],
        dependencies: dependencies.sort((a, b) => b.askedBy.length - a.askedBy.length),
      };
    });
}

/** `folders` are those that hold a manifest, the project's own or not: a workspace may list its examples. */
export function workspacesOf(manifests: readonly Manifest[], folders: readonly string[]): WorkspaceLayout[] {
  return manifests.flatMap(({ path, members = [] }) => {
    const found = members.length === 0 ? [] : folders.filter(memberTest(path, members));
    return found.length > 0 ? [{ path, members: found }] : [];
  });
}
