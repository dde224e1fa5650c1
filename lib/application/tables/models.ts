/** Which classes an ORM stores, and in which table. */

// @ts-types="@types/pluralize"
import pluralize from "pluralize";
import { splitName } from "../../base/words.ts";
import type { DefinitionId } from "../../graph/definition_id.ts";
import { isScope, isUse, type Scope } from "../../model/syntax.ts";
import { type Code, DEEPEST } from "../code.ts";
import { annotationsOn, literalOf } from "../expressions.ts";

export interface Model extends DefinitionId {
  /** Undefined where it is only a base of others. */
  readonly table?: string;
  /** Whether it may be only a base, though nothing says so. */
  readonly mayBeBase: boolean;
  readonly line: number;
}

const snake = (name: string) => splitName(name).join("_");
const snakePlural = (name: string) => pluralize.plural(snake(name));

/** A model has one of the `bases`, the `annotations` or the `signature`. `nameOf` is the ORM's convention. */
const ORMS: readonly {
  readonly files: RegExp;
  readonly bases?: RegExp;
  readonly annotations?: RegExp;
  readonly signature?: RegExp;
  /** Whether a subclass is stored in its parent's table. */
  readonly sharesTable?: boolean;
  /** Whether a base that has no table looks like any model. */
  readonly hasPlainBases?: boolean;
  nameOf(type: string, path: string): string;
}[] = [
  { files: /\.py$/, signature: /\btable=True/, nameOf: (type) => type.toLowerCase() },
  {
    files: /\.py$/,
    bases: /\b(models\.Model|Abstract(Base)?User)$/,
    nameOf: (type, path) => djangoTable(path, type),
  },
  { files: /\.py$/, bases: /\bdb\.Model$/, sharesTable: true, nameOf: snake },
  { files: /\.(java|kt|ts)$/, annotations: /^(Entity|Table)$/, nameOf: snake },
  {
    files: /\.rb$/,
    bases: /\b(ApplicationRecord|ActiveRecord\.Base)$/,
    sharesTable: true,
    nameOf: snakePlural,
  },
  {
    files: /\.php$/,
    bases: /(^|\.Eloquent\.)Model$|^Authenticatable$|\.Foundation\.Auth\.User$/,
    hasPlainBases: true,
    nameOf: snakePlural,
  },
  { files: /\.cs$/, annotations: /^Table$/, nameOf: (type) => type },
  { files: /\.go$/, bases: /\bgorm\.Model$/, hasPlainBases: true, nameOf: snakePlural },
];

/** A file without any of these has no model, but for the heirs of one. */
export const MODEL_SIGNS =
  /table=True|django\.db\b|\.Model\b|Abstract\w*User|__tablename__|[@[](Entity|Table)\b|Record\b|Eloquent|extends Model|Authenticatable|gorm:/;

/** An app is the folder of its `models` and `migrations`. */
export function djangoTable(path: string, model: string): string {
  const app = /([^/]+)\/(?:models|migrations)\b/.exec(path)?.[1] ?? path.split("/").at(-2);
  return `${app ?? "…"}_${model}`.toLowerCase();
}

/** What a class or its `Meta` says under one of the names: a string, or a word such as `True`. */
function optionOf(type: Scope, ...names: string[]): string | undefined {
  const meta = type.members?.get("Meta")?.[0].value, scopes = isScope(meta) ? [type, meta] : [type];
  return names.values().flatMap((name) => {
    const values = scopes.flatMap(({ members }) => members?.get(name) ?? []).map(({ value }) =>
      isScope(value) ? value.results?.[0] : value
    );
    // In Ruby it is said by a call.
    const said = type.file.byName.get(name)?.uses?.find(({ scope }) => scope === type);
    if (said) return [literalOf(type.file.texts.find(({ givenTo }) => givenTo === said)) || "true"];
    return values.map((value) => isUse(value) ? value.name : literalOf(value));
  }).find(Boolean);
}

export function modelOf(code: Code, type: Scope, depth = 0): Model | undefined {
  const id = code.definitions.definitionOf(type.declaration!), { path, texts } = type.file;
  if (!id) return undefined;
  const { line, signature } = code.graph.files[id.file].parsed.definitions[id.definition];
  const orm = ORMS.find((each) =>
    each.files.test(path) &&
    (each.signature?.test(signature) || (each.bases && code.inherits(type, each.bases)) ||
      (each.annotations && annotationsOn(type, each.annotations).length > 0) ||
      (path.endsWith(".go") &&
        texts.some((text) => text.scope === type && literalOf(text).includes('gorm:"'))))
  );
  const given = optionOf(
    type,
    "__tablename__",
    ...orm ? ["db_table", "table_name", ...path.endsWith(".php") ? ["table"] : []] : [],
  ) ??
    annotationsOn(type, /^(Table|Entity)$/).map((call) =>
      literalOf(code.optionOf(call, "name", "tableName") ?? call.arguments[0])
    ).find(Boolean);
  if (!orm && !given) return undefined;
  const parent = code.lineageOf(type)[1],
    isShared = orm?.sharesTable && parent?.declaration && depth < DEEPEST;
  const inherited = isShared
    ? modelOf(code, parent, depth + 1)?.table
    : path.endsWith(".php") && literalOf(code.memberOf(type, "table"));
  const isBase = /^true$/i.test(
    optionOf(type, "abstract", "__abstract__", "abstract_class", "primary_abstract_class", "proxy") ?? "",
  ) || /\babstract class\b/.test(signature);
  return {
    ...id,
    line,
    mayBeBase: !given && !!orm?.hasPlainBases,
    table: isBase ? undefined : given ?? (inherited || orm!.nameOf(type.declaration!.name, path)),
  };
}
