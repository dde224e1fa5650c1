import type { Node } from "web-tree-sitter";
import { childOfType, codeIn, type Marker, startOf } from "../marker.ts";
import { defineLibrary, type NameRules } from "../name_rules.ts";

export const rubyNames: NameRules = {
  queries: ["names/ruby.scm"],
  isIncomplete: true,
  hasImplicitSelf: true,
  self: ["self"],
  // A `require` loads a file, and names nothing.
  modules: { bindingsOf: () => [] },
  library: defineLibrary({
    nothing: "nil",
    universals: {
      same: "dup clone freeze tap reload presence",
      result: "then",
      type: "class",
      instance: "new",
    },
    passing: "tap then",
    methods: {
      same:
        "select reject filter sort sort_by reverse uniq compact to_a take drop each each_with_index reverse_each",
      element: "first last find detect sample shift pop min_by max_by",
      mapped: "map collect",
      visits: "any? all? none? count sum group_by index_by flat_map filter_map each_with_object to_h",
    },
    models: "ApplicationRecord Base",
    queries: {
      same:
        `all where not or order reorder limit offset includes preload eager_load joins left_joins left_outer_joins
        select distinct group having merge none unscoped lock references find_each`,
      element: `find find_by find_by! first first! last last! take! create create! build find_or_create_by
        find_or_create_by! find_or_initialize_by first_or_create first_or_initialize`,
    },
  }),
  expanders: {
    class: expandClass,
    body: expandBody,
    block: expandBlock,
    association: expandAssociation,
    /** `attr_reader :a` gives `@a`. */
    attribute(symbol, marker) {
      const name = marker.word(startOf(symbol), `@${marker.textOf(symbol).slice(1)}`);
      marker.mark({ function: symbol, value: marker.make("member", symbol, { name }, { own: true }) });
    },
    /** `create(:line_item)` is how a factory is asked for a `LineItem`. */
    factory(symbol, marker) {
      marker.mark({
        call: symbol.parent!.parent,
        gives: classNamedBy(symbol, marker.textOf(symbol), marker),
      });
    },
    /** `items.map(&:total)` */
    shorthand(symbol, marker) {
      const value = symbol.parent!.parent!.parent!.childForFieldName("receiver");
      marker.make(
        "member",
        symbol,
        { of: value && marker.make("element", symbol, { value }), name: symbol },
        { call: true },
      );
    },
    described(value, marker) {
      const body = value.parent!.parent!.childForFieldName("block")!.childForFieldName("body"),
        place = body && startOf(body);
      if (place) marker.make("variable", place, { name: marker.word(place, "described_class"), value });
    },
    /** Alone, it is `self.new`. */
    new(name, marker) {
      const parent = name.parent!, isMethod = parent.childForFieldName("method")?.id === name.id;
      const isAlone = isMethod
        ? !parent.childForFieldName("receiver")
        : !/method|parameter/.test(parent.type);
      if (isAlone) {
        marker.mark({ call: isMethod ? parent : name, of: marker.word(startOf(name), "self"), name });
      }
    },
  },
};

/** A module that extends itself has one set of methods. */
function expandClass(node: Node, marker: Marker): void {
  const isOneSet = codeIn(node.childForFieldName("body")).some((each) =>
    each.endIndex - each.startIndex < 100 && /^(?:module_function\b|extend self$)/.test(marker.textOf(each))
  );
  marker.mark({ class: node }, { split: !isOneSet });
}

/** A body gives its last statement, and a branch its own. */
function expandBody(body: Node, marker: Marker): void {
  const statements = codeIn(body), last = statements.at(-1);
  if (!statements.some(({ type }) => type === "rescue")) marker.mark({ same: body, value: last });
}

const EVALUATOR = /_(?:eval|exec)$|^(?:new|define\w*)$/;
const EXAMPLE =
  /^(?:it|test|specify|setup|teardown|before|after|let!?|subject|(?:before|after|around)_\w+|validate)$/;
const OF_THE_CLASS = /^(?:included|class_methods|with_options|concerning|describe|context|proc|lambda)$/;

/** Whose receiver a block has. One that a class's body hands to a macro is mostly run later, on something else. */
function expandBlock(block: Node, marker: Marker): void {
  const call = block.parent!, method = marker.textOf(call.childForFieldName("method") ?? call);
  if (EVALUATOR.test(method)) return marker.mark({ function: block }, { detached: true });
  if (call.childForFieldName("receiver")) return;
  let around = call.parent;
  while (around && !/^(?:(?:singleton_)?method|class|module|block|do_block|lambda)$/.test(around.type)) {
    around = around.parent;
  }
  const aroundMethod = around?.type.endsWith("block") && around.parent!.childForFieldName("method");
  const isMacro = !around || /^(?:class|module)$/.test(around.type) ||
    (!!aroundMethod && OF_THE_CLASS.test(marker.textOf(aroundMethod)));
  const isExample = isMacro && EXAMPLE.test(method);
  marker.mark({ function: block }, {
    self: isExample,
    rebound: !isMacro,
    detached: isMacro && !isExample && !OF_THE_CLASS.test(method),
  });
}

function classNamedBy(at: Node, written: string, marker: Marker): Node {
  const constant = written.replace(/^:+|["']/g, "").replace(
    /(?:^|_)([a-z])/g,
    (_, first) => first.toUpperCase(),
  );
  return constant.split("::").map((name) => marker.word(startOf(at), name))
    .reduce((of, name) => marker.make("member", startOf(at), { of, name }));
}

/** An association is a method that gives a record, or a query of them. So does a scope. */
function expandAssociation(symbol: Node, marker: Marker): void {
  const given = symbol.parent!, macro = marker.textOf(given.parent!.childForFieldName("method")!);
  const option = (key: string) =>
    codeIn(given).find((each) =>
      new RegExp(`^:?${key}\\b`).test(marker.textOf(each)) && childOfType(each, ":", "=>")
    )
      ?.childForFieldName("value");
  const isMany = macro !== "belongs_to" && macro !== "has_one", written = option("class_name");
  const own = marker.textOf(option("source") ?? symbol);
  const singular = isMany ? own.replace(/ies$/, "y").replace(/(?<=ss|x|ch|sh)es$|(?<!s)s$/, "") : own;
  const type = macro === "scope"
    ? marker.word(startOf(symbol), "self")
    : classNamedBy(symbol, written ? marker.textOf(written) : singular, marker);
  const item = marker.make("instance", symbol, { type });
  const value = isMany ? marker.make("builtin", symbol, { item }, { type: "Relation" }) : item;
  marker.mark({ function: symbol, name: symbol, value: option("polymorphic") ? undefined : value }, {
    static: macro === "scope",
    hoisted: true,
  });
}
