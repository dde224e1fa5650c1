import type { Profile } from "../../analysis/profile/profile.ts";
import { decodeText } from "../../base/encoding.ts";
import { memoizePair } from "../../base/collections.ts";
import { messageOf } from "../../base/errors.ts";
import type { Problem } from "../../model/problem.ts";
import { maskFile } from "../../secrets/mask.ts";
import type { Source } from "../../source/source.ts";
import type { RepoState } from "../../workspace/repo_state.ts";
import type { ToolContext } from "../frame/context.ts";
import { openRepository, type Repository } from "../frame/repository.ts";

export interface ProfiledRepository extends Repository {
  readonly profile: Profile;
}

const READS_AT_ONCE = 16;

/** It takes no signal: calls share it, and one caller's cancellation must not fail the others. */
const readProfile = memoizePair(async ({ files }: RepoState, source: Source): Promise<Profile> => {
  const { buildProfile, filesToRead } = await import("../../analysis/profile/profile.ts");
  const reading = filesToRead(files);
  const texts = new Map<string, string>();
  const unread: Problem[] = [];
  for (let start = 0; start < reading.paths.length; start += READS_AT_ONCE) {
    await Promise.all(
      reading.paths.slice(start, start + READS_AT_ONCE).map(async (path) => {
        try {
          const text = decodeText(await source.read(path));
          if (text === undefined) unread.push({ path, message: "not text, so the profile leaves it out" });
          else texts.set(path, await maskFile(path, text));
        } catch (error) {
          unread.push({ path, message: `the profile leaves it out: ${messageOf(error)}` });
        }
      }),
    );
  }
  return buildProfile(
    source.name,
    files,
    { ...reading, problems: [...reading.problems, ...unread] },
    texts,
  );
});

/** The profile of a state, computed once. What could not be read becomes a warning. */
export async function profileOf(state: RepoState, source: Source, context: ToolContext): Promise<Profile> {
  const profile = await readProfile(state, source);
  context.report(profile.problems);
  return profile;
}

export async function openProfiled(
  path: string | undefined,
  context: ToolContext,
): Promise<ProfiledRepository> {
  const repository = await openRepository(path, context);
  return { ...repository, profile: await profileOf(repository.state, repository.workspace.source, context) };
}
