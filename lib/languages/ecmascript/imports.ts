import type { Node } from "web-tree-sitter";
import type { Import, ImportedName } from "../../model/tags.ts";
import type { ImportSite, SourceFile } from "../language.ts";
import { ALL_NAMES, importedName, namedChildrenOf, unquote } from "../syntax.ts";
import { componentImport, COMPONENTS } from "./auto_imports.ts";
import { isUsedOnlyAsTypes } from "./type_only.ts";

export function readImports({ match: { node }, plain }: ImportSite, file: SourceFile): Import[] {
  if (node.type === "call_expression") return [readCall(node, plain, file)];
  if (node.type === "import_require_clause") {
    return [{ ...plain, names: [importedName("*", file.textOf(node.firstNamedChild!))] }];
  }

  const names: ImportedName[] = [];
  let typeNames = 0;
  let hasClause = false;
  const nameIn = (part: Node | null) => part === null ? undefined : unquote(file.textOf(part));
  const parts = namedChildrenOf(node).flatMap((part) =>
    part.type === "import_clause" ? namedChildrenOf(part) : part
  );
  for (const part of parts) {
    if (part.type === "identifier") names.push(importedName("default", nameIn(part)));
    else if (part.type.startsWith("namespace_")) names.push(importedName("*", nameIn(part.lastNamedChild)));
    else if (part.type === "named_imports" || part.type === "export_clause") {
      hasClause = true;
      for (const entry of namedChildrenOf(part)) {
        const name = nameIn(entry.childForFieldName("name"));
        if (name === undefined) continue;
        names.push(importedName(name, nameIn(entry.childForFieldName("alias"))));
        if (/^type\s+(?!as\s)/.test(file.textOf(entry))) typeNames++;
      }
    }
  }

  if (plain.specifier === COMPONENTS && !plain.reexport) {
    return names.map(({ name, alias }) => ({ ...componentImport(name, plain.line, alias), form: undefined }));
  }
  const isTypeOnly = /^\w+\s+type\b\s*(?!\s|from\b|,)/.test(file.textOf(node)) ||
    (typeNames > 0 && typeNames === names.length) || isUsedOnlyAsTypes(node, names, file);
  const imported = { ...plain, names, deferred: plain.deferred || isTypeOnly };
  if (plain.reexport) return [names.length > 0 || hasClause ? imported : { ...imported, names: ALL_NAMES }];

  // `import { a } from "x"; export { a }` passes `a` on.
  const passedOn = names.filter(({ name, alias }) => file.exportedNames.has(alias ?? name));
  if (passedOn.length === 0) return [imported];
  const kept = names.filter((name) => !passedOn.includes(name));
  return [{ ...imported, names: passedOn, reexport: true }, { ...imported, names: kept }]
    .filter((part) => part.names.length > 0);
}

/** `require()` and `import()`: the names are in the expression around the call. */
function readCall(call: Node, plain: Import, file: SourceFile): Import {
  let around = call.parent;
  if (around?.type === "await_expression") around = around.parent;

  if (around?.type === "assignment_expression" && /^module\.exports\s*=/.test(file.textOf(around))) {
    return { ...plain, names: ALL_NAMES, reexport: true };
  }
  const member = around?.type === "member_expression" ? around.childForFieldName("property") : null;
  if (member !== null) {
    const name = file.textOf(member);
    const variable = around!.parent?.type === "variable_declarator" &&
      around!.parent.childForFieldName("name");
    const alias = variable && variable.type === "identifier" ? file.textOf(variable) : undefined;
    return name === "then" ? plain : { ...plain, names: [importedName(name, alias)] };
  }
  const pattern = around?.type === "variable_declarator" ? around.childForFieldName("name") : null;
  if (pattern?.type !== "object_pattern") return plain;
  const names = namedChildrenOf(pattern).flatMap((entry) => {
    const written = /^([\w$]+)(?:\s*:\s*([\w$]+))?/.exec(file.textOf(entry));
    return written === null ? [] : importedName(written[1], written[2]);
  });
  return { ...plain, names };
}
