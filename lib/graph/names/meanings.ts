/** What each line that has a name is known to mean by it. */

import type { Declaration, FileSyntax } from "../../model/syntax.ts";
import type { KnownMeaning, MeaningOnLine } from "../reference.ts";
import type { Definitions } from "./definitions.ts";
import { meaningOfEntry, meaningOfKey } from "./keys.ts";
import { isUnexplained } from "./libraries.ts";
import { importedMeanings } from "./uses.ts";
import type { Meaning } from "./values.ts";
import { meaningsOf } from "./verdict.ts";

/** A line is listed once for each time that it has the name. Call it within `Resolver.map`. */
export function meaningsIn(
  definitions: Definitions,
  syntax: FileSyntax,
  name: string,
): MeaningOnLine[] {
  const { resolver } = definitions;
  const { uses = [], declarations = [], keys = [], labels = [] } = syntax.byName.get(name) ?? {};
  const ofDeclaration = (declaration: Declaration): KnownMeaning => {
    const { owner, role } = declaration;
    const isLocal = role === "parameter" || owner.kind === "function" || owner.kind === "block";
    return definitions.definitionOf(declaration) ?? (isLocal ? "local" : "member");
  };
  const ofMeaning = (meaning: Meaning): KnownMeaning | undefined => {
    if (meaning.is === "several") {
      const options = meaning.options.map(ofMeaning);
      return options.every(Boolean) ? options[0] : undefined;
    }
    const found = meaningsOf(resolver, meaning).flatMap((each) =>
      each.is === "declared" ? [ofDeclaration(each.declarations[0])] : []
    );
    return found.findLast((each) => typeof each === "object") ?? found.at(-1);
  };
  return [
    ...uses.map((use): MeaningOnLine => {
      const meaning = resolver.lookup.meaningOf(use);
      const isOpen = resolver.rulesOf(use.scope).isIncomplete || isUnexplained(resolver, use, meaning);
      const [first] = meaning.is === "declared" ? meaning.declarations : [];
      const means = ofMeaning(meaning) ?? (isOpen ? "form" : "library");
      return { line: use.line, means, declaredAt: first?.owner.file === syntax ? first.line : undefined };
    }),
    ...declarations.map((each) => ({
      line: each.line,
      declaredAt: each.line,
      means: (each.owner.kind === "object" && ofMeaning(meaningOfEntry(resolver, each))) ||
        ofDeclaration(each),
    })),
    ...keys.map((key) => ({
      line: key.line,
      means: ofMeaning(meaningOfKey(resolver, key)) ?? "form" as const,
    })),
    ...labels.map((line) => ({ line, means: "local" as const })),
    ...importedMeanings(resolver, syntax, name).flatMap(({ line, meanings }) =>
      meanings?.map((meaning) => ({
        line,
        means: ofMeaning(meaning) ??
          (meaning.is === "value" && resolver.imports.settle(meaning.value).is === "foreign"
            ? "library" as const
            : "form" as const),
      })) ?? []
    ),
  ];
}
