import assert from "node:assert/strict";
import { hasBinaryExtension, roleOfPath } from "../../lib/model/file_role.ts";

const EXPECTED = {
  source: `main.go src/flask/testing.py src/latest.rs src/Contest.java lib/history.ts lib/spec/parse.rb
    src/deps/graph.ts src/dist/normal.rs spring-test/src/main/java/org/x/test/Mock.java
    src/main/java/com/example/App.java src/main/kotlin/vendor/Shop.kt pkg/dockerfile.go numpy/testing/utils.py`,
  test: `tests/a.py test_a.py a_test.go src/a.test.ts a.spec.js src/__tests__/a.js conftest.py spec/a_spec.rb
    src/test/java/com/example/A.java Src/Json.Tests/A.cs FooTests.cs pkg/testdata/a.json runtime-tests/a.ts
    core/src/testFixtures/java/A.java tests/unit/a.tcl testing/python/fixtures.py`,
  example: "examples/app/main.py samples/A.java demo/a.js docs/examples/a.py",
  benchmark: "benches/a.rs benchmarks/a.ts a.bench.ts core/src/jmh/java/A.java",
  doc: "README.md LICENSE docs/conf.py src/notes.rst",
  config: `package.json Cargo.toml .gitignore Dockerfile CMakeLists.txt requirements-dev.txt vite.config.ts
    tsconfig.build.json .github/workflows/ci.yml build.gradle.kts`,
  lock: "Cargo.lock package-lock.json go.sum examples/a/yarn.lock",
  changelog: "CHANGELOG.md CHANGES.rst 00-RELEASENOTES .changeset/a.md",
  script: "scripts/release.py run.sh gradlew",
  vendored: "vendor/a/a_test.go third_party/a.c deps/lua/src/lapi.c web/node_modules/a/index.js",
  generated: "api/a.pb.go a.min.js dist/a.js a_pb2.py src/__generated__/a.ts Form.Designer.cs",
  data: "src/commands/get.json a.csv logo.png",
};

for (const [role, paths] of Object.entries(EXPECTED)) {
  Deno.test(`paths with the role ${role}`, () => {
    for (const path of paths.split(/\s+/)) assert.equal(roleOfPath(path), role, path);
  });
}

Deno.test("binary extensions are known in either case", () => {
  assert.deepEqual(["a.PNG", "x/a.jar", "a.svg", "png"].map(hasBinaryExtension), [true, true, false, false]);
});
