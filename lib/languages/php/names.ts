import { defineLibrary, type NameRules } from "../name_rules.ts";
import { expandDocblock } from "./docblocks.ts";
import { qualifiedName } from "./qualified_names.ts";

export const phpNames: NameRules = {
  queries: ["names/php.scm"],
  keepsMethodsApart: true,
  callsConstructorByName: true,
  self: ["$this"],
  selfType: ["self", "static"],
  base: ["parent"],
  protocols: { construct: "__construct", call: "__invoke", iterate: "getIterator", index: "offsetGet" },
  modules: {
    separator: "\\",
    arePackages: true,
    opened: [""],
    bindingsOf: ({ specifier, names, form }) =>
      form === "file" ? [] : names.map(({ name, alias }) => ({
        local: alias ?? name,
        path: [specifier.slice(0, -name.length - 1), name],
      })),
  },
  library: defineLibrary({
    unknown: "mixed object callable",
    nothing: "null void never false",
    prelude: "array bool float int iterable string",
    maps: "array iterable Collection Generator Iterator Traversable",
    loopsOver: "values",
    methods: {
      same: "filter reject values sortBy sortByDesc unique reverse slice merge all keyBy where take",
      element: "first last get pop shift find firstWhere current",
      mapped: "map",
      visits: "each contains every",
    },
    functions: {
      same: "array_values array_filter array_reverse array_slice array_merge array_unique collect",
      element: "array_pop array_shift reset end current",
    },
    models: "Model Authenticatable Pivot",
    queries: {
      same:
        `query where orWhere whereIn whereNotIn whereNull whereNotNull whereHas with withTrashed withCount orderBy
        latest oldest select take limit skip scopes`,
      element:
        "find findOrFail first firstOrFail firstOrCreate firstOrNew updateOrCreate create forceCreate make",
      list: "get all",
    },
  }),
  expanders: {
    docblock: expandDocblock,
    qualified: (node, marker) => marker.mark({ same: node, value: qualifiedName(node, marker) }),
  },
};
