/** The delimiters that template languages are made of. */

import type { Region } from "./scan.ts";

const comment = (opens: RegExp, closes: RegExp): Region => ({ opens, closes, holds: "comment" });

/** The value of an attribute whose name fits. */
export const attribute = (name: RegExp): Region[] =>
  ['"', "'"].map((quote) => ({
    opens: new RegExp(`\\s(?:${name.source})=${quote}`),
    closes: new RegExp(quote),
  }));

export const HTML_COMMENT = comment(/<!--/, /-->/);
export const STYLE: Region = { opens: /<style\b/, closes: /<\/style/, holds: "text" };
export const COMPONENT_TAG: Region = { opens: /<(?=[A-Z.])/, closes: /(?![\w.])/ };
export const SCRIPTS = [{ opens: /<script\b[^<>]{0,500}>/, closes: /<\/script/ }, ...attribute(/on[a-z]+/)];

/** Jinja, Django, Twig, Liquid, Handlebars, Go's and their kin. */
export const DOUBLE_BRACES = [
  comment(/\{\{-? ?(?:--|!|\/\*)/, /\}\}/),
  comment(/\{#(?![a-z])/, /#\}/),
  comment(/\{%-? ?comment\b/, /endcomment/),
  { opens: /\{\{/, closes: /\}\}/ },
  { opens: /\{%/, closes: /%\}/ },
];
export const SINGLE_BRACES: Region = { opens: /(?=\{)/ };
export const DOLLAR_BRACES: Region = { opens: /[$#*](?=\{)/ };
/** ERB, EJS, EEx and JSP. */
export const PERCENT_TAGS = [comment(/<%(?:#|!?--)/, /%>/), { opens: /<%/, closes: /%>/ }];
/** Razor's and Blade's `@`. That of an address follows a letter. */
export const AT_SIGN: Region = { opens: /(?<![\w@])@(?=[A-Za-z_({])(?:await )?/ };
/** Vue's and Alpine's. */
export const DIRECTIVES = attribute(/(?:[:@#]|[vx]-)[\w:.[\]-]{0,60}/);
export const ANGULAR = [
  ...attribute(/[[(*][\w.@()[\]-]{1,60}|ng-[\w-]{1,40}/),
  { opens: /@(?:if|else if|for|switch|case|defer) ?(?=\()/, closes: /\{/ },
  { opens: /@let /, closes: /;/ },
];
export const RAZOR = [
  comment(/@\*/, /\*@/),
  { opens: /^@(?:using|inject|model|inherits|implements|layout|attribute|typeparam) /, closes: /\n/ },
  ...attribute(/@[\w:-]{1,60}|asp-[\w-]{1,40}/),
];
export const PHP_TAGS = [
  { opens: /<\?(?:php|=)/, closes: /\?>/ },
  { opens: /@php(?! ?\()/, closes: /@endphp/ },
  { opens: /\{!!/, closes: /!!\}/ },
];
/** Haml, Slim and Pug, whose code runs to the end of its line. */
export const INDENTED = [
  comment(/^[ \t]*(?:-#|\/)/, /\n/),
  {
    opens: /^[ \t]*(?:[-=~+]|(?:if|else if|unless|each|case|include|extends) )|[\w)}][!&=]?[=({]/,
    closes: /\n/,
  },
];
