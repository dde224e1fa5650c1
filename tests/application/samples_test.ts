import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { APPLICATIONS } from "../../bench/routes/applications.ts";
import { compare } from "../../bench/routes/compare.ts";
import { FRAMEWORKS } from "../../lib/application/frameworks/mod.ts";
import { Harness } from "../support/harness.ts";
import { Scratch } from "../support/scratch.ts";

const FOLDER = join(import.meta.dirname, "../fixtures/routes");
const SAMPLES = APPLICATIONS.filter(({ commit }) => !commit);

Deno.test("each framework that has routes has a sample", () => {
  assert.deepEqual(
    SAMPLES.map(({ framework }) => framework).sort(),
    FRAMEWORKS.filter(({ routes }) => routes).map(({ name }) => name).sort(),
  );
});

/** How a template or code calls a route by its name. */
const BY_NAME = {
  Rails: (name) => ["app/views/all.erb", `<%= ${name}_path %>`],
  Laravel: (name) => ["all.blade.php", `{{ route('${name}') }}`],
};

for (const { framework, name } of SAMPLES) {
  Deno.test(`the routes of the sample are those that ${framework} lists`, async () => {
    const root = join(FOLDER, name), listed = readFileSync(`${root}.tsv`, "utf8");
    const files = Object.fromEntries(
      readdirSync(root, { recursive: true, withFileTypes: true }).filter((each) => each.isFile())
        .map((each) => join(each.parentPath, each.name)).map((
          path,
        ) => [relative(root, path), readFileSync(path, "utf8")]),
    );
    const named = listed.split("\n").map((line) => line.split("\t")).filter(([, , , name]) =>
      /\w$/.test(name ?? "")
    );
    for (const [path, text] of named.map(([, , , name]) => BY_NAME[framework](name))) {
      files[path] = `${files[path] ?? ""}${text}\n`;
    }
    await using harness = new Harness(Scratch.repo(files));
    const { routes } = await harness.json("get_snapshot", { section: "routes", token_budget: 50_000 });
    const { declared, ...faults } = compare(framework, listed, routes);
    assert.ok(declared > 4);
    assert.deepEqual(faults, { missing: [], untrue: [], partial: [], misled: [] });
    named.forEach(([, path, , name], i) => {
      const meant = routes.filter(({ clients }) =>
        clients.some(({ path, line }) => path.includes("all.") && line === i + 1)
      );
      assert.deepEqual([...new Set(meant.map(({ route }) => route.replace(/:slug/, "")))], [path], name);
    });
  });
}
