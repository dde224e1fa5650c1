import { identityOf, parseJson, stringsOf, tableOf } from "./values.ts";
import { dependenciesOf, lineOf, type ManifestReader, needs, scriptTasks } from "./manifest.ts";

export const composerJson: ManifestReader = {
  ecosystem: "Composer",
  matches: /\/composer\.json$/,
  read({ text, has }) {
    const json = parseJson(text);
    const { php, ...required } = tableOf(json.require);
    const hasPhpUnit = has("phpunit.xml") || has("phpunit.xml.dist");
    return {
      ...identityOf(json),
      requires: [needs("PHP", php)],
      dependencies: [
        ...dependenciesOf(required, "runtime"),
        ...dependenciesOf(tableOf(json["require-dev"]), "dev"),
      ],
      entries: [
        ...stringsOf(json.bin).map((path) => ({
          type: "bin" as const,
          declared: `bin ${path}`,
          candidates: [path],
          line: lineOf(text, path, '"bin"'),
        })),
        { type: "server", declared: "front controller", candidates: ["public/index.php"] },
      ],
      tasks: [
        { goal: "install", command: "composer install" },
        ...scriptTasks(tableOf(json.scripts), "composer run", text, "scripts"),
        ...hasPhpUnit ? [{ goal: "test" as const, command: "vendor/bin/phpunit" }] : [],
      ],
    };
  },
};
