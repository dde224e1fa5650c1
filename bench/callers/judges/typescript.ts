/**
 * The TypeScript compiler's verdicts.
 * Usage: deno run -A bench/callers/judges/typescript.ts REPO [TSCONFIG]
 */

import { join, relative } from "node:path";
import ts from "typescript";
import { print } from "../verdicts.ts";

const repo = Deno.realPathSync(Deno.args[0]);
const config = ts.getParsedCommandLineOfConfigFile(join(repo, Deno.args[1] ?? "tsconfig.json"), {}, {
  ...ts.sys,
  onUnRecoverableConfigFileDiagnostic({ messageText }) {
    throw new Error(ts.flattenDiagnosticMessageText(messageText, "\n"));
  },
})!;
const program = ts.createProgram(config.fileNames, config.options);
const checker = program.getTypeChecker();

const pathOf = (node: ts.Node) => relative(repo, node.getSourceFile().fileName).replaceAll("\\", "/");
const placeOf = (node: ts.Node) => ({
  path: pathOf(node),
  line: node.getSourceFile().getLineAndCharacterOfPosition(node.getStart()).line + 1,
});
const keyOf = (declaration: ts.Node) => `${pathOf(declaration)}:${declaration.pos}`;

/** What a name means, past every import and export. A member of a union has several declarations. */
function declarationsOf(name: ts.Node): readonly ts.Declaration[] {
  const symbol = checker.getSymbolAtLocation(name);
  const isAlias = symbol !== undefined && (symbol.flags & ts.SymbolFlags.Alias) !== 0;
  return (isAlias ? checker.getAliasedSymbol(symbol) : symbol)?.declarations ?? [];
}

/** Whether a call that is bound to this may run a function that is declared elsewhere. */
function isStandIn(declaration: ts.Declaration): boolean {
  if (program.isSourceFileDefaultLibrary(declaration.getSourceFile())) return false;
  return ts.isTypeElement(declaration) || ts.isBindingElement(declaration) ||
    ts.isShorthandPropertyAssignment(declaration) || ts.isPropertyAssignment(declaration) ||
    (ts.getCombinedModifierFlags(declaration) & ts.ModifierFlags.Abstract) !== 0;
}

/** The name of a module's function or a class's method, and what goes before it. */
function functionAt(node: ts.Node): { name: ts.Node; prefix: string } | undefined {
  const holdsFunction = (ts.isVariableDeclaration(node) || ts.isPropertyDeclaration(node)) &&
    ts.isFunctionLike(node.initializer);
  if (!holdsFunction && !ts.isFunctionDeclaration(node) && !ts.isMethodDeclaration(node)) return undefined;
  const { name, parent } = node;
  if (name === undefined || !ts.isMemberName(name)) return undefined;
  if (ts.isClassLike(parent)) return parent.name && { name, prefix: `${parent.name.text}.` };
  const holder = ts.isVariableDeclaration(node) ? parent.parent.parent : parent;
  return ts.isSourceFile(holder) ? { name, prefix: "" } : undefined;
}

function visit(node: ts.Node): void {
  const found = functionAt(node);
  if (found) print({ def: keyOf(node), name: found.prefix + found.name.getText(), ...placeOf(found.name) });
  if (ts.isCallExpression(node)) {
    const name = ts.isPropertyAccessExpression(node.expression) ? node.expression.name : node.expression;
    if (ts.isMemberName(name)) {
      const targets = declarationsOf(name);
      const to = targets.length === 0 ? undefined : keyOf(targets[0]);
      print({ call: name.text, ...placeOf(name), to, virtual: targets.some(isStandIn) });
    }
  }
  ts.forEachChild(node, visit);
}

for (const file of program.getSourceFiles()) {
  if (!file.isDeclarationFile && !/^\.\.|(?:^|\/)node_modules\//.test(pathOf(file))) visit(file);
}
