import type { ImportResolver, ProjectView } from "../../model/resolution.ts";
import { cached, moduleNamesIn, resolvedTo, UNRESOLVED } from "../resolving.ts";
import { cratesOf } from "./crates.ts";
import { declaresModule, Modules } from "./modules.ts";

const STANDARD_CRATES = new Set(["std", "core", "alloc"]);

/** How far a path leads: a file, and the segments that name something inside it. */
interface Reached {
  readonly file: string;
  readonly inside: readonly string[];
}

export function createRustResolver(project: ProjectView): ImportResolver {
  const crates = cratesOf(project);
  const modules = new Modules(project, crates);

  /** The paths that a file's `use` and `extern crate` declarations bind, by local name. */
  const bindingsOf = cached((file: string) => {
    const bindings = new Map<string, string[]>();
    for (const imported of project.importsOf(file)) {
      if (declaresModule(imported) || imported.form === "inline") continue;
      const path = imported.specifier.split("::");
      for (const { name, alias } of imported.names) {
        if (!bindings.has(alias ?? name)) bindings.set(alias ?? name, name === "*" ? path : [...path, name]);
      }
      if (imported.names.length === 0) bindings.set(imported.specifier, path);
    }
    return bindings;
  });

  /** Bindings may be circular: `use log::log` binds the very name that it starts with. */
  const following = new Set<string>();

  function moduleBoundTo(file: string, name: string): string | undefined {
    const path = bindingsOf(file).get(name);
    const key = `${file}\0${name}`;
    if (path === undefined || following.has(key)) return undefined;
    following.add(key);
    const reached = walk(file, path);
    following.delete(key);
    return reached?.inside.length === 0 ? reached.file : undefined;
  }

  function start(file: string, name: string): Reached | undefined {
    if (name === "self") return { file, inside: [] };
    const module = name === "crate"
      ? modules.rootOf(file)
      : name === "super"
      ? modules.parentOf(file)
      : modules.childOf(file, name) ?? moduleBoundTo(file, name) ?? crates.libraryNamed(file, name);
    if (module !== undefined) return { file: module, inside: [] };
    if (STANDARD_CRATES.has(name)) return undefined;
    // The 2015 edition starts paths at the top of the crate.
    const fromRoot = modules.childOf(modules.rootOf(file), name);
    if (fromRoot !== undefined) return { file: fromRoot, inside: [] };
    if (!/^[A-Z]/.test(name)) return undefined;
    // `use Shape::*` opens an enum that is defined or imported here.
    return { file, inside: [name] };
  }

  function step({ file, inside }: Reached, name: string): Reached {
    const module = inside.length > 0
      ? modules.childOf(file, [...inside, name].join("::"))
      : name === "super"
      ? modules.parentOf(file)
      : modules.childOf(file, name) ?? moduleBoundTo(file, name) ?? modules.undeclaredChildOf(file, name);
    return module === undefined ? { file, inside: [...inside, name] } : { file: module, inside: [] };
  }

  function walk(file: string, [first, ...rest]: readonly string[]): Reached | undefined {
    const reached = start(file, first);
    return reached && rest.reduce(step, reached);
  }

  const hasModuleNamed = moduleNamesIn(project, (path) => path.endsWith(".rs"));

  return {
    // A macro may declare a module.
    isLibrary(_, specifier) {
      const [top] = specifier.split("::");
      return STANDARD_CRATES.has(top) || !(/^(crate|self|super)$/.test(top) || hasModuleNamed(top));
    },
    resolve(fromPath, imported) {
      if (declaresModule(imported)) return resolvedTo(modules.declaredBy(fromPath, imported));
      const reached = walk(fromPath, imported.specifier.split("::"));
      if (reached === undefined) return UNRESOLVED;
      if (imported.names.length === 0) return resolvedTo(reached.file);
      return { files: [...new Set(imported.names.map(({ name }) => step(reached, name).file))] };
    },
  };
}
