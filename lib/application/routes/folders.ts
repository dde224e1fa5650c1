/** Next.js and SvelteKit, where a file's place is its route. */

import { folderOf } from "../../base/paths.ts";
import type { Code } from "../code.ts";
import type { Route } from "../entities.ts";
import { ANY_METHOD, joinRoute, METHODS } from "./url.ts";

/** In `files`, `folders` is the route, and `isEndpoint` takes part when the file exports a function for each method. */
const CONVENTIONS = [
  {
    dependency: "next",
    files: /^(?:src\/)?app\/(?<folders>(?:[^_/][^/]*\/)*)(?:(?<isEndpoint>route)|page)\.(?:[jt]sx?|mdx)$/,
  },
  { dependency: "next", files: /^(?:src\/)?pages\/(?!_)(?<folders>.*?)(?:(?<=\/)index)?\.(?:[jt]sx?|mdx)$/ },
  {
    dependency: "@sveltejs/kit",
    files: /^src\/routes\/(?<folders>(?:[^/]+\/)*)(?:(?<isEndpoint>\+server\.[jt]s)|\+page(?:@.*)?\.svelte)$/,
  },
];

export async function folderRoutes(code: Code): Promise<Route[]> {
  const routes: Route[] = [];
  for (
    const manifest of code.filesWhere(({ path, role }) =>
      /(^|\/)package\.json$/.test(path) && role !== "test" && role !== "vendored"
    )
  ) {
    const text = await code.textOf(manifest) ?? "",
      root = folderOf(code.graph.files[manifest].path).replace(/(?<=.)$/, "/");
    for (
      const { files } of CONVENTIONS.filter(({ dependency }) => new RegExp(`"${dependency}"\\s*:`).test(text))
    ) {
      for (const [file, { path, role }] of code.graph.files.entries()) {
        const groups = path.startsWith(root) && !/\.(test|spec|d)\.\w+$/.test(path) && role !== "generated" &&
          files.exec(path.slice(root.length))?.groups;
        if (!groups) continue;
        // Groups and slots order the files, and are no part of the URL.
        const route = joinRoute(groups.folders.split("/").filter((name) => !/^(\(.*\)|@.*)$/.test(name)));
        routes.push(...await (groups.isEndpoint ? endpointsIn : pageIn)(code, file, route));
      }
    }
  }
  return routes;
}

async function endpointsIn(code: Code, file: number, route: string): Promise<Route[]> {
  const [syntax] = await code.syntaxOf([file]);
  return code.flatMap(syntax ? METHODS : [], (method) => {
    const [declaration] = syntax.exports.get(method) ?? syntax.root.names?.get(method) ?? [];
    if (!declaration) return [];
    const id = code.definitions.definitionOf(declaration);
    return [{
      file,
      line: declaration.line,
      method,
      route,
      handler: id ? code.handlerOf(id) : code.handlerIn(declaration.value),
    }];
  });
}

async function pageIn(code: Code, file: number, route: string): Promise<Route[]> {
  const [syntax] = await code.syntaxOf([file]), { parsed, path } = code.graph.files[file];
  const [exported] = await code.flatMap(
    [syntax?.exports.get("default")?.[0]],
    (each) => [code.handlerIn(each?.value)],
  );
  const handler = exported ?? { name: "(page)", file, line: 1, endLine: parsed.lines };
  return [{
    file,
    line: handler.file === file ? handler.line : 1,
    method: path.includes("pages/api/") ? ANY_METHOD : "GET",
    route,
    handler,
  }];
}
