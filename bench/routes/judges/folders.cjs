// Prints the routes of a Next.js or SvelteKit application, from its folder. Neither lists methods without a build.
const fs = require("node:fs"), path = require("node:path"), process = require("node:process");
const load = require("node:module").createRequire(path.resolve("package.json"));
const print = (route) => console.log(["ROUTE", "ANY", route, ""].join("\t"));

async function next() {
  const { basePath, pageExtensions } = await load("next/dist/server/config").default(
    "phase-production-build",
    process.cwd(),
  );
  const { pagesDir, appDir } = load("next/dist/lib/find-pages-dir").findPagesDir(process.cwd());
  const { collectAppFiles, collectPagesFiles, createPagesMapping } = load("next/dist/build/entries");
  const matcher = load("next/dist/server/lib/find-page-file").createValidFileMatcher(pageExtensions, appDir);
  const { normalizeAppPath } = load("next/dist/shared/lib/router/utils/app-paths");
  const { isInterceptionRouteAppPath } = load("next/dist/shared/lib/router/utils/interception-routes");
  const pagesOf = async (pagePaths, pagesType) =>
    Object.entries(await createPagesMapping({ pagePaths, pagesType, pageExtensions, pagesDir, appDir }))
      .flatMap(([page, file]) =>
        !/\.([jt]sx?|mdx)$/.test(file) || file.startsWith("next/") ||
          /^\/_(app|document|error|not-found)/.test(page)
          ? []
          : page
      );
  const routes = [
    ...appDir
      ? (await pagesOf((await collectAppFiles(appDir, matcher)).appPaths, "app")).map(normalizeAppPath)
      : [],
    ...pagesDir ? await pagesOf(await collectPagesFiles(pagesDir, matcher), "pages") : [],
  ];
  for (const route of routes) if (!isInterceptionRouteAppPath(route)) print(basePath + route);
}

async function svelteKit() {
  const part = (name) => import(path.resolve("node_modules/@sveltejs/kit/src", name));
  const config = await (await part("core/config/index.js")).load_config();
  const { routes } = (await part("core/sync/create_manifest_data/index.js")).default({ config });
  const { get_route_segments } = await part("utils/routing.js");
  for (const { id, page, endpoint } of routes) {
    if (page || endpoint) print(`${config.kit.paths.base}/${get_route_segments(id).join("/")}`);
  }
}

(fs.existsSync("node_modules/next") ? next : svelteKit)();
