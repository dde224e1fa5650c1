/**
 * The verdicts of Dart's analyzer, with `dart` on the path. Only the SDK and the repository's own packages are known.
 * Usage: deno run -A bench/callers/judges/dart.ts REPO
 */

import { spawn } from "node:child_process";
import { cpSync, globSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { createInterface } from "node:readline";
import { lineFinder } from "../../../lib/base/text.ts";
import { temporaryFolder } from "../../support/checkout.ts";
import { print } from "../verdicts.ts";

interface Outline {
  readonly element: { kind: string; name: string; location: { offset: number; startLine: number } };
  readonly children?: readonly Outline[];
}

interface Navigation {
  readonly files: readonly string[];
  readonly targets: readonly { kind: string; fileIndex: number; offset: number }[];
  readonly regions: readonly { offset: number; length: number; targets: readonly number[] }[];
}

const isFunction = ({ kind }: { kind: string }) => kind === "FUNCTION" || kind === "METHOD";

/** What `dart pub get` would write, were there no other packages. */
function linkPackages(root: string): void {
  const pubspecs = globSync("**/pubspec.yaml", { cwd: root }).map((path) => join(root, path));
  const packages = pubspecs.map((path) => ({
    name: /^name:\s*(\w+)/m.exec(Deno.readTextFileSync(path))?.[1],
    rootUri: `file://${dirname(path)}`,
    packageUri: "lib/",
  }));
  const distinct = [...new Map(packages.map((each) => [each.name, each])).values()];
  for (const path of pubspecs) Deno.removeSync(path);
  Deno.mkdirSync(join(root, ".dart_tool"), { recursive: true });
  Deno.writeTextFileSync(
    join(root, ".dart_tool/package_config.json"),
    JSON.stringify({ configVersion: 2, packages: distinct }),
  );
}

function printDefinitions(
  file: string,
  { element, children = [] }: Outline,
  owner?: Outline["element"],
): void {
  if (isFunction(element) && /^[\w$]+$/.test(element.name) && owner?.kind !== "EXTENSION") {
    const { offset, startLine: line } = element.location;
    const name = element.kind === "METHOD" ? `${owner!.name}.${element.name}` : element.name;
    print({ def: `${file} ${offset}`, name, path: relative(root, file), line });
  } else if (!isFunction(element)) { for (const child of children) printDefinitions(file, child, element); }
}

function printCalls(file: string, { files, targets, regions }: Navigation): void {
  const text = Deno.readTextFileSync(file), lineOf = lineFinder(text);
  for (const { offset, length, targets: [index] } of regions) {
    const target = targets[index], to = `${files[target.fileIndex]} ${target.offset}`, line = lineOf(offset);
    if (!isFunction(target) || to === `${file} ${offset}` || !/[(<]/.test(text[offset + length])) continue;
    print({ call: text.slice(offset, offset + length), to, path: relative(root, file), line });
  }
}

using scratch = temporaryFolder();
const root = join(scratch.path, "repo");
cpSync(Deno.args[0], root, {
  recursive: true,
  filter: (path) => !/\/(\.git|analysis_options\.yaml)$/.test(path),
});
linkPackages(root);
const files = globSync("**/*.dart", { cwd: root }).map((path) => join(root, path));

const server = spawn("dart", ["language-server", "--protocol=analyzer", "--suppress-analytics"]);
const send = (method: string, params: object) =>
  server.stdin.write(`${JSON.stringify({ id: method, method, params })}\n`);
send("analysis.setAnalysisRoots", { included: [root], excluded: [] });
send("analysis.setSubscriptions", { subscriptions: { OUTLINE: files, NAVIGATION: files } });
const awaited = new Set(files.flatMap((file) => [`analysis.outline ${file}`, `analysis.navigation ${file}`]));
for await (const line of createInterface(server.stdout)) {
  const { event, params } = JSON.parse(line);
  if (!awaited.delete(`${event} ${params?.file}`)) continue;
  if (event === "analysis.outline") printDefinitions(params.file, params.outline);
  else printCalls(params.file, params);
  if (awaited.size === 0) break;
}
server.kill();
