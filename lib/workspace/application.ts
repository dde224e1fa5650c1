import { Application } from "../application/application.ts";
import { Code } from "../application/code.ts";
import type { Graph } from "../graph/graph.ts";
import type { References } from "../graph/references.ts";
import { textsOf } from "./file_texts.ts";
import { referencesOf } from "./references.ts";
import type { Workspace } from "./workspace.ts";

const codes = new WeakMap<References, Code>();

export async function applicationOf(workspace: Workspace, graph: Graph): Promise<Application> {
  const references = await referencesOf(workspace, graph);
  // The index has warned of a file that cannot be read.
  const textOf = async (file: number) => (await textsOf(workspace).read(graph.files[file])).text;
  const read = (files: readonly number[]) =>
    workspace.syntaxes.read(files.map((file) => graph.files[file]), undefined, workspace.source);
  if (!codes.has(references)) codes.set(references, new Code(references.definitions, textOf, read));
  return new Application(codes.get(references)!, references);
}
