import assert from "node:assert/strict";
import * as fc from "fast-check";
import { RepoloreError } from "../../lib/base/errors.ts";
import { Gaps } from "../../lib/audit/gaps.ts";
import { Inventory } from "../../lib/audit/inventory.ts";
import { roleOfPath } from "../../lib/model/file_role.ts";
import { ENCODINGS } from "../support/encodings.ts";
import { CASES, CRATES_IO, json, loose, toml } from "./lock_file_cases.ts";

async function take(texts: Record<string, string>, encode = ENCODINGS["UTF-8"]) {
  const gaps = new Gaps();
  const inventory = new Inventory(
    (path) =>
      path in texts
        ? Promise.resolve(encode(texts[path]))
        : Promise.reject(new RepoloreError("not_found", "absent")),
    gaps,
    ["mirror.test", "https://both.test/remote/"],
  );
  const files = Object.keys(texts).sort().map((path) => ({ path, role: roleOfPath(path) }));
  await inventory.take({ files, problems: [] });
  return {
    packages: [...inventory.packages.values()].map(({ name, version, isPublic, privateHosts }) =>
      `${name} ${version}${isPublic ? "" : ` from ${[...privateHosts.keys()]}`}`
    ),
    gaps: gaps.describe(Infinity),
  };
}

for (const [title, files, packages, gaps] of CASES) {
  Deno.test(`${title}, however the files were saved`, async () => {
    for (const [encoding, encode] of Object.entries(ENCODINGS)) {
      assert.deepEqual(await take(files, encode), { packages, gaps }, encoding);
    }
    for (const edit of [(text: string) => text.trimEnd(), (text: string) => text.replaceAll("\n", " \t\n")]) {
      assert.deepEqual(await take(files, (text) => ENCODINGS["UTF-8"](edit(text))), { packages, gaps });
    }
  });
}

type Pin = { name: string; version: string; fromGit: boolean };
const GIT = "git+https://x.test/r.git#abc";
const table = (pins: Pin[], row: (pin: Pin) => [string, unknown]) => Object.fromEntries(pins.map(row));
const reference = ({ name, version, fromGit }: Pin) => `${name}@${fromGit ? GIT : version}`;
const tomlWith = (git: string, registry: string) => (pins: Pin[]) =>
  toml(
    ...pins.map((pin) => `name = "${pin.name}"; version = "${pin.version}"; ${pin.fromGit ? git : registry}`),
  );

const WRITERS: Record<string, (pins: Pin[]) => string> = {
  "package-lock.json": (pins) =>
    json({
      packages: table(pins, ({ name, version, fromGit }) => [`node_modules/${name}`, {
        version,
        resolved: fromGit ? GIT : `https://mirror.test/${name}/-/${name}-${version}.tgz`,
      }]),
    }),
  "pnpm-lock.yaml": (pins) => `packages:\n${pins.map((pin) => `  '${reference(pin)}': {}\n`).join("")}`,
  "yarn.lock": (pins) => pins.map((pin) => `"${reference(pin)}":\n  version "${pin.version}"\n`).join("\n"),
  "bun.lock": (pins) => json({ packages: table(pins, (pin) => [pin.name, [reference(pin)]]) }),
  "deno.lock": (pins) => json({ npm: table(pins, (pin) => [reference(pin), {}]) }),
  "Pipfile.lock": (pins) =>
    json({
      default: table(
        pins,
        (pin) => [pin.name, { version: `==${pin.version}`, ...pin.fromGit && { git: GIT } }],
      ),
    }),
  "requirements.txt": (pins) =>
    pins.map((pin) => pin.fromGit ? reference(pin) : `${pin.name}==${pin.version}`).join("\n"),
  "uv.lock": tomlWith('source = { git = "u" }', 'source = { registry = "https://mirror.test/simple" }'),
  "poetry.lock": tomlWith('source = { type = "git" }', ""),
  "pdm.lock": tomlWith('git = "u"', ""),
  "Cargo.lock": tomlWith(`source = "${GIT}"`, CRATES_IO),
  "go.mod": (pins) =>
    `go 1.21\n${
      pins.map((pin) => `require ${pin.name} ${pin.fromGit ? "main" : `v${pin.version}`}\n`).join("")
    }`,
};

Deno.test("every package of a lock file is either found or named", async () => {
  const pin = fc.record({
    name: fc.stringMatching(/^[a-z][a-z0-9]{0,5}(-[a-z0-9]{1,4})?$/),
    version: fc.tuple(fc.nat(30), fc.nat(30), fc.nat(30), fc.constantFrom("", "-rc.1", "+b.2"))
      .map(([major, minor, patch, suffix]) => `${major}.${minor}.${patch}${suffix}`),
    fromGit: fc.boolean(),
  });
  await fc.assert(
    fc.asyncProperty(fc.uniqueArray(pin, { minLength: 1, selector: ({ name }) => name }), async (pins) => {
      const named = pins.filter((pin) => pin.fromGit).map(({ name }) => name).join(", ");
      for (const [path, write] of Object.entries(WRITERS)) {
        assert.deepEqual(await take({ [path]: write(pins) }), {
          packages: pins.filter((pin) => !pin.fromGit).map(({ name, version }) => `${name} ${version}`),
          gaps: named ? [loose(named, path)] : [],
        });
      }
    }),
    { seed: 1, numRuns: 40 },
  );
});

Deno.test("a file of another format never passes for a lock file with no packages", async () => {
  for (const path of [...Object.keys(WRITERS), "pylock.toml"]) {
    const texts = ["{}", "[]", "null null", "<html>", 'title = "x"', '{"lockfileVersion": 3, "packages": 7}'];
    for (const text of path === "requirements.txt" ? texts : ["", ...texts]) {
      const { packages, gaps } = await take({ [path]: text });
      assert.deepEqual([packages, gaps.length], [[], 1], `${path}: ${text}`);
    }
  }
});
