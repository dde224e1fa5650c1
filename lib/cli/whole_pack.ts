import { resolve } from "node:path";
import { LIMITS } from "../model/limits.ts";
import { relativeInside } from "../source/confine.ts";

/** The arguments of `repolore --path DIR --output FILE`: as much as a pack may hold, without an earlier FILE. */
export function asWholePack(given: Readonly<Record<string, unknown>>): Record<string, unknown> {
  const { path = ".", output, exclude = [] } = given as {
    path?: string;
    output?: string;
    exclude?: string[];
  };
  const own = output && relativeInside(resolve(path), resolve(output));
  return {
    token_budget: LIMITS.contentCharacters,
    ...given,
    exclude: own ? [...exclude, `./${own}`] : exclude,
  };
}
