import { type ManifestReader, needs } from "./manifest.ts";

export const swiftPackageName = (text: string) => (/\bPackage\(\s*name:\s*"([^"]+)"/.exec(text))?.[1];

/** The targets that say where their folder is. */
export function swiftTargetPaths(text: string): { name: string; path: string }[] {
  return text.split(/\.(?:target|testTarget|executableTarget)\((?=\s*name:\s*"[^"]+"\s*,\s*(?!condition))/)
    .slice(1).flatMap((target) => {
      const [name, path] = ["name", "path"].map((key) =>
        new RegExp(`\\b${key}:\\s*"([^"]+)"`).exec(target)?.[1]
      );
      return name && path ? [{ name, path }] : [];
    });
}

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
