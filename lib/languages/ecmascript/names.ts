import { defineLibrary, namedBindings, type NameRules } from "../name_rules.ts";

const rules: Omit<NameRules, "queries"> = {
  self: ["this"],
  base: ["super"],
  implementsByShape: "maybe",
  protocols: { call: "()", construct: "constructor" },
  modules: {
    exportsByStatement: true,
    bindingsOf: (imported) => namedBindings(imported, [imported.specifier]),
  },
  library: defineLibrary({
    unknown: "any unknown object globalThis global Proxy",
    globalObject: { name: "window", type: "Window" },
    nothing: "null undefined never void",
    prelude:
      `Array Boolean Date Error JSON Map Math Number Object Promise RegExp Set String URL boolean number string
      console document process fetch require setTimeout describe expect it test`,
    transparent:
      "Readonly Partial Required NonNullable Pick Omit Extract Exclude InstanceType Awaited NoInfer",
    maps: "Map ReadonlyMap WeakMap Record",
    sequences: "List Generator AsyncGenerator Iterator",
    futures: "Promise PromiseLike",
    properties: { element: "current props", same: "prototype" },
    methods: {
      same: "filter slice concat sort reverse splice toSorted toReversed bind catch finally",
      element: "get at find findLast pop shift deref",
      values: "values",
      entries: "entries",
      mapped: "map",
      visits: "forEach some every findIndex then flatMap push add set has includes indexOf join delete",
    },
    functions: {
      same: "useCallback memo forwardRef freeze seal assign create structuredClone resolve",
      element: "useContext",
      values: "values from",
      entries: "entries",
      list: "useRef useState createContext",
      result: "useMemo",
      plain: "keys stringify String Number Boolean",
    },
  }),
};

/** The rules for a dialect, whose queries are these beside the shared one. */
export function ecmascriptNames(...dialects: string[]): NameRules {
  return { ...rules, queries: ["ecmascript", ...dialects].map((name) => `names/${name}.scm`) };
}
