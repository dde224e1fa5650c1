import { hashName } from "../../base/words.ts";
import type { Declaration, FileSyntax, Use } from "../../model/syntax.ts";
import type { NameOnLine, Verdict } from "../reference.ts";
import type { Resolver } from "./resolver.ts";
import { UNKNOWN } from "./values.ts";
import { isCalled, meaningsOf, verdictOn } from "./verdict.ts";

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

/** The mentions of one spelling in one file that are no use in its syntax, and are or could be the target. */
export function otherReferencesIn(
  resolver: Resolver,
  syntax: FileSyntax,
  spelling: string,
  target: readonly Declaration[],
): NameOnLine[] {
  const file = resolver.fileOf(syntax.root), { parsed } = resolver.graph.files[file];
  const { uses = [], declarations = [], labels = [] } = syntax.byName.get(spelling) ?? {},
    mentions: NameOnLine[] = [];
  const isOwnName = spelling === target[0].name;
  const isIncomplete = [syntax.root, target[0].owner].some((each) => resolver.rulesOf(each).isIncomplete);

  // The scan also sees a name in an import, in a template, and where the grammar failed.
  const explained = new Set([...labels, ...[...uses, ...declarations].map(({ line }) => line)]);
  for (const { line, form } of parsed.uses.of(hashName(spelling))) {
    if (explained.has(line)) continue;
    const mention = { line, spelling, isCall: form.isCall };
    const statement = syntax.imports.find(({ start, end }) => start <= line && line <= end) ??
      (parsed.imports.some((each) => each.line === line) ? { start: line, end: line } : undefined);
    if (!statement) {
      if (isOwnName) mentions.push({ ...mention, verdict: "possible", evidence: "unresolved" });
      continue;
    }
    const meanings = [...resolver.imports.bindingsOf(file).values()].flat()
      .filter(({ imported, local, path }) =>
        statement.start <= imported.line && imported.line <= statement.end &&
        (local === spelling || path.includes(spelling, 1))
      )
      .flatMap(({ local, path }) => {
        const upToName = local === spelling ? path : path.slice(0, path.lastIndexOf(spelling) + 1);
        return meaningsOf(
          resolver,
          resolver.imports.follow(file, { local, path: upToName }, {
            name: "",
            isCall: target[0].role === "function",
          }),
        );
      });
    if (
      meanings.some((each) => each.is === "declared" && each.declarations.some((one) => target.includes(one)))
    ) {
      mentions.push({ ...mention, isImport: true, verdict: "bound", evidence: "import" });
    } else if (
      isOwnName &&
      (isIncomplete ? meanings.every(({ is }) => is !== "declared") : target[0].owner.kind === "namespace" &&
        meanings.some((each) => each.is === "value" && resolver.imports.settle(each.value) === UNKNOWN))
    ) {
      mentions.push({ ...mention, isImport: true, verdict: "possible", evidence: "unresolved" });
    }
  }
  return mentions;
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
