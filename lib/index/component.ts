/** A Vue or Svelte file is a component. A parse never sees the path, so the name is put in afterwards. */
import { fileNameOf, folderOf, withoutExtension } from "../base/paths.ts";
import type { Definition } from "../model/tags.ts";
import type { ParsedFile } from "./parsed_file.ts";

export function withComponent(definitions: readonly Definition[], lines: number): Definition[] {
  const component: Definition = {
    name: "default",
    kind: "component",
    parent: -1,
    receiver: "",
    line: 1,
    startLine: 1,
    endLine: Math.max(1, lines),
    signature: "export default component",
    doc: "",
    exported: true,
    declarationOnly: false,
  };
  return [
    component,
    ...definitions.map((each) => each.parent < 0 ? each : { ...each, parent: each.parent + 1 }),
  ];
}

/** A parse as it stands at a path: `date-picker.vue` and `date-picker/index.vue` define `DatePicker`. */
export function withComponentNamed(parsed: ParsedFile, path: string): ParsedFile {
  if (parsed.definitionCount === 0 || parsed.kindOf(0) !== "component") return parsed;
  const stem = withoutExtension(fileNameOf(path));
  const words = ((stem === "index" && fileNameOf(folderOf(path))) || stem).match(/[\p{L}\p{N}]+/gu) ??
    ["default"];
  const name = words.map(([first, ...rest]) => first.toUpperCase() + rest.join("")).join("");
  return parsed.renamed(0, name, `export default component ${name}`);
}
