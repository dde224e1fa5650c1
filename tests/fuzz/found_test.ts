/** The right values for inputs on which the fuzzer once failed. */
import assert from "node:assert/strict";
import { parseCoverage } from "../../lib/analysis/coverage/formats.ts";
import { parseTask } from "../../lib/analysis/rank/task.ts";
import { pnpmLock } from "../../lib/audit/lock_files/npm.ts";
import { pipfileLock } from "../../lib/audit/lock_files/python.ts";
import { requirements } from "../../lib/audit/lock_files/requirements.ts";
import { parseCodeOwners } from "../../lib/git/history/code_owners.ts";
import { checkGitOutput } from "./git_output.ts";

Deno.test("paths that git quotes are read back as they are", async () => {
  const names = ["a\nb", "tab\t", '"', "\x01\\n", "no\u00a0break"];
  await checkGitOutput({ files: names.map((name) => [name, ["old"], ["new"]]), subject: "Change" });
});

Deno.test("a lock file's faults are named", () => {
  assert.deepEqual(pipfileLock('{"_meta": {"pipfile-spec": {"toString": 0}}}'), [
    { name: 'format version {"toString":0}', reason: "it is unknown, so packages may have been missed" },
  ]);
  assert.throws(() => pnpmLock("lockfileVersion: 9\rpackages: {}}}\n"), /not valid YAML \(line 2/);
  assert.deepEqual(requirements("a \t \\\n\t==\\\n1.0 \\"), [{ name: "a", version: "1.0" }]);
});

Deno.test("coverage holds only lines that can exist", () => {
  assert.deepEqual([...parseCoverage("SF:a\nDA:9007199254740993,1\nDA:2,1").get("a")!], [[2, true]]);
  assert.throws(() => parseCoverage("mode: set\na.go:9007199254740993.1,9007199254740999.1 1 1"), /no line/);
  assert.throws(
    () => parseCoverage(`mode: set\n${"a.go:1.1,9000.1 1 1\n".repeat(20)}`),
    /blocks are too long/,
  );
  const statementMap = { 0: null, 1: { start: {} }, 2: { start: { line: 4 } } };
  const istanbul = JSON.stringify({ "a.js": { path: 7, statementMap, s: { 2: 1 } } });
  assert.deepEqual(parseCoverage(istanbul), new Map([["a.js", new Map([[4, true]])]]));
});

Deno.test("a pattern longer than any path leaves the other owners as they are", () => {
  assert.deepEqual(parseCodeOwners(`* @all\n${"]".repeat(200_000)} @x`)("a.py"), {
    line: 1,
    owners: ["@all"],
  });
});

Deno.test("pasted data in a task is no name", () => {
  assert.deepEqual(parseTask(`loadImage fails on ${"aB".repeat(5000)}`).names, ["loadImage"]);
});
