/**
 * Compares repolore's file-to-file import edges with those that the TypeScript compiler finds and resolves.
 * Usage: deno run -A bench/imports/typescript.ts REPO
 */

import { dirname, join, relative } from "node:path";
import ts from "typescript";
import { languageOf } from "../../lib/languages/mod.ts";
import { resolveRepository } from "./repository.ts";

const DIFFERENCES_SHOWN = 15;

if (Deno.args.length !== 1) {
  console.error("Usage: deno run -A bench/imports/typescript.ts REPO");
  Deno.exit(2);
}
const root = Deno.realPathSync(Deno.args[0]);
const repository = await resolveRepository(root);
const sources = new Set(repository.paths.filter((path) => languageOf(path)?.family === "ecmascript"));

const optionsByConfig = new Map<string | undefined, ts.CompilerOptions>();

/** The nearest tsconfig.json, with the most permissive lookup, since many files belong to no project. */
function optionsFor(file: string): ts.CompilerOptions {
  const config = ts.findConfigFile(dirname(file), ts.sys.fileExists);
  const host = { ...ts.sys, onUnRecoverableConfigFileDiagnostic() {} };
  const options = optionsByConfig.get(config) ?? {
    ...config === undefined ? {} : ts.getParsedCommandLineOfConfigFile(config, {}, host)?.options,
    allowJs: true,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
  };
  optionsByConfig.set(config, options);
  return options;
}

function specifiersIn(path: string): string[] {
  const found: (ts.Node | undefined)[] = [];
  (function visit(node: ts.Node) {
    if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) found.push(node.moduleSpecifier);
    else if (ts.isExternalModuleReference(node)) found.push(node.expression);
    else if (ts.isImportTypeNode(node) && ts.isLiteralTypeNode(node.argument)) {
      found.push(node.argument.literal);
    } else if (ts.isCallExpression(node)) {
      const callee = node.expression;
      const isRequire = ts.isIdentifier(callee) && callee.text === "require";
      if (isRequire || callee.kind === ts.SyntaxKind.ImportKeyword) found.push(node.arguments[0]);
    }
    ts.forEachChild(node, visit);
  })(ts.createSourceFile(path, repository.read(path), ts.ScriptTarget.Latest));
  return found.flatMap((node) => node && ts.isStringLiteralLike(node) ? node.text : []);
}

const theirs = new Set<string>();
for (const path of sources) {
  const file = join(root, path);
  for (const specifier of specifiersIn(path)) {
    const resolved = ts.resolveModuleName(specifier, file, optionsFor(file), ts.sys).resolvedModule;
    const target = resolved && relative(root, resolved.resolvedFileName).replaceAll("\\", "/");
    if (target !== undefined && sources.has(target)) theirs.add(`${path} → ${target}`);
  }
}
const ours = new Set(
  repository.imports.flatMap(({ from, files }) =>
    files.filter((to) => sources.has(to)).map((to) => `${from} → ${to}`)
  ),
);

const shared = ours.intersection(theirs).size;
const percent = (whole: number) => `${(100 * shared / whole).toFixed(1)}%`;
console.log(`Edges: ${ours.size} ours, ${theirs.size} the compiler's, ${shared} in both`);
console.log(`Precision ${percent(ours.size)}, recall ${percent(theirs.size)}`);
for (const edge of [...ours.difference(theirs)].slice(0, DIFFERENCES_SHOWN)) {
  console.log(`  only ours: ${edge}`);
}
for (const edge of [...theirs.difference(ours)].slice(0, DIFFERENCES_SHOWN)) {
  console.log(`  only theirs: ${edge}`);
}
