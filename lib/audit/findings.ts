import type { IndexedFile } from "../model/indexed_file.ts";
import { isWithin } from "../model/paths.ts";
import { type Advisory, fixedVersion, newestOf, SEVERITIES, type Severity, severityOf } from "./advisory.ts";
import { type Ecosystem, type Package, scopeOfLockFile } from "./lock_files.ts";

export interface Vulnerability {
  readonly id: string;
  readonly aliases: readonly string[];
  readonly severity: Severity;
  readonly summary: string;
  readonly fixed: string | null;
}

export interface Finding extends Package {
  readonly severity: Severity;
  /** The version that has every fix that exists. */
  readonly fixed: string | null;
  readonly lockFiles: readonly string[];
  readonly importedBy: readonly { readonly path: string; readonly line: number }[];
  readonly vulnerabilities: readonly Vulnerability[];
}

export function bySeverity(a: { severity: Severity }, b: { severity: Severity }): number {
  return SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);
}

/** Several databases describe one vulnerability under their own ids; the most severe record stands for them. */
function distinct(advisories: readonly Advisory[], pack: Package): Vulnerability[] {
  const seen = new Set<string>();
  return advisories.map((advisory) => ({
    id: advisory.id,
    aliases: advisory.aliases ?? [],
    severity: severityOf(advisory),
    summary: advisory.summary || (advisory.details ?? "").slice(0, 200),
    fixed: fixedVersion(advisory, pack) ?? null,
  })).sort((a, b) => bySeverity(a, b) || (a.id < b.id ? -1 : 1)).filter(({ id, aliases }) => {
    const isNew = ![id, ...aliases].some((name) => seen.has(name));
    for (const name of [id, ...aliases]) seen.add(name);
    return isNew;
  });
}

/** Well-known Python packages that are imported under another name. */
const PYTHON_MODULES: ReadonlyMap<string, string> = new Map(Object.entries({
  "beautifulsoup4": "bs4",
  "djangorestframework": "rest_framework",
  "opencv-python": "cv2",
  "pillow": "pil",
  "protobuf": "google.protobuf",
  "pycryptodome": "crypto",
  "scikit-learn": "sklearn",
}));

const IMPORTS: Record<Ecosystem, { family: string; names(name: string, specifier: string): boolean }> = {
  "npm": {
    family: "ecmascript",
    names: (name, specifier) => `${specifier.replace(/^npm:|(?<=.)@[^/]*/g, "")}/`.startsWith(`${name}/`),
  },
  "PyPI": {
    family: "python",
    names: (name, specifier) =>
      [PYTHON_MODULES.get(name) ?? name, name.replace(/^py(thon-)?/, "")]
        .some((module) => `${specifier.toLowerCase()}.`.startsWith(`${module.replaceAll("-", "_")}.`)),
  },
  "crates.io": {
    family: "rust",
    names: (name, specifier) => specifier.replace(/^::/, "").split("::")[0] === name.replaceAll("-", "_"),
  },
  "Go": { family: "go", names: (name, specifier) => `${specifier}/`.startsWith(`${name}/`) },
};

export function findingOf(
  pack: Package,
  advisories: readonly Advisory[],
  lockFiles: readonly string[],
  files: readonly IndexedFile[],
): Finding {
  const vulnerabilities = distinct(advisories, pack);
  const { family, names } = IMPORTS[pack.ecosystem];
  const scopes = lockFiles.map(scopeOfLockFile);
  const importedBy = files.filter((file) =>
    file.family === family && file.role !== "vendored" && scopes.some((scope) => isWithin(file.path, scope))
  )
    .flatMap(({ path, facts }) => {
      const line = facts.imports.find(({ specifier }) => names(pack.name, specifier))?.line;
      return line === undefined ? [] : [{ path, line }];
    });
  const fixed = newestOf(pack, vulnerabilities.flatMap((each) => each.fixed ?? [])) ?? null;
  return { ...pack, severity: vulnerabilities[0].severity, fixed, lockFiles, importedBy, vulnerabilities };
}
