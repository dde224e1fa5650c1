/** The configuration files, in the shape that `get_snapshot` gives them. */
import { stringOf, stringsByKey, tableOf } from "../../manifests/values.ts";
import { readPackageJson } from "../../manifests/npm.ts";
import { readTsConfig } from "../../manifests/tsconfig.ts";
import { fileNameOf } from "../../base/paths.ts";
import { type CiConfig, ciPlatformOf, readCi } from "./ci.ts";
import { parseYaml } from "../../manifests/markup.ts";

const TS_CONFIG = /(^|\/)tsconfig[^/]*\.json$/;
const DOCKERFILE =
  /(^|\/)((Docker|Container)file(\.(?!dockerignore|go$|py$|rs$|[jt]s$)[\w-]+)?|[^/]+\.[dD]ockerfile)$/;
const COMPOSE = /(^|\/)(docker-)?compose(\.[\w-]+)?\.ya?ml$/;
const ESLINT = /^(\.eslintrc(\.\w+)?|eslint\.config\.\w+)$/;
const PRETTIER = /^(\.prettierrc(\.\w+)?|prettier\.config\.\w+)$/;
const ENV_EXAMPLE = /^\.env\.(example|sample|template|dist)$/;

/** Runs a reader on a file's text. A broken file is reported, and gives undefined. */
export type ReadWith = <T>(
  path: string | undefined,
  read: (path: string, text: string) => T,
) => T | undefined;

/** Whether `readConfigs` needs the file's text. */
export function isReadAsConfig(path: string): boolean {
  return path === ".gitignore" || ciPlatformOf(path) !== undefined ||
    [TS_CONFIG, DOCKERFILE, COMPOSE, ENV_EXAMPLE].some((pattern) => pattern.test(path));
}

export type Configs = ReturnType<typeof readConfigs>;

/** `paths` are the project's own, shallowest first; `others` are the configuration files at its root. */
export function readConfigs(paths: readonly string[], others: readonly string[], read: ReadWith) {
  const first = (pattern: RegExp) => paths.find((path) => pattern.test(path));
  const tsConfig = first(/(^|\/)tsconfig\.json$/) ?? first(TS_CONFIG);
  const [eslint, prettier] = [ESLINT, PRETTIER].map((pattern) => others.find((path) => pattern.test(path)));
  const ci: CiConfig[] = [];
  for (const path of paths.filter(ciPlatformOf)) {
    ci.push(read(path, readCi) ?? { platform: ciPlatformOf(path)!, path, triggers: [], jobs: [] });
  }
  return {
    packageJson: read(first(/^package\.json$/), packageJsonOf) ?? null,
    tsConfig: read(tsConfig, tsConfigOf) ?? null,
    additionalTsConfigs: paths.filter((path) => TS_CONFIG.test(path) && path !== tsConfig),
    dockerfile: read(first(DOCKERFILE), readDockerfile) ?? null,
    ci,
    dockerCompose: read(first(/^(docker-)?compose\.ya?ml$/) ?? first(COMPOSE), readCompose) ?? null,
    eslint: eslint ? { path: eslint } : null,
    prettier: prettier ? { path: prettier } : null,
    gitignore: read(first(/^\.gitignore$/), (_, text) => text.match(/^[^#\s](.*\S)?/gm) ?? []) ?? null,
    // Names only: an example file is where a real secret gets pasted by mistake.
    envExample: read(first(ENV_EXAMPLE), (path, text) => ({
      path,
      variables: [...text.matchAll(/^(?:export )?(\w+) *=/gm)].map((match) => match[1]),
    })) ?? null,
    other: others.filter((path) =>
      !isReadAsConfig(path) && ![eslint, prettier, "package.json"].includes(path)
    )
      .map((path) => ({ name: fileNameOf(path), path })),
  };
}

const stringOrNull = (value: unknown) => stringOf(value) ?? null;

function packageJsonOf(_: string, text: string) {
  const { json } = readPackageJson(text);
  return {
    name: stringOrNull(json.name),
    version: stringOrNull(json.version),
    description: stringOrNull(json.description),
    main: stringOrNull(json.main),
    bin: json.bin ? stringOf(json.bin) ?? stringsByKey(json.bin) : null,
    scripts: stringsByKey(json.scripts),
    dependencies: stringsByKey(json.dependencies),
    devDependencies: stringsByKey(json.devDependencies),
    peerDependencies: stringsByKey(json.peerDependencies),
    engines: json.engines ? stringsByKey(json.engines) : null,
    type: stringOrNull(json.type),
  };
}

function tsConfigOf(path: string, text: string) {
  const { options, include, exclude, extends: bases } = readTsConfig(text);
  const { target, module, outDir, rootDir, strict, jsx } = options;
  return {
    path,
    compilerOptions: {
      target: stringOrNull(target),
      module: stringOrNull(module),
      outDir: stringOrNull(outDir),
      rootDir: stringOrNull(rootDir),
      strict: typeof strict === "boolean" ? strict : null,
      jsx: stringOrNull(jsx),
    },
    include,
    exclude,
    extends: bases.join(", ") || null,
  };
}

function readDockerfile(path: string, written: string) {
  const text = written.replace(/^[ \t]*#.*\n?/gm, "").replace(/\\[ \t]*\n/g, " ");
  const instructions = (name: string) =>
    [...text.matchAll(new RegExp(`^[ \\t]*${name}[ \\t]+(.+)`, "gim"))].map((match) => match[1].trim());
  const defaults = new Map(
    instructions("ARG").flatMap((line) => {
      const [, name, value] = /^(\w+)=["']?([^"'\s]*)/.exec(line) ?? [];
      return name ? [[name, value] as const] : [];
    }),
  );
  const filled = (value: string) =>
    value.replace(/\$\{(\w+)\}|\$(\w+)/g, (all, a, b) => defaults.get(a ?? b) ?? all);
  const stages = instructions("FROM").map((line) => line.replace(/--\S+\s+/g, "").split(/\s+/))
    .map(([image, , name]) => ({ image: filled(image), name }));
  if (stages.length === 0) throw new Error("not a valid Dockerfile (no FROM)");
  // What ships is the last stage, which may build on an earlier one.
  const baseImage = stages.reduceRight(
    (image, stage) => stage.name === image ? stage.image : image,
    stages.at(-1)!.image,
  );
  const ports = instructions("EXPOSE").flatMap((line) => filled(line).split(/\s+/)).map((port) =>
    parseInt(port)
  );
  return {
    path,
    baseImage,
    exposedPorts: [...new Set(ports.filter(Number.isInteger))],
    hasMultiStage: stages.length > 1,
    stages: stages.flatMap(({ name }) => name ?? []),
  };
}

function readCompose(path: string, text: string) {
  const services = tableOf(parseYaml(text).services);
  const images = Object.values(services).flatMap((service) => stringOf(tableOf(service).image) ?? []);
  return { path, services: Object.keys(services), images: [...new Set(images)] };
}
