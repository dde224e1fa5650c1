import type { Hash } from "node:crypto";
import process from "node:process";
import { lazy } from "./collections.ts";

const crypto = lazy(() => process.getBuiltinModule("node:crypto"));

/** That of node:crypto, which is too slow to load at every start. */
export function createHash(algorithm: "sha1" | "sha256"): Hash {
  return crypto().createHash(algorithm);
}
