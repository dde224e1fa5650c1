import { lazy, memoize } from "../base/collections.ts";
import { fileNameOf, folderOf } from "../base/paths.ts";

/** The sorted paths of a state, with lookups that are built when first asked for. */
export class Layout {
  readonly positions = lazy(() => new Map(this.paths.map((path, i) => [path, i])));
  readonly byFolder = lazy(() => Map.groupBy(this.paths, folderOf));
  readonly byName = lazy(() => Map.groupBy(this.paths, fileNameOf));

  constructor(readonly paths: readonly string[]) {}
}

type File = { readonly path: string };

/** A layout is found again through the first or the last file, since an edit seldom replaces both. */
const layoutWith = new WeakMap<File, Layout>();

/** States that differ only in what their files hold share one layout, and so whatever is kept with it. */
export const layoutOf = memoize((files: readonly File[]): Layout => {
  const ends = files.length === 0 ? [] : [files[0], files[files.length - 1]];
  const fits = (layout?: Layout) =>
    layout?.paths.length === files.length && layout.paths.every((path, i) => path === files[i].path);
  const layout = ends.map((file) => layoutWith.get(file)).find(fits) ??
    new Layout(files.map(({ path }) => path));
  for (const file of ends) layoutWith.set(file, layout);
  return layout;
});
