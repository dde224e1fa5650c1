/** Which registry a package comes from. OSV knows only the public ones, and must not learn private names. */
import { fileNameOf } from "../base/paths.ts";
import { parseYaml } from "../manifests/markup.ts";
import { parseToml, rowsOf, stringOf, tableOf } from "../manifests/values.ts";

/** The domains of the public registries, and Cargo's index in git. */
const PUBLIC =
  /^(([\w-]+\.)?((npmjs|pythonhosted)\.org|(npmjs|yarnpkg)\.com|crates\.io)|pypi(\.python)?\.org|github\.com\/rust-lang\/crates\.io-index(\.git)?)\//;

/** A host and a path that ends in a slash, without the scheme, the credentials and a default port. */
function placeOf(url: string): string {
  return url.trim().toLowerCase().replace(/^[\w+]+:\/\/([^/]*@)?|[?#].*/g, "").replace(/\/*$/, "/")
    .replace(/^([^/]*):(80|443)\//, "$1/");
}

/** The host of a registry that is neither public nor one of the `mirrors`. Its path may hold a token. */
export function privateHostOf(url: string, mirrors: readonly string[]): string | undefined {
  const place = placeOf(url);
  if (PUBLIC.test(place) || mirrors.some((mirror) => place.startsWith(placeOf(mirror)))) return undefined;
  return /^[^./][^/]*/.exec(place)?.[0].replace(/.*@/, "") ?? "a folder";
}

/** Registries by the npm scope that they serve; "" serves all others. */
export type Registries = [scope: string, url: unknown][];

const withAt = (scope: string) => scope.replace(/^@?/, "@");

const SETTINGS: Readonly<Record<string, (text: string) => Registries>> = {
  ".npmrc": (text) =>
    [...text.matchAll(/^[ \t]*["']?(?:(@[^:\s]+):)?registry["']?[ \t]*=[ \t]*["']?([^\s"']+)/gm)]
      .map(([, scope = "", url]) => [scope, url]),
  ".yarnrc.yml"(text) {
    const { npmRegistryServer, npmScopes } = parseYaml(text);
    const scoped = rowsOf(npmScopes).map((
      [scope, row],
    ): Registries[0] => [withAt(scope), row.npmRegistryServer]);
    return [["", npmRegistryServer], ...scoped];
  },
  "bunfig.toml"(text) {
    const { registry, scopes } = tableOf(parseToml(text).install);
    return [["", registry], ...Object.entries(tableOf(scopes))]
      .map(([scope, to]) => [scope ? withAt(String(scope)) : "", tableOf(to).url ?? to]);
  },
  "pyproject.toml": (text) =>
    rowsOf(tableOf(parseToml(text), "tool", "pdm").source).map(([, { url }]) => ["", url]),
};

/** For lock files that leave the registry to the package manager's settings: the files that hold those. */
const SETTINGS_OF: readonly (readonly [RegExp, ...string[]])[] = [
  [/^yarn\.lock$/i, ".npmrc", ".yarnrc.yml"],
  [/^bun\.lock$/i, ".npmrc", "bunfig.toml"],
  [/^(pnpm-lock\.yaml|deno\.lock|package-lock\.json|npm-shrinkwrap\.json)$/i, ".npmrc"],
  [/^pdm\.lock$/i, "pyproject.toml"],
];

export function settingsOf(lockFile: string): { name: string; read(text: string): Registries }[] {
  const [, ...names] = SETTINGS_OF.find(([pattern]) => pattern.test(fileNameOf(lockFile))) ?? [];
  return names.map((name) => ({ name, read: SETTINGS[name] }));
}

/** Those that may have served a package whose entry names none. */
export function registriesFor(name: string, registries: Registries): string[] {
  const serving = (wanted: string) =>
    registries.flatMap(([scope, url]) => scope === wanted && stringOf(url) || []);
  const scoped = serving(name.split("/")[0]);
  return scoped.length > 0 ? scoped : serving("");
}
