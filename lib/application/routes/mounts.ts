import { append } from "../../base/collections.ts";
import { UNKNOWN_PART } from "../expressions.ts";

/** One router serves another below a path. */
export interface Mount<Router> {
  readonly parent: Router;
  readonly child: Router;
  readonly path: string;
  readonly replacesPrefix?: boolean;
}

const MOST_PREFIXES = 8;

/** Gives the lists of paths that lead to a router: one for each place where it is mounted. */
export function prefixesBy<Router>(
  mounts: readonly Mount<Router>[],
  describe: (router: Router) => { readonly prefix?: string; readonly isServed: boolean },
): (router: Router) => string[][] {
  const mountsOf = new Map<Router, Mount<Router>[]>(), known = new Map<Router, string[][]>();
  for (const mount of mounts) append(mountsOf, mount.child, mount);
  return function prefixesOf(router): string[][] {
    if (!known.has(router)) {
      // A router that mounts itself adds nothing.
      known.set(router, []);
      const { prefix = "", isServed } = describe(router);
      const all = (mountsOf.get(router) ?? []).flatMap(({ parent, path, replacesPrefix }) =>
        prefixesOf(parent).map((above) => [...above, path, replacesPrefix ? "" : prefix])
      );
      const distinct = [...new Map(all.map((each) => [each.filter(Boolean).join("/"), each])).values()];
      known.set(
        router,
        distinct.length > MOST_PREFIXES
          ? [...distinct.slice(0, MOST_PREFIXES), [UNKNOWN_PART, prefix]]
          : all.length > 0
          ? distinct
          : [[isServed ? "" : UNKNOWN_PART, prefix]],
      );
    }
    return known.get(router)!;
  };
}
