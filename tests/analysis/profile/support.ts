import { profileOf } from "../../../lib/tools/profile/open_profile.ts";
import { ToolContext } from "../../../lib/tools/frame/context.ts";
import { Harness } from "../../support/harness.ts";
import { type Files, Scratch } from "../../support/scratch.ts";

/** The profile of a real folder with these files. */
export async function profile(files: Files) {
  using folder = new Scratch(files);
  await using harness = new Harness(folder);
  const { source } = await harness.workspace();
  return await profileOf(await harness.state(), source, new ToolContext(harness.session, {}));
}
