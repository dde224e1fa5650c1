/** A component or a template is a definition as a whole, which goes by its file's name. */
import { fileNameOf, folderOf, withoutExtension } from "../base/paths.ts";
import { pascalCase } from "../base/words.ts";
import { type Definition, wholeFileDefinition } from "../model/tags.ts";
import type { ParsedFile } from "./parsed_file.ts";

export function withComponent(definitions: readonly Definition[], lines: number): Definition[] {
  return [
    wholeFileDefinition("component", lines),
    ...definitions.map((each) => each.parent < 0 ? each : { ...each, parent: each.parent + 1 }),
  ];
}

/** A parse as it stands at a path: `date-picker.vue` and `date-picker/index.vue` define `DatePicker`. */
export function withComponentNamed(parsed: ParsedFile, path: string): ParsedFile {
  const kind = parsed.definitionCount > 0 && parsed.kindOf(0);
  if (kind === "template") return parsed.renamed(0, fileNameOf(path), `template ${fileNameOf(path)}`);
  if (kind !== "component") return parsed;
  const stem = withoutExtension(fileNameOf(path));
  const name = pascalCase((stem === "index" && fileNameOf(folderOf(path))) || stem) || "Default";
  return parsed.renamed(0, name, `${path.endsWith(".razor") ? "" : "export default "}component ${name}`);
}
