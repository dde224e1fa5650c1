import { listOf, stringOf, tableOf } from "./values.ts";
import { fileNameOf, folderOf, withoutExtension } from "../base/paths.ts";
import { type DeclaredCommand, type Dependency, type ManifestReader, needs } from "./manifest.ts";
import { parseXml } from "./markup.ts";

const TASKS: readonly DeclaredCommand[] = [
  { goal: "build", command: "dotnet build" },
  { goal: "test", command: "dotnet test" },
];

export const projectFile: ManifestReader = {
  ecosystem: ".NET",
  matches: /\.(cs|fs|vb)proj$/i,
  read({ path, text }) {
    const project = tableOf(parseXml(text).Project);
    const all = (group: string, key: string) =>
      listOf(project[group]).flatMap((each) => listOf(tableOf(each)[key]));
    // An element with a `Condition` keeps its text under a key. `$(…)` is known only to MSBuild.
    const property = (key: string) =>
      all("PropertyGroup", key).map((each) => stringOf(tableOf(each)["#text"] ?? each))
        .find((each) => each && !each.includes("$("));
    const name = property("PackageId") ?? property("AssemblyName") ?? withoutExtension(fileNameOf(path));
    const isTests = /Microsoft\.NET\.Test\.Sdk|<IsTestProject>true/i.test(text);
    const isWeb = project["@Sdk"] === "Microsoft.NET.Sdk.Web";
    return {
      name,
      version: property("Version") ?? property("VersionPrefix"),
      description: property("Description"),
      requires: [
        needs(".NET", (property("TargetFramework") ?? property("TargetFrameworks"))?.replaceAll(";", ", ")),
      ],
      dependencies: all("ItemGroup", "PackageReference").flatMap((each): Dependency[] => {
        const table = tableOf(each);
        const name = stringOf(table["@Include"]);
        const isPrivate = /^all$/i.test(stringOf(table["@PrivateAssets"] ?? table.PrivateAssets) ?? "");
        const scope = isTests ? "dev" : isPrivate ? "build" : "runtime";
        return name ? [{ name, version: stringOf(table["@Version"] ?? table.Version), scope }] : [];
      }),
      entries: isWeb || /exe$/i.test(property("OutputType") ?? "")
        ? [{
          type: isWeb ? "server" : "bin",
          declared: `program ${name}`,
          candidates: ["Program.cs", "Program.fs"],
        }]
        : [],
      tasks: TASKS,
    };
  },
};

export const solutionFile: ManifestReader = {
  ecosystem: ".NET",
  matches: /\.slnx?$/i,
  read: ({ text }) => ({
    members: [...text.matchAll(/"([^"\n]+\.(?:cs|fs|vb)proj)"/g)].map(([, path]) =>
      folderOf(path.replaceAll("\\", "/"))
    ),
    tasks: TASKS,
  }),
};
