import { cacheLimitBytes, listCaches, removeCache } from "../../cache/housekeeping.ts";
import { cacheRoot } from "../../cache/location.ts";
import { messageOf, RepoloreError } from "../../base/errors.ts";
import { isoDay, oneLine, plural } from "../../base/wording.ts";
import { Session } from "../../tools/frame/session.ts";
import { defineCommand, EXIT, JSON_PARAM } from "./command.ts";
import { writeData } from "./output.ts";

const megabytes = (bytes: number) => `${(bytes / 2 ** 20).toFixed(1)} MiB`;

const doctor = defineCommand({
  name: "doctor",
  description:
    "Check git, the grammars, the cache and the clients' configs. It exits with 1 when something is wrong.",
  params: { json: JSON_PARAM },
  async run({ json }, { workspaces }) {
    const { examine } = await import("./doctor.ts");
    const findings = await examine(new Session(workspaces, { fromShell: true }));
    const lines = findings.map(({ check, ok, detail }) =>
      `${ok ? "ok  " : "FAIL"}  ${check.padEnd(15)} ${oneLine(detail)}`
    );
    writeData(json ? JSON.stringify(findings) : lines.join("\n"));
    return (findings.every(({ ok }) => ok) ? EXIT.ok : EXIT.failed).code;
  },
});

const cache = defineCommand({
  name: "cache",
  description: "Show the cache, or clear it.",
  params: {
    action: { type: "string", values: ["show", "clear"], default: "show" },
    path: { type: "string", description: "Only this repository's" },
    clear: { type: "boolean", description: "The same as the action clear" },
    json: JSON_PARAM,
  },
  positionals: ["action", "path"],
  async run({ action, path, clear, json }, { workspaces }) {
    const only = path && await new Session(workspaces, { fromShell: true }).locate(path);
    const [root, isClearing] = [cacheRoot(), clear || action === "clear"];
    let caches;
    try {
      caches = listCaches(root).filter(({ repository }) => !only || repository === only);
      if (isClearing) caches.forEach(removeCache);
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

export const MAINTENANCE_COMMANDS = [doctor, cache];
