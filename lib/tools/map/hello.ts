import { VERSION } from "../../model/version.ts";
import { defineTool } from "../frame/tool.ts";

export const hello = defineTool({
  name: "hello",
  group: "map",
  description: "Check that the server is running, and get its version.",
  command: { name: "hello" },
  params: {},
  defaultFormat: "markdown",
  budget: "none",
  run: () => Promise.resolve({ ok: true, version: VERSION }),
  markdown: ({ version }) => `repolore ${version} is running.`,
});
