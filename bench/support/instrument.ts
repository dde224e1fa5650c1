/** Makes each function of a JavaScript or TypeScript file report that it runs. */

import ts from "typescript";

export interface Instrumented {
  /** What it passes to `__entered`. */
  readonly def: string;
  readonly name: string;
  readonly owner?: string;
  readonly line: number;
}

type Written = ts.FunctionLikeDeclaration & { readonly body: ts.ConciseBody };

/** A function's own name, or else that of the variable, key or member which it is given to. */
function nameOf({ name, parent }: Written): ts.Node | undefined {
  if (name) return name;
  if (ts.isVariableDeclaration(parent) || ts.isPropertyAssignment(parent)) return parent.name;
  return ts.isBinaryExpression(parent) && ts.isPropertyAccessExpression(parent.left)
    ? parent.left.name
    : undefined;
}

/** The class of a method, also of one that is assigned to its prototype. */
function ownerOf(parent: ts.Node): string | undefined {
  if (ts.isClassLike(parent)) return parent.name?.text;
  return ts.isBinaryExpression(parent) ? /^(\w+)\.prototype\./.exec(parent.left.getText())?.[1] : undefined;
}

/** The text with a call to `__entered` at the start of each named function. Lines keep their numbers. */
export function instrument(path: string, text: string, found: (written: Instrumented) => void): string {
  const file = ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true);
  const insertions: [at: number, text: string][] = [];
  const visit = (node: ts.Node): void => {
    const name = ts.isFunctionLike(node) && "body" in node && node.body && nameOf(node as Written);
    if (name && ts.isMemberName(name)) {
      const { body, parent } = node as Written,
        line = file.getLineAndCharacterOfPosition(name.getStart()).line + 1;
      const def = `${path}:${name.getStart()}`, call = `globalThis.__entered?.(${JSON.stringify(def)})`;
      found({ def, name: name.text, owner: ownerOf(parent), line });
      if (ts.isBlock(body)) insertions.push([body.getStart() + 1, `${call};`]);
      else insertions.push([body.getStart(), `(${call},`], [body.end, ")"]);
    }
    ts.forEachChild(node, visit);
  };
  visit(file);
  return insertions.sort(([a], [b]) => b - a)
    .reduce((result, [at, added]) => result.slice(0, at) + added + result.slice(at), text);
}
