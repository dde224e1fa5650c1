import { Application } from "../application/application.ts";
import { Code } from "../application/code.ts";
import { memoize } from "../base/collections.ts";
import type { Graph } from "../graph/graph.ts";
import { textsOf } from "./file_texts.ts";
import { referencesOf, SyntaxCache } from "./references.ts";
import type { Workspace } from "./workspace.ts";

const cacheOf = memoize((workspace: Workspace) =>
  new SyntaxCache(workspace, (graph, read) => {
    // The index has warned of a file that cannot be read.
    const textOf = async (file: number) => (await textsOf(workspace).read(graph.files[file])).text;
    return new Code(graph, read, textOf);
  }, { withLiterals: true })
);

export function applicationOf(workspace: Workspace, graph: Graph): Application {
  return new Application(cacheOf(workspace).readerOf(graph), referencesOf(workspace, graph));
}
