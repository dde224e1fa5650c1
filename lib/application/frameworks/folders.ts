/** Next.js and SvelteKit, where a file's place is its route. */

import { folderOf } from "../../base/paths.ts";
import { indexesWithin } from "../../index/indexed_file.ts";
import type { Code } from "../code.ts";
import type { Route } from "../entities.ts";
import { agreedString, UNKNOWN_PART } from "../expressions.ts";
import { importsAny } from "../files.ts";
import { ANY_METHOD, joinRoute, METHODS } from "../routes/url.ts";
import type { Framework } from "./framework.ts";

interface Convention {
  readonly dependency: string;
  /** The config file, and its option that is put before every route. */
  readonly base: { readonly file: RegExp; readonly option: string };
  /** `folders` is the route. `isEndpoint` takes part when the file exports a function for each method. */
  readonly files: readonly RegExp[];
  /** The folders that order the files, and are no part of the URL. */
  readonly hidden: RegExp;
}

const METADATA_ENDINGS: Readonly<Record<string, string>> = {
  robots: ".txt",
  sitemap: ".xml",
  manifest: ".webmanifest",
};

export const NEXTJS: Framework = {
  name: "Next.js",
  hasHandlers: (file) => importsAny(file, /^next\/server$/),
  routes: (code) =>
    folderRoutes(code, {
      dependency: "next",
      hidden: /^(\(.*\)|@.*)$/,
      base: { file: /^next\.config\.\w+$/, option: "basePath" },
      files: [
        /^(?:src\/)?app\/(?<folders>(?:(?!\(\.+\))[^_/][^/]*\/)*)(?:(?<isEndpoint>route)|page|(?<metadata>robots|sitemap|manifest|(?:opengraph|twitter)-image|(?:apple-)?icon))\.(?:[jt]sx?|mdx)$/,
        /^(?:src\/)?pages\/(?!_)(?<folders>.*?)(?:(?<=\/)index)?\.(?:[jt]sx?|mdx)$/,
      ],
    }),
};

export const SVELTEKIT: Framework = {
  name: "SvelteKit",
  routes: (code) =>
    folderRoutes(code, {
      dependency: "@sveltejs/kit",
      hidden: /^\(.*\)$/,
      base: { file: /^svelte\.config\.\w+$/, option: "base" },
      files: [
        /^src\/routes\/(?<folders>(?:[^/]+\/)*)(?:(?<isEndpoint>\+server\.[jt]s)|\+page(?:@.*)?\.svelte|(?<loader>\+page(?:\.server)?\.[jt]s))$/,
      ],
    }),
};

async function folderRoutes(
  code: Code,
  { dependency, base, hidden, files: patterns }: Convention,
): Promise<Route[]> {
  const { files } = code.graph, routes: Route[] = [];
  const manifests = code.filesWhere(({ path, role }) =>
    /(^|\/)package\.json$/.test(path) && role !== "test" && role !== "vendored"
  );
  for (const manifest of await code.filesSaying(new RegExp(`"${dependency}"\\s*:`), manifests)) {
    const root = folderOf(files[manifest].path), inside = indexesWithin(files, root);
    const nameOf = (file: number) => files[file].path.slice(root && root.length + 1 || 0);
    const configs = await code.syntaxOf(inside.filter((file) => base.file.test(nameOf(file))));
    const options = configs.flatMap(({ byName }) => byName.get(base.option)?.declarations ?? []).filter((
      { owner },
    ) => owner.kind === "object");
    const prefix = options.length > 0
      ? agreedString(await code.flatMap(options, ({ value }) => [code.stringOf(value)]))
      : "";
    const found = inside.flatMap((file) => {
      const groups = !/\.(test|spec|d)\.\w+$/.test(files[file].path) && files[file].role !== "generated" &&
        patterns.map((each) => each.exec(nameOf(file))?.groups).find(Boolean);
      return groups ? { file, groups } : [];
    });
    const pages = new Set(
      found.filter(({ groups }) => !groups.loader && !groups.isEndpoint).map(({ groups }) => groups.folders),
    );
    for (const { file, groups: { folders, isEndpoint, metadata, loader } } of found) {
      const parts = folders.replaceAll("%5F", "_").split("/").filter((name) => !hidden.test(name));
      const ending = metadata &&
        metadata + (METADATA_ENDINGS[metadata] ?? (/[(@]/.test(folders) ? `-${UNKNOWN_PART}` : ""));
      const route = joinRoute([prefix, ...parts, ending]);
      if (loader) {
        routes.push(
          ...await exportsIn(code, file, route, {
            actions: "POST",
            ...!pages.has(folders) && { load: "GET" },
          }),
        );
      } else if (isEndpoint) {
        routes.push(
          ...await exportsIn(
            code,
            file,
            route,
            Object.fromEntries(METHODS.map((method) => [method, method])),
          ),
        );
      } else routes.push(...await pageIn(code, file, route));
    }
  }
  return routes;
}

/** `methods` gives the method that each export serves. */
async function exportsIn(
  code: Code,
  file: number,
  route: string,
  methods: Record<string, string>,
): Promise<Route[]> {
  const [syntax] = await code.syntaxOf([file]);
  return code.flatMap(syntax ? Object.entries(methods) : [], ([name, method]) => {
    const [declaration] = syntax.exports.get(name) ?? syntax.root.names?.get(name) ?? [];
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
