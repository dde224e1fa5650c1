/** The lock files of npm, pnpm, Bun and Deno. */
import { yamlDocuments } from "../../manifests/markup.ts";
import { listOf, parseJson, rowsOf, stringOf, tableOf } from "../../manifests/values.ts";
import { type Entry, fromRegistry, notUnderstood, ofFormat, unpinned } from "./entry.ts";

/** After the version, pnpm and Deno write its peers, and Yarn its parameters. */
const EXACT = /^v?(\d+\.\d+\.\d+(?:[-+][a-z\d.+-]+)?)(?:$|[(_]|::)/i;
const ARCHIVE = /\.(tgz|tar|tar\.gz)$/i;
/** Registries have any host, but one layout. */
const REGISTRY_TARBALL = /^https?:\/\/.*(\/|%2f)([^/]+)\/(-|download)\/(@[^/]+(\/|%2f))?\2-[^/]+\.tgz/i;

/** `@scope/name@reference` */
export function splitDescriptor(descriptor: string): [name: string, reference: string] {
  const at = descriptor.indexOf("@", 1);
  return at < 0 ? [descriptor, ""] : [descriptor.slice(0, at), descriptor.slice(at + 1)];
}

/** The reference is a version, an alias of another package, or a place. */
export function npmEntry(name: string, reference: string): Entry {
  const alias = /^npm:(@?[^@:]+)@(.*)/.exec(reference);
  if (alias) return npmEntry(alias[1], alias[2]);
  const folder = /^(?:workspace|link|file|portal|root):(.*?)(?:$|#|::)/.exec(reference)?.[1];
  if (folder !== undefined && !ARCHIVE.test(folder)) return { name, folder };
  const version = EXACT.exec(reference.replace(/^npm:/, ""))?.[1];
  // JSR serves its packages to npm clients under this scope, which OSV does not know.
  return version && !name.startsWith("@jsr/") ? { name, version } : unpinned(name);
}

export function packageLock(text: string): Entry[] {
  const { lockfileVersion, packages, dependencies } = parseJson(text);
  const rows = rowsOf(packages);
  const askedFor = new Set(
    rows.flatMap(([, row]) =>
      [row.dependencies, row.devDependencies, row.optionalDependencies].map((each) => tableOf(each)).flatMap(
        Object.values,
      )
    ),
  );
  // A package from git or a URL states a version too, which says nothing about the registry's.
  const entry = (name: string, version: unknown, resolved: unknown) =>
    typeof resolved === "string" && resolved && (askedFor.has(resolved) || !REGISTRY_TARBALL.test(resolved))
      ? unpinned(name)
      : fromRegistry(resolved, npmEntry(name, stringOf(version) ?? ""));
  const nested = (tree: unknown): Entry[] =>
    rowsOf(tree).flatMap((
      [name, row],
    ) => [entry(name, row.version, row.resolved), ...nested(row.dependencies)]);
  const flat = rows.map(([path, { name, version, resolved, link }]): Entry => {
    const installedAs = /(?:^|\/)node_modules\/((?:@[^/]+\/)?[^/]+)$/.exec(path)?.[1];
    const known = stringOf(name) ?? installedAs ?? path;
    return installedAs && !link
      ? entry(known, version, resolved)
      : { name: known, folder: stringOf(resolved) ?? path };
  });
  return ofFormat(lockfileVersion, /^[1-3]$/, flat.length > 0 ? flat : nested(dependencies));
}

/** `/name/1.2.3` in format 5, `/name@1.2.3` in 6 and `name@1.2.3` in 9. A registry's host may come first. */
const PNPM_KEY = /^(?:([^/@]*)\/)?((?:@[^/]+\/)?[^/@]+)[@/](\d+\.\d+\.\d.*)$/;

export function pnpmLock(text: string): Entry[] {
  const documents = yamlDocuments(text);
  if (documents.length === 0) throw new Error("it holds no YAML table");
  return documents.flatMap(({ lockfileVersion, packages }) =>
    ofFormat(
      lockfileVersion,
      /^[5679](\.|$)/,
      rowsOf(packages).map(([key, row]): Entry => {
        const { directory, repo, tarball } = tableOf(row.resolution);
        const [, host, name, version] = PNPM_KEY.exec(key) ?? [];
        const known = stringOf(row.name) ?? splitDescriptor(key)[0];
        if (typeof directory === "string") return { name: known, folder: directory };
        if (!name || repo || ARCHIVE.test(key)) return unpinned(known);
        // A tarball's address may be relative to the registry.
        return fromRegistry(stringOf(tarball)?.includes("://") ? tarball : host, npmEntry(name, version));
      }),
    )
  );
}

export function bunLock(text: string): Entry[] {
  const { lockfileVersion, packages } = parseJson(text);
  const entries = rowsOf(packages).map(([key]) => {
    const [descriptor, registry] = listOf(tableOf(packages)[key]);
    if (typeof descriptor !== "string") return notUnderstood(key);
    return fromRegistry(registry, npmEntry(...splitDescriptor(descriptor)));
  });
  return ofFormat(lockfileVersion, /^[01]$/, entries);
}

export function denoLock(text: string): Entry[] {
  const lock = parseJson(text);
  const { npm, jsr } = lock.packages ? tableOf(lock.packages) : lock;
  const keysOf = (table: unknown) => rowsOf(table).map(([key]) => key);
  // The first format is nothing but a table of URLs.
  const urls = [...keysOf(lock.remote), ...keysOf(lock).filter((key) => key.includes("://"))];
  return ofFormat(lock.version, /^[2-5]$/, [
    ...rowsOf(tableOf(npm).packages ?? npm).map(([key, { tarball }]) =>
      fromRegistry(tarball, npmEntry(...splitDescriptor(key)))
    ),
    ...keysOf(jsr).map((key) => unpinned(`jsr:${key}`)),
    // One name stands for all the files of a release.
    ...urls.map((url) => unpinned(url.replace(/(@v?\d[\w.+-]*)\/.*/, "$1"))),
  ]);
}
