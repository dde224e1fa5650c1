export * from "../modules/module_graph.ts";
