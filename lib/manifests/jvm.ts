import { listOf, parseToml, stringOf, stringsOf, type Table, tableOf } from "./values.ts";
import { below, fileNameOf, folderOf, foldersUpFrom } from "../base/paths.ts";
import {
  type DeclaredEntry,
  type Dependency,
  type DependencyScope,
  lineOf,
  type ManifestFile,
  type ManifestReader,
  needs,
} from "./manifest.ts";
import { parseXml } from "./markup.ts";

const VERSION_CATALOG = "gradle/libs.versions.toml";

function mainClass(text: string, name: string | undefined): DeclaredEntry[] {
  if (!name) return [];
  const stem = name.replaceAll(".", "/");
  const candidates = [`src/main/java/${stem}.java`, `src/main/kotlin/${stem.replace(/Kt$/, "")}.kt`];
  return [{ type: "main", declared: `mainClass ${name}`, candidates, line: lineOf(text, name, "mainClass") }];
}

export const pomXml: ManifestReader = {
  ecosystem: "Maven",
  matches: /\/pom\.xml$/,
  read({ text, has }) {
    const root = parseXml(text);
    if (!("project" in root)) throw new Error("not a Maven file (no <project>)");
    const project = tableOf(root.project);
    const properties = tableOf(project.properties);
    const filled = (value: unknown) =>
      stringOf(value)?.replace(/\$\{([^}]+)\}/g, (whole, key) => stringOf(properties[key]) ?? whole);
    const coordinates = (table: Table) => `${filled(table.groupId)}:${filled(table.artifactId)}`;
    const parent = tableOf(project.parent);
    const maven = has("mvnw") ? "./mvnw" : "mvn";
    const java = ["maven.compiler.release", "java.version", "maven.compiler.source"]
      .map((key) => filled(properties[key])).find(Boolean);
    return {
      name: coordinates({ groupId: parent.groupId, ...project }),
      version: filled(project.version ?? parent.version),
      description: stringOf(project.description),
      requires: [needs("Java", java)],
      dependencies: listOf(tableOf(project.dependencies).dependency).map((each): Dependency => {
        const table = tableOf(each);
        const isOptional = table.optional === "true" || table.scope === "provided";
        const scope = table.scope === "test" ? "dev" : isOptional ? "optional" : "runtime";
        return { name: coordinates(table), version: filled(table.version), scope };
      }),
      members: stringsOf(tableOf(project.modules).module),
      entries: mainClass(text, filled(/<mainClass>([^<]+)</.exec(text)?.[1])),
      tasks: [{ goal: "build", command: `${maven} package` }, { goal: "test", command: `${maven} test` }],
    };
  },
};

