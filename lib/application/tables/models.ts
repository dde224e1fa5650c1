/** Which classes an ORM stores, and in which table. */

// @ts-types="@types/pluralize"
import pluralize from "pluralize";
import { splitName } from "../../base/words.ts";
import type { IndexedFile } from "../../index/indexed_file.ts";
import { isTypeKind } from "../../model/tags.ts";

export interface Model {
  readonly table: string;
  readonly line: number;
  readonly definition: number;
}

const snake = (name: string) => splitName(name).join("_");
const snakePlural = (name: string) => pluralize.plural(snake(name));

/** `marks` finds a model in a class's text from its annotations on, and `nameOf` is the ORM's convention. */
const ORMS: readonly {
  readonly files: RegExp;
  readonly marks: RegExp;
  nameOf(type: string, path: string): string;
}[] = [
  { files: /\.py$/, marks: /^\s*class \w+\([^)]*\btable=True/m, nameOf: (type) => type.toLowerCase() },
  {
    files: /\.py$/,
    marks: /^\s*class \w+\([^)]*\b(models\.Model|Abstract(Base)?User)\b/m,
    nameOf: (type, path) => djangoTable(path, type),
  },
  { files: /\.py$/, marks: /^\s*class \w+\([^)]*\bdb\.Model\b|^\s+__tablename__\b/m, nameOf: snake },
  { files: /\.(java|kt|ts)$/, marks: /^\s*@(Entity|Table)\b/m, nameOf: snake },
  {
    files: /\.rb$/,
    marks: /^\s*class \S+ < (ApplicationRecord|ActiveRecord::Base)\b/m,
    nameOf: (type) => snakePlural(type.split("::").at(-1)!),
  },
  {
    files: /\.php$/,
    marks: /^\s*(final )?class \w+ extends (Model|Authenticatable)\b/m,
    nameOf: snakePlural,
  },
  { files: /\.cs$/, marks: /^\s*\[Table\(/m, nameOf: (type) => type },
  { files: /\.go$/, marks: /^\s+gorm\.Model\b|`gorm:"/m, nameOf: snakePlural },
];

const GIVEN_NAME =
  /(?:\b(?:__tablename__|db_table|table_name)\b(?:: ?\w+)?|\$table)\s*=\s*["':]([\w.]+)|[@[](?:Table|Entity)\(\s*(?:[^()]*?\b(?:name|tableName)\s*[=:]\s*)?["']([\w.]+)/;
const ABSTRACT = /\b(abstract|__abstract__|abstract_class|proxy)\s*=\s*true|\bprimary_abstract_class\b/i;

/** An app is the folder of its `models` and `migrations`. */
export function djangoTable(path: string, model: string): string {
  const app = /([^/]+)\/(?:models|migrations)\b/.exec(path)?.[1] ?? path.split("/").at(-2);
  return `${app}_${model}`.toLowerCase();
}

export function modelsIn(text: string, { path, parsed }: IndexedFile): Model[] {
  const orms = ORMS.filter(({ files, marks }) => files.test(path) && marks.test(text));
  if (orms.length === 0) return [];
  const lines = text.split("\n"), { definitions } = parsed;
  return definitions.flatMap(({ name, kind, line, startLine, endLine, parent }, definition) => {
    if (!isTypeKind(kind) || definitions[parent]?.name === "Meta" || name === "Meta") return [];
    const inner = definitions.filter((each) =>
      each.parent === definition && isTypeKind(each.kind) && each.name !== "Meta"
    );
    const own = lines.slice(startLine - 1, endLine)
      .filter((_, i) =>
        !inner.some((each) => each.startLine <= startLine + i && startLine + i <= each.endLine)
      ).join("\n");
    const orm = orms.find(({ marks }) => marks.test(own)), given = GIVEN_NAME.exec(own);
    return orm && !ABSTRACT.test(own)
      ? [{ table: given?.[1] ?? given?.[2] ?? orm.nameOf(name, path), line, definition }]
      : [];
  });
}
