import { Buffer } from "node:buffer";
import { join } from "node:path";
import { Unzip, UnzipInflate } from "fflate";
import { addTo, append } from "../base/collections.ts";
import { readFailure } from "../base/confine.ts";
import { decodeText } from "../base/encoding.ts";
import { messageOf, RepoloreError } from "../base/errors.ts";
import { LIMITS } from "../model/limits.ts";
import type { Problem } from "../model/problem.ts";
import { type Advisory, affects, isComparable, type Verdicts } from "./advisory.ts";
import { canonicalName, type Package } from "./lock_files/mod.ts";

type Visit = (name: string, bytes: Uint8Array) => void;

/** An ecosystem's own archive also has a few advisories that name packages of others. */
const LEAST_SHARE_OF_ARCHIVE = 0.02;
const END_OF_ZIP = Buffer.from("PK\x05\x06", "latin1");
const LONGEST_ZIP_TRAILER = 65_557;

/** Checks against downloaded advisories: each path is an `all.zip`, or a folder of such files or of JSON records. */
export async function askArchives(
  packages: readonly Package[],
  paths: readonly string[],
  signal?: AbortSignal,
): Promise<{ verdicts: Verdicts; problems: Problem[] }> {
  const byName = Map.groupBy(packages, ({ ecosystem, name }) => `${ecosystem} ${name}`);
  const found = new Map<Package, Advisory[]>();
  const covered = new Set<string>();
  const problems: Problem[] = [];
  for (const path of paths) {
    const counts = new Map<string, number>();
    let total = 0;
    await visitRecords(path, signal, (name, bytes) => {
      try {
        const advisory: Advisory = JSON.parse(decodeText(bytes) ?? "");
        const named = (advisory.affected ?? []).map((
          { package: { ecosystem = "", name = "" } = {} },
        ) => [ecosystem, canonicalName(ecosystem, name)]);
        for (const ecosystem of new Set(named.map(([each]) => each))) addTo(counts, ecosystem);
        total++;
        for (const key of new Set(named.map((pair) => pair.join(" ")))) {
          for (const pack of byName.get(key) ?? []) {
            if (affects(advisory, pack)) append(found, pack, advisory);
          }
        }
      } catch (error) {
        problems.push({
          path: name,
          message: `this advisory cannot be read (${messageOf(error)}), so it was not applied`,
        });
      }
    });
    if (counts.size === 0) {
      throw new RepoloreError("unreadable", `${path} holds no OSV advisories, so nothing was checked.`);
    }
    for (const [ecosystem, count] of counts) {
      if (count >= Math.min(1000, total * LEAST_SHARE_OF_ARCHIVE)) covered.add(ecosystem);
    }
  }
  const verdictOn = (pack: Package) =>
    found.get(pack) ??
      (!covered.has(pack.ecosystem)
        ? `the archive does not cover ${pack.ecosystem}`
        : isComparable(pack)
        ? []
        : "the version cannot be ordered");
  return { verdicts: new Map(packages.map((pack) => [pack, verdictOn(pack)])), problems };
}

async function visitRecords(path: string, signal: AbortSignal | undefined, visit: Visit): Promise<void> {
  signal?.throwIfAborted();
  try {
    const { isDirectory, isFile } = Deno.statSync(path);
    if (isDirectory) {
      for (const { name, isDirectory, isFile } of Deno.readDirSync(path)) {
        if (isDirectory ? !name.startsWith(".") : isFile && /\.(json|zip)$/i.test(name)) {
          await visitRecords(join(path, name), signal, visit);
        }
      }
    } else if (!isFile) throw new Error("it is not a regular file");
    else if (/\.json$/i.test(path)) visit(path, await Deno.readFile(path));
    else await visitZip(path, signal, visit);
  } catch (error) {
    signal?.throwIfAborted();
    throw readFailure(path, error);
  }
}

/** Streams it, since npm's archive unpacks to far more than it is wise to hold. */
async function visitZip(path: string, signal: AbortSignal | undefined, visit: Visit): Promise<void> {
  using file = await Deno.open(path);
  const trailer = Buffer.alloc(Math.min(LONGEST_ZIP_TRAILER, file.statSync().size));
  file.seekSync(-trailer.length, Deno.SeekMode.End);
  file.readSync(trailer);
  // A download that stopped halfway would otherwise pass for a shorter list of advisories.
  if (!trailer.includes(END_OF_ZIP)) throw new Error("it is not a whole zip file; download it again");
  file.seekSync(0, Deno.SeekMode.Start);

  const unzip = new Unzip((entry) => {
    const chunks: Uint8Array[] = [];
    let size = 0;
    entry.ondata = (error, chunk, isLast) => {
      if (error) throw error;
      if ((size += chunk.length) > LIMITS.fileBytes) throw new Error(`${entry.name} in it is too large`);
      chunks.push(chunk);
      if (isLast && entry.name.endsWith(".json")) visit(entry.name, Buffer.concat(chunks));
    };
    entry.start();
  });
  unzip.register(UnzipInflate);
  for await (const chunk of file.readable) {
    signal?.throwIfAborted();
    unzip.push(chunk);
  }
  unzip.push(new Uint8Array(0), true);
}
