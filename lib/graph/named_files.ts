/** What a file names by a string or by convention, with no import: a template to render, or a dotted path. */
import { lazy } from "../base/collections.ts";
import { fileNameOf, folderOf, withoutExtension } from "../base/paths.ts";
import type { IndexedFile } from "../index/indexed_file.ts";
import { isTemplatePath } from "../languages/mod.ts";
import { fileBeside, nearest, searchByEnding } from "../languages/resolving.ts";
import type { FileRole } from "../model/file_role.ts";
import type { ProjectView } from "../model/resolution.ts";
import type { QuotedName } from "../model/tags.ts";

export interface NamedFile extends QuotedName {
  readonly path: string;
  /** Of a dotted path, what follows the file: `Job.run`. */
  readonly member?: string;
}

/** What these name is only spoken of. */
const SILENT_ROLES: readonly FileRole[] = ["doc", "changelog", "lock", "generated", "vendored"];
const CONTROLLER = /(?:^|\/)app\/controllers\/(.+)_controller\.rb$|(\w+)Controller\.cs$/;
const VIEWS_FOLDER = /^.*(?:^|\/)(?:templates?|views)(?:\/|$)/i;

export function mayNameFiles({ path, role, parsed }: IndexedFile): boolean {
  return (parsed.hasQuotedNames || CONTROLLER.test(path)) && !SILENT_ROLES.includes(role);
}

/** It depends only on paths and namespaces, so an edit elsewhere changes nothing. */
export function namedFilesFinder(project: ProjectView): (file: IndexedFile) => NamedFile[] {
  const endingWith = searchByEnding(project);
  /** By the name that a framework knows each by: `views/stories/_form.html.erb` is `stories/form`. */
  const views = lazy(() =>
    Map.groupBy(project.paths.filter((path) => isTemplatePath(path) && VIEWS_FOLDER.test(path)), viewNameOf)
  );

  /** In each of its formats. */
  function viewsNamed(from: string, name: string): string[] {
    const all = views().get(name.toLowerCase()) ?? [], folder = folderOf(nearest(from, all) ?? "");
    return all.filter((path) => folderOf(path) === folder);
  }

  function templatesNamed(from: string, written: string): string[] {
    const name = written.replace(/^\w+::|^~?\//, "");
    if (isTemplatePath(name)) {
      const found = fileBeside(project, from, name) ??
        nearest(from, endingWith(`templates/${name}`)) ?? nearest(from, endingWith(name));
      return found ? [found] : [];
    }
    const path = name.replaceAll(".", "/"), own = ownViewsOf(from);
    return [...own ? [`${own}/${path}`] : [], path, `shared/${path}`].map((each) => viewsNamed(from, each))
      .find(({ length }) => length > 0) ?? [];
  }

  function byDottedPath(from: string, name: string): Pick<NamedFile, "path" | "member"> | undefined {
    const parts = name.split(/[.:\\]+/).filter(Boolean);
    for (let count = parts.length; count > 0; count--) {
      const module = parts.slice(0, count).join("/"), namespace = parts.slice(0, count - 1).join(".");
      // The path starts at a root of the search path, which is no package.
      const modules = [`${module}.py`, `${module}/__init__.py`].flatMap((ending) =>
        endingWith(ending).filter((path) => !project.has(`${path.slice(0, -ending.length)}__init__.py`))
      );
      if (modules.length > 0) return { path: nearest(from, modules)!, member: parts.slice(count).join(".") };
      const type = [namespace, namespace.replaceAll(".", "\\")].flatMap(project.filesInNamespace)
        .find((path) => withoutExtension(fileNameOf(path)) === parts[count - 1]);
      if (type && count > 1) return { path: type, member: parts.slice(count - 1).join(".") };
    }
  }

  return (file) => {
    const { path: from, parsed } = file, own = CONTROLLER.test(from) && ownViewsOf(from);
    const quoted = parsed.quotedNames.flatMap(({ name, line }): NamedFile[] => {
      const templates = templatesNamed(from, name);
      const dotted = templates.length === 0 && /^[^/]*[.:\\][^/]*$/.test(name) && byDottedPath(from, name);
      return dotted ? [{ name, line, ...dotted }] : templates.map((path) => ({ name, line, path }));
    });
    // An action renders the view of its name.
    const implied = (own ? parsed.definitions : []).filter(({ kind }) => kind === "method")
      .flatMap(({ name, line }) => viewsNamed(from, `${own}/${name}`).map((path) => ({ name, line, path })));
    return [...quoted, ...implied.filter(({ path }) => !fileNameOf(path).startsWith("_"))];
  };
}

function viewNameOf(path: string): string {
  return path.replace(VIEWS_FOLDER, "").replace(/(?<=^|\/)_?([^/.]*)[^/]*$/, "$1").toLowerCase();
}

/** The folder in which a controller or a view looks first. */
function ownViewsOf(path: string): string | undefined {
  const controller = CONTROLLER.exec(path);
  return controller?.[1] ?? controller?.[2] ??
    (isTemplatePath(path) ? folderOf(viewNameOf(path)) : undefined);
}
