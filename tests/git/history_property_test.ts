import assert from "node:assert/strict";
import * as fc from "fast-check";
import { BlobStore } from "../../lib/cache/mod.ts";
import { Scratch } from "../support/scratch.ts";
import { body, dump, gitAt, historyAt } from "./support.ts";

const step = fc.record({
  action: fc.constantFrom("add", "edit", "edit", "move", "move", "delete", "merge", "merge"),
  branch: fc.nat(2),
  pick: fc.nat(20),
  /** Clocks disagree. */
  skew: fc.integer({ min: -300, max: 300 }),
});

/** Writes a history for `git fast-import`. Each file has a number, and the expected history is kept by it. */
function invent(
  steps: { action: string; branch: number; pick: number; skew: number }[],
  reuseNames: boolean,
) {
  type Version = { name: string; moved?: number; edit: number; changed: number; deleted?: boolean };
  const branches = [0, 1, 2].map(() => ({ tip: 0, files: new Map<number, Version>() }));
  const touched = new Map<number, { marks: number[]; names: Set<string> }>();
  const freed: { name: string; branch: number }[] = [];
  let script = "", mark = 0;
  const finale = [1, 2].map((pick) => ({ action: "merge", branch: 0, pick, skew: 0 }));
  for (const { action, branch, pick, skew } of [...steps, ...finale]) {
    const here = branches[branch], other = branches[pick % 3];
    const parents = [here.tip];
    const live = [...here.files].filter(([, version]) => !version.deleted);
    mark++;
    if (action === "merge" && other.tip !== 0 && other.tip !== here.tip) {
      if (here.tip === 0) {
        Object.assign(here, { tip: other.tip, files: new Map(other.files) });
        continue;
      }
      parents.push(other.tip);
      for (const [id, theirs] of other.files) {
        const ours = here.files.get(id) ?? theirs;
        const newer = theirs.changed > ours.changed ? theirs : ours;
        // A merge may discard a rename, unless the old name can have gone to another file.
        const { name, moved } = !reuseNames ? newer : (theirs.moved ?? 0) > (ours.moved ?? 0) ? theirs : ours;
        here.files.set(id, { ...newer, name, moved });
      }
    } else {
      const adds = action === "add" || action === "merge" || live.length === 0;
      const [id, old] = adds ? [mark, { name: `f${mark}`, edit: mark }] : live[pick % live.length];
      const version: Version = { ...old, changed: mark };
      if (adds && reuseNames && freed.at(-1)?.branch === branch) {
        const { name } = freed.pop()!;
        if (!live.some(([, file]) => file.name === name)) version.name = name;
      }
      if (!adds && action === "edit") version.edit = mark;
      if (!adds && action === "delete") version.deleted = true;
      if (!adds && action === "move") {
        freed.push({ name: version.name, branch });
        version.name = `d${pick % 2}/f${mark}`;
        version.moved = mark;
        if (pick % 2) version.edit = mark;
      }
      here.files.set(id, version);
      if (!touched.has(id)) touched.set(id, { marks: [], names: new Set() });
      touched.get(id)!.marks.push(mark);
      touched.get(id)!.names.add(version.name);
    }
    const names = [...here.files.values()].filter((file) => !file.deleted).map((file) => file.name);
    fc.pre(new Set(names).size === names.length);
    script += `commit refs/heads/c${mark}\nmark :${mark}\n`;
    script += `committer A <a@example.com> ${
      1_700_000_000 + mark * 100 + skew
    } +0000\ndata <<END\n${mark}\nEND\n`;
    parents.forEach((parent, at) => script += parent ? `${at ? "merge" : "from"} :${parent}\n` : "");
    script += "deleteall\n";
    for (const [id, { name, edit, deleted }] of here.files) {
      if (!deleted) script += `M 644 inline ${name}\ndata <<END\n${body(`file ${id}`)}${edit}\nEND\n`;
    }
    here.tip = mark;
  }
  return { script, branches, touched };
}

for (const reuseNames of [false, true]) {
  Deno.test(`random histories ${reuseNames ? "that reuse names match their model" : "match git"}, fresh or cached`, () =>
    fc.assert(
      fc.asyncProperty(fc.array(step, { minLength: 15, maxLength: 40 }), async (steps) => {
        const { script, branches, touched } = invent(steps, reuseNames);
        using repo = Scratch.repo();
        await (await gitAt(repo.root)).bytes(["fast-import", "--quiet"], { input: script });
        const store = new BlobStore();
        for (const { tip } of branches.toReversed().filter(({ tip }) => tip > 0)) {
          repo.write({ ".git/HEAD": `ref: refs/heads/c${tip}\n` });
          await historyAt(repo.root, store);
        }
        const history = await historyAt(repo.root);
        assert.deepEqual(dump(await historyAt(repo.root, store)), dump(history));
        assert.equal(history.commits.length, Number(repo.git("rev-list", "--count", "HEAD")));
        for (const commit of history.commits) {
          assert.ok(history.parentsOf(commit).every((parent) => parent.index > commit.index));
        }
        const sorted = (subjects: string[]) => subjects.map(Number).sort((a, b) => a - b);
        for (const [id, { name, deleted }] of branches[0].files) {
          if (deleted) continue;
          const { marks, names } = touched.get(id)!;
          const ours = sorted(history.ownCommitsOf(name).map(({ subject }) => subject));
          assert.deepEqual(ours, marks, name);
          if (reuseNames) continue;
          const gits = repo.git("log", "--full-history", "--no-merges", "--format=%s", "--", ...names);
          assert.deepEqual(ours, sorted(gits.trim().split("\n")), name);
        }
      }),
      { seed: 11, endOnFailure: true, numRuns: Number(Deno.env.get("PROPERTY_RUNS") ?? 10) },
    ));
}
