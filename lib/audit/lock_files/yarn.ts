import { unescape } from "node:querystring";
import { parseYaml } from "../../manifests/markup.ts";
import { rowsOf, stringOf, tableOf } from "../../manifests/values.ts";
import { type Entry, fromRegistry, notUnderstood, ofFormat, unpinned } from "./entry.ts";
import { npmEntry, splitDescriptor } from "./npm.ts";

export function yarnLock(text: string): Entry[] {
  if (/^["']?__metadata["']?\s*:/m.test(text)) return berryLock(text);
  const blocks = text.replace(/^[ \t]*#.*/gm, "").split(/^(?=\S)/m).filter((block) => block.trim());
  return ofFormat(/^# yarn lockfile v(\S+)/m.exec(text)?.[1], /^1$/, blocks.map(classicEntry));
}

function berryLock(text: string): Entry[] {
  const { __metadata, ...packages } = parseYaml(text);
  const entries = rowsOf(packages).map(([key, row]) => {
    const resolution = stringOf(row.resolution);
    return resolution ? berryEntry(resolution) : notUnderstood(key);
  });
  return ofFormat(tableOf(__metadata).version, /^([1-9]|10)$/, entries);
}

/** A patched package counts as the one that it was made from. */
function berryEntry(resolution: string): Entry {
  const [name, reference] = splitDescriptor(resolution);
  const patched = /^patch:([^#]+)/.exec(reference)?.[1];
  if (patched) return berryEntry(unescape(patched));
  return fromRegistry(unescape(/__archiveUrl=([^&]+)/.exec(reference)?.[1] ?? ""), npmEntry(name, reference));
}

/** A line of the requests that led to one package, and its indented fields. */
function classicEntry(block: string): Entry {
  const [header, ...lines] = block.replaceAll('"', "").split("\n").map((line) => line.trimEnd()).filter(
    Boolean,
  );
  // Deeper lines are dependencies, and one of those may be called `version`.
  const indent = lines[0]?.search(/\S/);
  const fields = lines.filter((line) => line.search(/\S/) === indent).map((line) =>
    line.trim().split(/:?\s+/)
  );
  const valuesOf = (key: string) => fields.filter(([each]) => each === key).map(([, value = ""]) => value);
  const [versions, [resolved = ""]] = [valuesOf("version"), valuesOf("resolved")];
  if (!header?.endsWith(":") || versions.length !== 1) {
    return notUnderstood(header?.replace(/:$/, "") ?? block);
  }

  const requests = header.slice(0, -1).split(/,\s*/).map(splitDescriptor);
  const aliased = requests.find(([, range]) => /^npm:[@a-z]|^npm:.+@/i.test(range))?.[1];
  const [name] = aliased ? splitDescriptor(aliased.slice("npm:".length)) : requests[0];
  // A range or a tag has neither of these characters, and `owner/repo` is short for GitHub.
  // Yarn 1 does not know `workspace:`, and turns to the registry for it.
  const place = requests.find(([, range]) => !/^(npm|workspace):/.test(range) && /[:/]/.test(range))?.[1];
  if (place) return npmEntry(name, place.replace(/^(?=\.)/, "file:"));
  const isElsewhere = /^(git|ssh|file)[+:@]|\.git(#|$)|\/\/codeload\./.test(resolved);
  return isElsewhere ? unpinned(name) : fromRegistry(resolved, npmEntry(name, versions[0]));
}
