/** Templates and markup. Only their expressions are read, and only by the lexical scan. */

import { lazy } from "../../base/collections.ts";
import { countLines } from "../../base/text.ts";
import type { ImportResolver, ProjectView } from "../../model/resolution.ts";
import { ANY_FAMILY, type FileTags, wholeFileDefinition } from "../../model/tags.ts";
import type { Language } from "../language.ts";
import { php } from "../php/mod.ts";
import { UNRESOLVED } from "../resolving.ts";
import { ruby } from "../ruby/mod.ts";
import {
  ANGULAR,
  AT_SIGN,
  attribute,
  COMPONENT_TAG,
  DIRECTIVES,
  DOLLAR_BRACES,
  DOUBLE_BRACES,
  HTML_COMMENT,
  INDENTED,
  PERCENT_TAGS,
  PHP_TAGS,
  RAZOR,
  SCRIPTS,
  SINGLE_BRACES,
  STYLE,
} from "./regions.ts";
import { gapsBetween, localsIn, type Region, scannerOf } from "./scan.ts";

const RAILS_HELPER = /(?:^|\/)app\/helpers\/.*\.rb$/;

function template(
  name: string,
  extensions: string,
  host: Pick<Language, "family" | "lexicon">,
  regions: readonly Region[],
  kind: "template" | "component" = "template",
): Language {
  const scan = lazy(() => scannerOf([...regions, HTML_COMMENT, ...SCRIPTS]));
  function grammar(text: string): FileTags {
    const { code, comments } = scan()(text);
    return {
      definitions: code.length > 0 ? [wholeFileDefinition(kind, countLines(text))] : [],
      imports: [],
      namespaces: [],
      prose: gapsBetween(code, text.length).flat(),
      comments: comments.flat(),
      locals: localsIn(text, code).map(({ at }) => at),
    };
  }
  return {
    id: `template:${name.toLowerCase()}`,
    name,
    family: host.family,
    lexicon: host.lexicon,
    extensions: extensions.split(" "),
    grammar,
    queries: [],
    createResolver,
  };
}

/** A template sees the members of the class beside it, and a Rails view those of every helper. */
function createResolver(project: ProjectView): ImportResolver {
  const helpers = lazy(() => project.paths.filter((path) => RAILS_HELPER.test(path)));
  return {
    resolve: () => UNRESOLVED,
    siblings: (path) =>
      /\.(erb|haml|slim)$/.test(path)
        ? helpers()
        : [`${path}.cs`, path.replace(/\.html$/, ".ts")].filter((each) => each !== path && project.has(each)),
  };
}

const any = { family: ANY_FAMILY }, csharp = { family: "dotnet" };
const razor = [...RAZOR, AT_SIGN, COMPONENT_TAG];

export const TEMPLATES: readonly Language[] = [
  template(
    "HTML",
    ".html .htm .xhtml .jinja .jinja2 .j2 .djhtml .njk .twig .liquid .hbs .handlebars .mustache .tmpl .gohtml .gotmpl .tpl .tera .ftl .ftlh .vm",
    any,
    [...DOUBLE_BRACES, ...PERCENT_TAGS, DOLLAR_BRACES, ...DIRECTIVES, ...ANGULAR, STYLE],
  ),
  template("ERB", ".erb .rhtml", ruby, PERCENT_TAGS),
  template("Haml", ".haml .slim", ruby, [...INDENTED, DOLLAR_BRACES]),
  template("Blade", ".blade.php", php, [...DOUBLE_BRACES, ...PHP_TAGS, AT_SIGN, ...DIRECTIVES]),
  template("Razor", ".cshtml", csharp, razor),
  template("Blazor", ".razor", csharp, razor, "component"),
  template("XAML", ".xaml .axaml", csharp, [
    { opens: /<(?:\w+:)?(?=[A-Z])/, closes: /(?![\w.])/ },
    { opens: /="(?=\{|[A-Z][\w.]*")/, closes: /"/ },
  ]),
  template("JSP", ".jsp .jspf .jspx", { family: "jvm" }, [
    ...PERCENT_TAGS,
    DOLLAR_BRACES,
    ...attribute(/path/),
  ]),
  template("EEx", ".heex .eex .leex", { family: "elixir" }, [...PERCENT_TAGS, SINGLE_BRACES, COMPONENT_TAG]),
  template("EJS", ".ejs", { family: "ecmascript" }, PERCENT_TAGS),
  template("Pug", ".pug .jade", { family: "ecmascript" }, [...INDENTED, DOLLAR_BRACES]),
];
