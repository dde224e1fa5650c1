import type { Call, Expression } from "../../model/syntax.ts";
import type { Code } from "../code.ts";
import type { Handler } from "../entities.ts";

/** A framework whose routes are declared by calls on router objects. */
export interface RouterApi {
  /** What a file imports to use it. */
  readonly modules: RegExp;
  /** The constructors and types of routers that are served as they are, unless something mounts them. */
  readonly apps: readonly string[];
  /** Those of routers that are reached only through another. */
  readonly parts: readonly string[];
  /** A library's module or class that is itself a router, as Go's `http` is. */
  readonly defaultRouter?: string;
  /** A file without any of these words declares no route. By default, the usual verbs. */
  readonly verbs?: readonly string[];
  /** The constructor's option that prefixes a router's routes. */
  readonly prefixOption?: string;
  readonly keepsFinalSlash?: boolean;
  /** Whether an app may be mounted on another, so that one which is not seen to be mounted may still be. */
  readonly nestsApps?: boolean;
  /** What a call on a router does. Any other call on one is taken to return it. */
  read(verb: string, call: Call, code: Code): Wiring | readonly Wiring[] | undefined;
  /** The name of a route that a call declares, where routes have names. `made` is the call that made its router. */
  nameOf?(call: Call, handler: Handler | undefined, made: Call | undefined, code: Code): string | undefined;
}

export interface Wiring {
  /** The paths, which come after the router's own prefix. */
  readonly paths: readonly string[];
  /** Without a handler, the call decorates it. */
  readonly endpoints?: readonly { readonly method: string; readonly handler?: Expression }[];
  /** Routers to serve below the paths, or functions that are given such a router. */
  readonly mounts?: readonly Expression[];
  /** Whether the paths take the place of the mounted router's own prefix. */
  readonly replacesPrefix?: boolean;
  /** Whether the call returns a router for what lies below the paths. */
  readonly isGroup?: boolean;
}
