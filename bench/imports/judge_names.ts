/** Judges for the languages that import a package, namespace or module by its name. */

import { fileNameOf, folderOf, withoutExtension } from "../../lib/base/paths.ts";
import { type Judges, startsWithOne, tailsOf } from "./survey.ts";

export const JUDGES_BY_NAME: Judges = {
  python(survey) {
    const packages = new Set(survey.filesEnding("/__init__.py").map(folderOf));
    const tops = new Set(
      [...packages, ...survey.filesEnding(".py").map(withoutExtension)]
        .filter((module) => !packages.has(folderOf(module))).map(fileNameOf),
    );
    return ({ imported: { specifier } }) => specifier.startsWith(".") || tops.has(specifier.split(".")[0]);
  },

  go(survey) {
    const modules = survey.declared("go.mod", /^module (\S+)/m);
    return ({ imported }) => startsWithOne(modules, imported.specifier, "/");
  },

  rust(survey) {
    const crates = new Set(
      [...survey.declared("Cargo.toml", /^name = "([^"]+)"/m)].map((name) => name.replaceAll("-", "_")),
    );
    return ({ from, imported: { specifier, form } }) => {
      const first = specifier.split("::")[0];
      return form === "mod" || form === "path" || /^(?:crate|self|super)$/.test(first) || crates.has(first) ||
        new RegExp(`\\bmod ${first.replace(/\W/g, "")}\\b`).test(survey.repository.read(from));
    };
  },

  jvm(survey) {
    const folders = new Set([...new Set(survey.filesEnding(".java").map(folderOf))].flatMap(tailsOf));
    // The folders of Kotlin and Scala need not follow their packages.
    const packages = new Set(
      survey.filesEnding(".kt", ".scala").map((path) =>
        survey.repository.read(path).match(/(?<=^package )(?!object )[\w.]+/gm)?.join(".") ?? ""
      ),
    );
    const scalaObjects = survey.declared(".scala", /^(?:\w+(?:\[\w+\])? )*object ([A-Z]\w*)/gm);
    return ({ language, imported: { specifier } }) =>
      folders.has(specifier.replace(/\.[A-Z].*/, "").replaceAll(".", "/")) ||
      startsWithOne(packages, specifier.replace(/^_root_\./, ""), ".") ||
      (language.id === "scala" && startsWithOne(scalaObjects, specifier, "."));
  },

  dotnet(survey) {
    const namespaces = survey.declared(".cs", /^namespace ([\w.]+)/m);
    return ({ imported }) => startsWithOne(namespaces, imported.specifier, ".");
  },

  php(survey) {
    // The keys of Composer's autoload tables, such as "Shop\\Tax\\".
    const prefixes = new Set(
      [...survey.declared("composer.json", /"((?:\w+\\\\)+)"\s*:/g)].map((key) =>
        key.replaceAll("\\\\", "\\").slice(0, -1)
      ),
    );
    return ({ imported: { specifier, form } }) =>
      form === "file" ? !specifier.includes("vendor/") : startsWithOne(prefixes, specifier, "\\");
  },

  swift(survey) {
    const targets = survey.declared("Package.swift", /\.(?:\w+T|t)arget\(\s*name: "([^"]+)"/g);
    return ({ imported }) => startsWithOne(targets, imported.specifier, ".");
  },

  elixir(survey) {
    const outermost = /^def(?:module|protocol) (\w+)/gm;
    const roots = survey.declared(".ex", outermost).union(survey.declared(".exs", outermost));
    // A project's tasks go in the namespace of the build tool.
    roots.delete("Mix");
    roots.add("__MODULE__");
    return ({ imported }) => startsWithOne(roots, imported.specifier, ".");
  },
};
