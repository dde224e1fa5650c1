import { type ManifestReader, needs } from "./manifest.ts";

export const swiftPackageName = (text: string) => (/\bPackage\(\s*name:\s*"([^"]+)"/.exec(text))?.[1];

/** A package's description is a program, which is never run: only literal declarations are read. */
export const swiftPackage: ManifestReader = {
  ecosystem: "Swift",
  matches: /\/Package\.swift$/,
  read: ({ text }) => ({
    name: swiftPackageName(text),
    requires: [needs("Swift", /swift-tools-version: ?([\d.]+)/.exec(text)?.[1])],
    dependencies: [...text.matchAll(/^[^/\n]*\.package\([^)]*?url:\s*"[^"]*\/([^"/]+?)(?:\.git)?"/gm)]
      .map(([, name]) => ({ name, scope: "runtime" })),
    tasks: [{ goal: "build", command: "swift build" }, { goal: "test", command: "swift test" }],
  }),
};
