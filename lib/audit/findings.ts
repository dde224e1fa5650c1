import type { IndexedFile } from "../index/indexed_file.ts";
import { isWithin } from "../base/paths.ts";
import {
  type Advisory,
  fixedVersion,
  isMalicious,
  newestOf,
  SEVERITIES,
  type Severity,
  severityOf,
} from "./advisory.ts";
import type { Locked } from "./inventory.ts";
import type { Ecosystem, Package } from "./lock_files/mod.ts";

export interface Vulnerability {
  readonly id: string;
  readonly aliases: readonly string[];
  readonly severity: Severity;
  readonly malicious: boolean;
  readonly summary: string;
  readonly fixed: string | null;
}

export interface Finding extends Package {
  readonly severity: Severity;
  readonly malicious: boolean;
  /** The version that has every fix that exists. */
  readonly fixed: string | null;
  readonly lockFiles: readonly string[];
  readonly importedBy: readonly { readonly path: string; readonly line: number }[];
  readonly vulnerabilities: readonly Vulnerability[];
}

type Rated = Pick<Vulnerability, "severity" | "malicious">;

/** Malware comes first: it does its harm on being installed. */
export function bySeverity(a: Rated, b: Rated): number {
  return Number(b.malicious) - Number(a.malicious) ||
    SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);
}

/** Several databases describe one vulnerability under their own ids; the most severe record stands for them. */
function distinct(advisories: readonly Advisory[], pack: Package): Vulnerability[] {
  const seen = new Set<string>();
  return advisories.map((advisory) => ({
    id: advisory.id,
    aliases: advisory.aliases ?? [],
    severity: severityOf(advisory),
    malicious: isMalicious(advisory),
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
  { lockFiles, scopes, ecosystem, name, version }: Locked,
  advisories: readonly Advisory[],
  files: readonly IndexedFile[],
): Finding {
  const pack = { ecosystem, name, version };
  const vulnerabilities = distinct(advisories, pack);
  const { family, names } = IMPORTS[pack.ecosystem];
  const importedBy = files.filter((file) =>
    file.family === family && file.role !== "vendored" &&
    scopes.values().some((scope) => isWithin(file.path, scope))
  )
    .flatMap(({ path, parsed }) => {
      const line = parsed.imports.find(({ specifier }) => names(pack.name, specifier))?.line;
      return line === undefined ? [] : [{ path, line }];
    });
  const fixed = newestOf(pack, vulnerabilities.flatMap((each) => each.fixed ?? [])) ?? null;
  const [{ severity, malicious }] = vulnerabilities;
  return { ...pack, severity, malicious, fixed, lockFiles: [...lockFiles], importedBy, vulnerabilities };
}
