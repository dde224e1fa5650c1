import { fileNameOf } from "../../base/paths.ts";
import type { Language } from "../language.ts";
import { isBundlerConfig } from "./aliases.ts";
import { separateCallSignatures } from "./call_signatures.ts";
import { refine } from "./definitions.ts";
import { readImports } from "./imports.ts";
import { ecmascriptNames } from "./names.ts";
import { createEcmascriptResolver } from "./resolver.ts";

const shared = {
  family: "ecmascript",
  isTestPath: (path) => /(?:^test|[._-](?:test|spec)|\.(?:test-d|cy))\.[cm]?[jt]sx?$/.test(fileNameOf(path)),
  isManifest: (path) =>
    isBundlerConfig(path) ||
    /^(?:(?:package|lerna)\.json|pnpm-workspace\.yaml|deno\.jsonc?|import_?map\.json|(?:.*\.)?[jt]sconfig.*\.json)$/
      .test(fileNameOf(path)),
  createResolver: createEcmascriptResolver,
  refine,
  readImports,
} satisfies Partial<Language>;

export const javascript: Language = {
  ...shared,
  id: "javascript",
  name: "JavaScript",
  extensions: [".js", ".jsx", ".mjs", ".cjs"],
  interpreters: ["node"],
  grammar: "tree-sitter-javascript/tree-sitter-javascript.wasm",
  queries: ["ecmascript.scm", "javascript.scm", "jsx.scm"],
  names: ecmascriptNames("javascript", "jsx"),
};

export const typescript: Language = {
  ...shared,
  id: "typescript",
  name: "TypeScript",
  extensions: [".ts", ".mts", ".cts"],
  grammar: "tree-sitter-typescript/tree-sitter-typescript.wasm",
  queries: ["ecmascript.scm", "typescript.scm"],
  names: ecmascriptNames("typescript"),
  prepare: separateCallSignatures,
};

export const tsx: Language = {
  ...shared,
  id: "tsx",
  name: "TSX",
  extensions: [".tsx"],
  grammar: "tree-sitter-typescript/tree-sitter-tsx.wasm",
  queries: ["ecmascript.scm", "typescript.scm", "jsx.scm"],
  names: ecmascriptNames("typescript", "jsx"),
  prepare: separateCallSignatures,
};
