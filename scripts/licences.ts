/** The notices of the packages whose code or grammars ship with repolore. */
import { join } from "node:path";
import { fileURLToPath } from "node:url";

interface Info {
  readonly modules: readonly { readonly npmPackage?: string }[];
  readonly npmPackages: Readonly<
    Record<string, { name: string; version: string; dependencies: string[]; localPath?: string }>
  >;
}

/** `entries` are source files; `assets` name packages from which only a file is taken. */
export async function thirdPartyLicences(
  entries: readonly string[],
  assets: readonly string[],
  cwd: string,
): Promise<string> {
  const folders = new Set(
    assets.map((specifier) => packageFolder(fileURLToPath(import.meta.resolve(specifier)))),
  );
  for (const entry of entries) {
    const { success, stdout, stderr } = await new Deno.Command(Deno.execPath(), {
      args: ["info", "--json", entry],
      cwd,
    }).output();
    if (!success) throw new Error(`deno info ${entry} failed:\n${new TextDecoder().decode(stderr)}`);
    const { modules, npmPackages }: Info = JSON.parse(new TextDecoder().decode(stdout));
    const ids = new Set(modules.flatMap(({ npmPackage }) => npmPackage ?? []));
    for (const id of ids) {
      for (const dependency of npmPackages[id].dependencies) ids.add(dependency);
      folders.add(npmPackages[id].localPath!);
    }
  }
  const notices = [...folders].map(noticeOf).sort();
  const runtime = "The executables also hold the Deno runtime: MIT licence, copyright the Deno authors.";
  return `${[runtime, ...notices].join(`\n\n${"-".repeat(80)}\n\n`)}\n`;
}

function packageFolder(file: string): string {
  return /^.*[\\/]\d+\.\d+\.\d+[^\\/]*(?=[\\/])/.exec(file)![0];
}

function noticeOf(folder: string): string {
  const { name, version, license } = JSON.parse(Deno.readTextFileSync(join(folder, "package.json")));
  const texts = Array.from(Deno.readDirSync(folder)).filter((entry) =>
    entry.isFile && /^(licen[cs]e|copying|notice)/i.test(entry.name)
  )
    .map((entry) => Deno.readTextFileSync(join(folder, entry.name)).trim());
  return [`${name} ${version} (${license})`, ...texts.sort()].join("\n\n");
}
