import type { Hint } from "../../render/hints.ts";
import type { ToolContext } from "../frame/context.ts";

/** The moments at which a client's hook asks for hints. */
export type Moment =
  | { readonly kind: "start" }
  | { readonly kind: "prompt"; readonly prompt: string }
  | { readonly kind: "edit"; readonly files: readonly string[] }
  | { readonly kind: "finish" };

/** Each moment loads only its own code, since a hook has little time. */
export async function hintsFor(moment: Moment, context: ToolContext): Promise<Hint[]> {
  switch (moment.kind) {
    case "start":
      return await (await import("./at_start.ts")).hintsAtStart(context);
    case "prompt":
      return await (await import("./on_prompt.ts")).hintsOnPrompt(moment.prompt, context);
    case "edit":
      return await (await import("./on_change.ts")).hintsAfterEdit(moment.files, context);
    case "finish":
      return await (await import("./on_change.ts")).hintsAtFinish(context);
  }
}
