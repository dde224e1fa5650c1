import { defineLibrary, namedBindings, type NameRules } from "../name_rules.ts";

export const rustNames: NameRules = {
  queries: ["names/rust.scm"],
  // The grammar sees only tokens in a macro's arguments, and most macros take expressions.
  prepare: (text) => text.replace(/\bvec!\[/g, "    [").replace(/(?<=\w)!\(/g, " ("),
  isStatic: true,
  self: ["self"],
  selfType: ["Self"],
  keepsMethodsApart: true,
  protocols: { index: "index", iterate: "into_iter", next: "next", deref: "deref" },
  modules: {
    separator: "::",
    topModules: /^[a-z]/,
    areItems: true,
    bindingsOf(imported) {
      const path = imported.specifier.split("::");
      if (imported.form === "mod") return [{ local: path.at(-1)!, path: ["self", ...path] }];
      return imported.form === "inline" || imported.form === "path" ? [] : namedBindings(imported, path);
    },
  },
  library: defineLibrary({
    unknown: "_",
    nothing: "None Err panic unreachable unimplemented todo",
    prelude: "Box Option Result String Vec Iterator IntoIterator AsRef Into",
    transparent:
      "Box Rc Arc Cow Pin Ref RefMut MutexGuard RwLockReadGuard RwLockWriteGuard ManuallyDrop AsRef Into",
    maps: "HashMap BTreeMap IndexMap",
    sequences: "List Result",
    futures: "Future BoxFuture JoinHandle",
    constructors: /^([A-Z]|new$|with_capacity$|pin$)/,
    methods: {
      same:
        `clone to_owned default as_ref as_mut as_deref as_deref_mut as_slice to_vec iter iter_mut into_iter drain
        cloned copied rev skip take skip_while take_while filter peekable chain collect lock read write ok ok_or ok_or_else map_err or
        or_else context with_context get_ref by_ref`,
      element:
        "unwrap expect unwrap_or unwrap_or_else unwrap_or_default borrow borrow_mut into_inner get_or_init or_insert or_insert_with",
      values: "get get_mut first last last_mut pop pop_front remove next peek find values values_mut entry",
      numbered: "enumerate",
      mapped: "map",
      visits:
        `for_each any all and_then filter_map flat_map is_some_and map_or sort_by sort_by_key retain position`,
      plain: "len is_empty is_some is_none",
    },
    functions: { same: "clone take replace", plain: "format to_string" },
  }),
};
