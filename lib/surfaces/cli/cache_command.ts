import { removeIfPresent } from "../../base/confine.ts";
import { messageOf, RepoloreError } from "../../base/errors.ts";
import { isoDay, oneLine, plural } from "../../base/wording.ts";
import { cacheLimitBytes, listCaches } from "../../cache/housekeeping.ts";
import { cacheRoot } from "../../cache/location.ts";
import { defineCommand, EXIT, JSON_PARAM } from "../command.ts";
import { writeData } from "../output.ts";

const megabytes = (bytes: number) => `${(bytes / 2 ** 20).toFixed(1)} MiB`;

export const cacheCommand = defineCommand({
  name: "cache",
  description: "Show the cache, or clear it.",
  params: {
    action: { type: "string", values: ["show", "clear"], default: "show" },
    path: { type: "string", description: "Only this repository's" },
    clear: { type: "boolean", description: "The same as the action clear" },
    json: JSON_PARAM,
  },
  positionals: ["action", "path"],
  async run({ action, path, clear, json }, { shell }) {
    const only = path && await shell.locate(path);
    const [root, isClearing] = [cacheRoot(), clear || action === "clear"];
    let caches;
    try {
      caches = listCaches(root).filter(({ repository }) => !only || repository === only);
      if (isClearing) caches.forEach(({ folder }) => removeIfPresent(folder));
    } catch (cause) {
      throw new RepoloreError(
        isClearing ? "write_failed" : "unreadable",
        `The cache in ${root}: ${messageOf(cause)}`,
        { cause },
      );
    }
    const bytes = caches.reduce((sum, each) => sum + each.bytes, 0);
    const total = `${megabytes(bytes)} for ${plural(caches.length, "repository", "repositories")}`;
    const rows = caches.map((each) =>
      `${megabytes(each.bytes).padStart(10)}  ${isoDay(each.usedAt)}  ${oneLine(each.repository)}`
    );
    if (json) {
      writeData(
        JSON.stringify({
          root,
          bytes,
          limit_bytes: cacheLimitBytes(),
          cleared: isClearing,
          repositories: caches,
        }),
      );
    } else {writeData(
        isClearing
          ? `Cleared ${total}.`
          : [...rows, `${total} in ${root}; the limit is ${megabytes(cacheLimitBytes())}.`].join("\n"),
      );}
    return EXIT.ok.code;
  },
});
