import { listOf, stringOf, stringsOf, type Table, tableOf } from "../../manifests/values.ts";
import { parseYaml } from "../../manifests/markup.ts";

export type CiPlatform = "github-actions" | "gitlab-ci" | "circleci" | "jenkins" | "travis" | "other";

export interface CiConfig {
  readonly platform: CiPlatform;
  readonly path: string;
  readonly triggers: readonly string[];
  readonly jobs: readonly string[];
}

const PLATFORMS: readonly (readonly [RegExp, CiPlatform])[] = [
  [/^\.github\/workflows\/[^/]+\.ya?ml$/, "github-actions"],
  [/^\.gitlab-ci\.ya?ml$/, "gitlab-ci"],
  [/^\.circleci\/config\.ya?ml$/, "circleci"],
  [/^Jenkinsfile$/, "jenkins"],
  [/^\.travis\.ya?ml$/, "travis"],
  [
    /^\.?(azure-pipelines|bitbucket-pipelines|appveyor|drone|cirrus|woodpecker|buildkite\/pipeline)\.ya?ml$/,
    "other",
  ],
  [/^\.(gitea|forgejo)\/workflows\/[^/]+\.ya?ml$/, "other"],
];
const GITLAB_SETTINGS =
  /^(\.|(stages|variables|include|default|workflow|image|services|cache|spec|before_script|after_script)$)/;

export function ciPlatformOf(path: string): CiPlatform | undefined {
  return PLATFORMS.find(([pattern]) => pattern.test(path))?.[1];
}

export function readCi(path: string, text: string): CiConfig {
  const platform = ciPlatformOf(path)!;
  if (platform === "jenkins") {
    const jobs = [...text.matchAll(/\bstage\s*\(\s*["']([^"'\n]+)/g)].map((match) => match[1]);
    return { platform, path, triggers: [], jobs };
  }
  const yaml = parseYaml(text);
  const triggers = [...stringsOf(yaml.on), ...Object.keys(tableOf(yaml.on))];
  return { platform, path, triggers, jobs: jobsOf(platform, yaml) };
}

function jobsOf(platform: CiPlatform, yaml: Table): string[] {
  if (platform === "gitlab-ci") return Object.keys(yaml).filter((key) => !GITLAB_SETTINGS.test(key));
  const listed = platform === "travis" ? tableOf(yaml.jobs ?? yaml.matrix).include : yaml.jobs ?? yaml.steps;
  if (!Array.isArray(listed)) return Object.keys(tableOf(listed));
  const names = listOf(listed).map((each) => tableOf(each)).map(({ job, name, stage }) =>
    job ?? name ?? stage
  );
  return [...new Set(names.flatMap((name) => stringOf(name) ?? []))];
}
