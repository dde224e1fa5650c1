import { hashName } from "../../base/words.ts";
import {
  type Declaration,
  type Expression,
  type FileSyntax,
  hasMembers,
  isScope,
  type Use,
} from "../../model/syntax.ts";
import type { NameOnLine, Verdict } from "../reference.ts";
import { meaningOfEntry, meaningOfKey } from "./keys.ts";
import type { Resolver } from "./resolver.ts";
import { type Meaning, UNKNOWN } from "./values.ts";
import { isCalled, meaningsOf, verdictOn, verdictOnKey } from "./verdict.ts";

/** Undefined for a use that is known to be something else. */
export function referenceAt(
  resolver: Resolver,
  use: Use,
  target: readonly Declaration[],
): NameOnLine | undefined {
  const { kind, isCall, line, name, scope } = use;
  // `Cart.prototype.total = function …`
  const isDefinition = kind === "member" && !isCall &&
    target.some(({ owner, role, line: own }) =>
      own === line && owner.file === scope.file && owner.kind === "extension" && role === "variable"
    );
  const verdict = isDefinition ? undefined : verdictOn(resolver, use, target);
  return verdict && {
    line,
    spelling: name,
    isCall: isCalled(resolver, use),
    verdict,
    evidence: evidenceFor(resolver, use, verdict, target[0]),
  };
}

/** The lines of one file that have a spelling outside any use in its syntax, and mean or may mean the target. */
export function otherReferencesIn(
  resolver: Resolver,
  syntax: FileSyntax,
  spelling: string,
  target: readonly Declaration[],
): NameOnLine[] {
  const { declarations = [], keys = [] } = syntax.byName.get(spelling) ?? {}, found: NameOnLine[] = [];
  const [{ name, owner, role, value }] = target, isOwnName = spelling === name;
  const isTarget = (each: Meaning) =>
    each.is === "declared" && each.declarations.some((one) => target.includes(one));
  const add = (line: number, verdict: Verdict | undefined, evidence: NameOnLine["evidence"], more?: object) =>
    verdict && (isOwnName || verdict === "bound") &&
    found.push({
      line,
      spelling,
      isCall: false,
      verdict,
      evidence: verdict === "bound" ? evidence : "unresolved",
      ...more,
    });

  const isIncomplete = [syntax.root, owner].some((each) => resolver.rulesOf(each).isIncomplete);
  const isData = role === "variable" ||
    (hasMembers(owner) && (isIncomplete || (isScope(value) && !!value.isGetter)));
  for (const key of keys) add(key.line, verdictOnKey(meaningOfKey(resolver, key), target, isData), "key");
  for (const each of declarations.filter((each) => !target.includes(each))) {
    if (each.owner.kind === "object") {
      add(
        each.line,
        verdictOnKey(
          meaningOfEntry(resolver, each),
          target,
          isData || (hasMembers(owner) && !isLiteral(each.value)),
        ),
        "key",
      );
    } else if (target.includes(resolver.calls.fixtureFor(each)!)) add(each.line, "bound", "fixture");
    // `typedef struct cart {…} cart` has its name twice.
    else if (value?.kind === "alias" && value.type === each.value) add(each.line, "bound", "declaration");
  }

  for (
    const { line, isCall, meanings } of importedMeanings(resolver, syntax, spelling, role === "function")
  ) {
    const chains = meanings?.flatMap((each) => meaningsOf(resolver, each));
    const isOpen = !chains ||
      (isIncomplete ? chains.every(({ is }) => is !== "declared") : owner.kind === "namespace" &&
        chains.some((each) => each.is === "value" && resolver.imports.settle(each.value) === UNKNOWN));
    add(line, chains?.some(isTarget) ? "bound" : isOpen ? "possible" : undefined, "import", {
      isCall,
      isImport: !!chains,
    });
  }
  return found;
}

/**
 * The lines where only the scan sees a name. In an import, it comes with its meanings. Where the grammar failed,
 * it has none.
 */
export function importedMeanings(resolver: Resolver, syntax: FileSyntax, name: string, isCall = false) {
  const file = resolver.fileOf(syntax.root), { parsed } = resolver.graph.files[file];
  const { uses = [], declarations = [], keys = [], labels = [] } = syntax.byName.get(name) ?? {};
  const explained = new Set([...labels, ...[...uses, ...declarations, ...keys].map(({ line }) => line)]);
  return parsed.uses.of(hashName(name)).filter(({ line }) => !explained.has(line)).map(({ line, form }) => {
    const isImport = parsed.imports.some((each) => each.line === line && each.form !== "component");
    const statement = syntax.imports.find(({ start, end }) => start <= line && line <= end) ??
      (isImport ? { start: line, end: line } : undefined);
    const meanings = statement && [...resolver.imports.bindingsOf(file).values()].flat()
      .filter(({ imported, local, path }) =>
        statement.start <= imported.line && imported.line <= statement.end &&
        (local === name || path.includes(name, 1))
      )
      .map(({ local, path }) => {
        const upToName = local === name ? path : path.slice(0, path.lastIndexOf(name) + 1);
        return resolver.imports.follow(file, { local, path: upToName }, { name: "", isCall });
      });
    return { line, isCall: form.isCall, meanings };
  });
}

function isLiteral(value: Expression | undefined): boolean {
  return value?.kind === "builtin" || value?.kind === "text" || value?.kind === "list";
}

function evidenceFor(
  resolver: Resolver,
  use: Use,
  verdict: Verdict,
  { owner }: Declaration,
): NameOnLine["evidence"] {
  if (verdict !== "bound") return verdict === "possible" ? "unresolved" : "dispatch";
  const [user, home] = [resolver.fileOf(use.scope), resolver.fileOf(owner)];
  if (user === home) return "same file";
  const meaning = resolver.lookup.meaningOf(use);
  if (meaning.is !== "value" && (meaning.is !== "declared" || meaning.receiver)) return "receiver's type";
  return use.kind === "name" && resolver.graph.modules.siblingsOf(user).has(home) ? "same package" : "import";
}
