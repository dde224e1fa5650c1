import { fileNameOf } from "../../base/paths.ts";
import { countOf } from "../../base/text.ts";
import { maskProse } from "../conditionals.ts";
import type { Language } from "../language.ts";
import { blank } from "../syntax.ts";
import { refine } from "./definitions.ts";
import { withoutMisplacedMacros } from "./macros.ts";
import { cNames } from "./names.ts";
import { isObjectiveC, prepareObjectiveC, refineObjectiveC } from "./objective_c.ts";
import { createIncludeResolver } from "./resolver.ts";

const ONLY_IN_CPP =
  /^[ \t]*(?:class[ \t]+\w+|namespace[ \t]*(?:[\w:]+\s*)?\{|template[ \t]*<|using[ \t]+\w+|(?:public|private|protected):|virtual[ \t]+[\w~]|struct[ \t]+\w+[ \t]*:[ \t]*[A-Za-z])|\(const \w+& |\w::[A-Za-z_~]/m;

/** The grammar reads `add(typename T::pair(a, b))` as a declaration, and loses the end of the function. */
const TYPENAME_IN_EXPRESSION = /typename(?= [\w:]+\()/g;
/** `size_type (max)()` keeps a macro of that name away, and makes the grammar take the type for the name. */
const SHIELDED_NAME = /\((min|max)\)\(/g;

const shared = {
  family: "c",
  isTestPath: (path) => /^test[_-]|(?:[_-](?:unit)?|[a-z\d](?=T))[tT]ests?\.\w+$/.test(fileNameOf(path)),
  createResolver: createIncludeResolver,
  prepare: withoutMisplacedMacros,
  refine,
} satisfies Partial<Language>;

/** The grammar takes `import std;` for a variable. */
const MODULE_LINE = /^(?:export )?(?:module|import) [\w.:]+;/gm;

export const cpp: Language = {
  ...shared,
  id: "cpp",
  name: "C++",
  extensions: [".cc", ".cpp", ".cxx", ".c++", ".hh", ".hpp", ".hxx", ".h++", ".inl", ".ipp", ".tpp"],
  grammar: "tree-sitter-cpp/tree-sitter-cpp.wasm",
  queries: ["c.scm", "cpp.scm"],
  names: cNames("cpp"),
  prepare: (text) =>
    withoutMisplacedMacros(text).replace(MODULE_LINE, blank).replace(TYPENAME_IN_EXPRESSION, blank).replace(
      SHIELDED_NAME,
      " $1 (",
    ),
};

export const objectiveC: Language = {
  ...shared,
  id: "objc",
  name: "Objective-C",
  extensions: [".m", ".mm"],
  grammar: "tree-sitter-wasms/out/tree-sitter-objc.wasm",
  queries: ["objc.scm", "c.scm"],
  isTestPath: (path) => /(?:Tests?|TestCase|Spec)\.mm?$/.test(path),
  lexicon: { message: /(?<=(?:\[[\w.]{1,80}|\])\s{1,80})\w+[:\]]/y },
  prepare: prepareObjectiveC,
  refine: refineObjectiveC,
};

export const c: Language = {
  ...shared,
  id: "c",
  name: "C",
  extensions: [".c", ".h"],
  grammar: "tree-sitter-wasms/out/tree-sitter-c.wasm",
  queries: ["c.scm"],
  names: cNames("c"),
  // Where the brackets match, an error is a macro's.
  needsRepair(text) {
    const code = maskProse(text);
    return countOf("{", code) !== countOf("}", code) || countOf("(", code) !== countOf(")", code);
  },
  dialectOf: (text) =>
    isObjectiveC(text)
      ? objectiveC
      : ONLY_IN_CPP.test(text) && ONLY_IN_CPP.test(maskProse(text))
      ? cpp
      : undefined,
};