const DECLARATION =
  /(?:^|[{;])[ \t]*(\w*(?:[iI]mplementation|[aA]pi|[cC]ompileOnly|[rR]untimeOnly|[cC]ompile|[oO]ptional|[aA]nnotationProcessor)|classpath|kapt|ksp)\b[ \t(]*(.*)/gm;
const COORDINATES = /^["']([\w.-]+:[\w.-]+)(?::([^"':@]+))?/;
const NAMED_COORDINATES = /group\s*[:=]\s*["']([^"']+)["']\s*,\s*name\s*[:=]\s*["']([^"']+)["']/;

function gradleScope(configuration: string): DependencyScope {
  if (/test|jmh/i.test(configuration)) return "dev";
  if (/classpath|kapt|ksp|processor/i.test(configuration)) return "build";
  return /optional|compileOnly/i.test(configuration) ? "optional" : "runtime";
}

/** The nearest version catalog's libraries, by the name that build files use for them. */
function catalogOf({ path, textOf }: ManifestFile): Map<string, string[]> {
  const [text = ""] = foldersUpFrom(folderOf(path)).flatMap((up) => textOf(below(up, VERSION_CATALOG)) ?? []);
  let toml: Table = {};
  try {
    toml = parseToml(text);
  } catch { /* A broken catalog is reported under its own name. */ }
  return new Map(
    Object.entries(tableOf(toml.libraries)).map(([alias, value]) => {
      const { module, group, name, version } = tableOf(value);
      const number = stringOf(version) ?? stringOf(tableOf(toml.versions)[String(tableOf(version).ref)]);
      const parts = (stringOf(value) ?? `${module ?? `${group}:${name}`}:${number ?? ""}`).split(":");
      return [alias.replace(/[-_]/g, "."), [parts.slice(0, 2).join(":"), parts[2]]];
    }),
  );
}

export const versionCatalog: ManifestReader = {
  ecosystem: "Gradle",
  matches: /\/gradle\/libs\.versions\.toml$/,
  read: ({ text }) => (parseToml(text), {}),
};

/** A build script is a program, which is never run: only literal declarations are read. */
export const gradleScript: ManifestReader = {
  ecosystem: "Gradle",
  matches: /\/((build|settings)|([^/]+)\/\3)\.gradle(\.kts)?$/,
  read(file) {
    const text = file.text.replace(/^[ \t]*(\/\/.*|\/\*[^]*?\*\/)/gm, "");
    const assigned = (key: string) => text.match(new RegExp(`^${key}\\s*=?\\s*["']([^"'$]+)["']`, "m"))?.[1];
    if (fileNameOf(file.path).startsWith("settings.")) {
      const includes = [...text.matchAll(/^[ \t]*include\b[\s(]*((?:["'][^"'\n]+["'][\s,]*)+)/gm)];
      const names = includes.flatMap(([, list]) => list.match(/[^"',\s]+/g) ?? []);
      return {
        name: assigned("rootProject\\.name"),
        members: names.map((name) => name.replaceAll(":", "/")),
      };
    }
    // A platform fixes the versions of libraries, and depends on none of them.
    if (/\bjava-platform\b/.test(text)) return { description: assigned("description") };
    const catalog = catalogOf(file);
    const gradle = file.has("gradlew") ? "./gradlew" : "gradle";
    const java = /(?:JavaLanguageVersion\.of\(|jvmToolchain\(|sourceCompatibility\s*=\s*\D{0,24})(\d[\d._]*)/;
    return {
      version: assigned("version"),
      description: assigned("description"),
      requires: [needs("Java", java.exec(text)?.[1].replace("_", "."))],
      dependencies: [...text.matchAll(DECLARATION)].flatMap(([, configuration, argument]): Dependency[] => {
        const [name, version] = COORDINATES.exec(argument)?.slice(1) ??
          catalog.get(/^libs\.([\w.]+)/.exec(argument)?.[1] ?? "") ??
          [NAMED_COORDINATES.exec(argument)?.slice(1).join(":")];
        return name ? [{ name, version: version || undefined, scope: gradleScope(configuration) }] : [];
      }),
      entries: mainClass(file.text, /\bmainClass(?:Name|\.set)?[\s=(]+["']([\w.]+)["']/.exec(text)?.[1]),
      tasks: [{ goal: "build", command: `${gradle} build` }, { goal: "test", command: `${gradle} test` }],
    };
  },
};

/** As with Gradle, only literal declarations are read. */
export const sbtBuild: ManifestReader = {
  ecosystem: "sbt",
  matches: /\/build\.sbt$/,
  read: ({ text }) => ({
    dependencies: [...text.matchAll(/^[^/\n]*?"([\w.-]+)"\s*%{1,3}\s*"([\w.-]+)"\s*%\s*(?:"([^"]+)")?(.*)/gm)]
      .map(([, group, name, version, rest]) => ({
        name: `${group}:${name}`,
        version,
        scope: /%\s*"?test/i.test(rest) ? "dev" : "runtime",
      })),
    tasks: [{ goal: "build", command: "sbt compile" }, { goal: "test", command: "sbt test" }],
  }),
};
