import { folderOf, foldersUpFrom } from "../../base/paths.ts";
import { defineLibrary, namedBindings, type NameRules } from "../name_rules.ts";
import { childPath } from "../resolving.ts";

export const pythonNames: NameRules = {
  queries: ["names/python.scm"],
  self: ["self"],
  selfType: ["cls"],
  base: ["super"],
  implementsByShape: "maybe",
  callsConstructorByName: true,
  protocols: {
    call: "__call__",
    construct: "__init__",
    index: "__getitem__",
    enter: "__enter__",
    iterate: "__iter__",
    next: "__next__",
  },
  fixtureFilesOf: (
    path,
  ) => [path, ...foldersUpFrom(folderOf(path)).map((folder) => childPath(folder, "conftest.py"))],
  modules: {
    separator: ".",
    bindingsOf(imported) {
      const [top] = imported.specifier.split(".");
      return imported.names.length > 0
        ? namedBindings(imported, [imported.specifier])
        : [{ local: top, path: [top] }];
    },
  },
  library: defineLibrary({
    unknown: "Any Self object getattr TypeVar Mock MagicMock import_module importorskip __import__",
    nothing: "None NoReturn Never",
    prelude:
      `abs all any bool bytes callable compile dict dir enumerate eval exec filter float format frozenset hash help
      id input int isinstance iter len list map max min next open print range repr reversed round set slice sorted str
      sum tuple type vars zip`,
    transparent: "Optional Final ClassVar Annotated Type type Required NotRequired TypeAlias InitVar",
    unions: "Union",
    tuples: "tuple Tuple",
    maps: "dict Dict Mapping MutableMapping defaultdict DefaultDict OrderedDict WeakKeyDictionary",
    sequences: "tuple Tuple Generator AsyncGenerator",
    futures: "Awaitable Future Task",
    loopsOver: "keys",
    constructors: /^[A-Z]/,
    methods: {
      same: "copy",
      element: "get pop popleft setdefault __getitem__",
      values: "values",
      entries: "items",
      visits: "append extend add remove insert clear update discard sort",
    },
    functions: {
      same: "cast copy deepcopy replace type closing",
      element: "next min max choice",
      values: "list tuple set frozenset sorted reversed iter deque",
      numbered: "enumerate",
      plain: "str int float bool len repr bytes range isinstance",
    },
  }),
};
