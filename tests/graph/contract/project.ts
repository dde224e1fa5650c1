import type { Sources } from "../../support/marked_uses.ts";

/** What must hold in every language whose names are resolved. */
export const CASES = {
  shadowing: "a parameter or a local hides an outer name",
  rename: "a renamed import keeps its callers",
  field: "a field's type tells whose method is called",
  returned: "a returned value's type tells whose method is called",
  inheritance: "an inherited method is bound, and an override is reached by dispatch",
  interface: "a call through an interface reaches its implementations by dispatch",
  library: "a library's namesake is no use",
  collection: "the elements of a typed collection have its type",
  unknown: "a receiver that cannot be known stays possible",
  quirks: "what only this language can write loses no caller",
  callees: "callees are what a function calls in the repository",
};

/** `shared` defines `Cart.total`, its namesake `Bill.total`, and `tally`. Each case adds files, or says why not. */
export type Project = { shared: Sources } & Record<keyof typeof CASES, Sources | { exempt: string }>;
