/** Lock files of every format, with the packages and the gaps that each must give. */
export const json = (value: unknown) => JSON.stringify(value, null, 2) + "\n";
export const toml = (...rows: string[]) =>
  rows.map((row) => `[[package]]\n${row.replaceAll("; ", "\n")}\n`).join("");
export const loose = (names: string, path: string) =>
  `${names} in ${path}: no exact version from a known registry`;
const foreign = (names: string, path: string) =>
  `${names} in ${path}: from a folder that is vendored or outside the repository`;
export const CRATES_IO = 'source = "registry+https://github.com/rust-lang/crates.io-index"';

export const CASES: [title: string, files: Record<string, string>, packages: string[], gaps: string[]][] = [
  [
    "npm 3: nesting, aliases, mirrors, workspaces, git and tarballs",
    {
      "package-lock.json": json({
        lockfileVersion: 3,
        packages: {
          "": {
            version: "1.0.0",
            dependencies: { lookalike: "https://x.test/lookalike/-/lookalike-1.0.0.tgz" },
          },
          "node_modules/a": { version: "1.2.3", resolved: "https://mirror.test/a/download/a-1.2.3.tgz?c=1" },
          "node_modules/a/node_modules/@s/b": {
            version: "2.0.0",
            resolved: "https://mirror.test/npm/@s/b/-/@s/b-2.0.0.tgz",
          },
          "node_modules/c": { name: "real", version: "3.0.0" },
          "node_modules/own": { link: true, resolved: "packages/own" },
          "packages/own": { version: "1.0.0" },
          "node_modules/sibling": { link: true, resolved: "../sibling" },
          "node_modules/forked": { version: "1.0.0", resolved: "git+ssh://git@x.test/o/forked.git#abc" },
          "node_modules/fetched": { version: "1.0.0", resolved: "https://x.test/download/fetched-1.0.0.tgz" },
          "node_modules/packed": { version: "1.0.0", resolved: "file:packed-1.0.0.tgz" },
          "node_modules/lookalike": {
            version: "1.0.0",
            resolved: "https://x.test/lookalike/-/lookalike-1.0.0.tgz",
          },
          "node_modules/bare": {},
        },
      }),
    },
    ["a 1.2.3", "@s/b 2.0.0", "real 3.0.0"],
    [
      foreign("sibling", "package-lock.json"),
      loose("forked, fetched, packed, lookalike, bare", "package-lock.json"),
    ],
  ],
  [
    "npm 1",
    {
      "npm-shrinkwrap.json": json({
        dependencies: {
          a: { version: "1.2.3", dependencies: { b: { version: "github:x/b" } } },
          c: { version: "npm:@s/real@3.0.0" },
          d: { version: "1.0.0", resolved: "git://x.test/d.git#abc" },
          e: { version: "file:e.tgz" },
          own: { version: "file:own" },
        },
      }),
    },
    ["a 1.2.3", "@s/real 3.0.0"],
    [loose("b, d, e", "npm-shrinkwrap.json")],
  ],
  [
    "pnpm 5 and 6, with hosts in keys",
    {
      "pnpm-lock.yaml": `lockfileVersion: 5.4
packages:
  /a/1.2.3_b@2.0.0: {}
  /@s/b@2.0.0(a@1.2.3): {}
  mirror.test/c/3.0.0-rc.1_a@1.2.3: {}
  mirror.test/@s/d/4.0.0: {}
  mirror.test/e@5.0.0: {}
  x.test/o/forked/1234abc: {name: forked, version: 1.0.0, resolution: {type: git, repo: r}}
  file:own: {name: own, version: 1.0.0, resolution: {directory: own}}
  nonsense: {}
`,
    },
    ["a 1.2.3", "@s/b 2.0.0", "c 3.0.0-rc.1", "@s/d 4.0.0", "e 5.0.0"],
    [loose("forked, nonsense", "pnpm-lock.yaml")],
  ],
  [
    "pnpm 9, in two documents",
    {
      "pnpm-lock.yaml": `---
lockfileVersion: '9.0'
packages:
  a@1.2.3: {}
---
lockfileVersion: '9.0'
packages:
  '@s/b@2.0.0': {}
  '@jsr/std__x@1.0.0': {}
  c@https://x.test/c/1.0.0: {version: 1.0.0}
`,
    },
    ["a 1.2.3", "@s/b 2.0.0"],
    [loose("@jsr/std__x, c", "pnpm-lock.yaml")],
  ],
  [
    "Yarn 1: quoted keys, aliases, git and tarballs",
    {
      "yarn.lock": `# yarn lockfile v1

a@^1.0.0, a@^1.2.0:
  dependencies:
    version "^9.0.0"
  version "1.2.3"

"@s/b@>= 2":
  "version" "2.0.0"

"c@npm:real@3":
  version "3.0.0"

rangeless, "rangeless@workspace:^":
  version "4.0.0"

forked@^1.0.0, forked@owner/forked#main:
  version "1.0.0"

"fetched@https://x.test/fetched.tgz":
  version "1.0.0"

moved@^1.0.0:
  version "1.0.0"
  resolved "git+https://x.test/moved.git#abc"

"own@file:./own":
  version "1.0.0"

cut@^1.0.0:
`,
    },
    ["a 1.2.3", "@s/b 2.0.0", "real 3.0.0", "rangeless 4.0.0"],
    [loose("forked, fetched, moved", "yarn.lock"), "cut@^1.0.0 in yarn.lock: not understood"],
  ],
  [
    "Yarn Berry: parameters, patches and git",
    {
      "yarn.lock": `__metadata:
  version: 8
"lodash@npm:^4":
  resolution: "lodash@npm:4.17.20::__archiveUrl=https%3A%2F%2Fmirror.test%2Flodash.tgz"
"@s/b@patch:x":
  resolution: "@s/b@patch:@s/b@npm%3A2.0.0#./b.patch::version=2.0.0&hash=1"
"forked@o/forked":
  resolution: "forked@https://x.test/forked.git#commit=abc"
"own@workspace:.":
  resolution: "own@workspace:."
"cut@npm:1":
  version: 1.0.0
`,
    },
    ["lodash 4.17.20", "@s/b 2.0.0"],
    [loose("forked", "yarn.lock"), "cut@npm:1 in yarn.lock: not understood"],
  ],
  [
    "Bun",
    {
      "bun.lock": `{"lockfileVersion": 1, "packages": {
  "x/alias": ["@s/b@2.0.0", "", {}], "own": ["own@workspace:own"], "g": ["g@github:o/g#abc"], "odd": [],
}}\n`,
    },
    ["@s/b 2.0.0"],
    [loose("g", "bun.lock"), "odd in bun.lock: not understood"],
  ],
  [
    "Deno, in each format",
    {
      "1/deno.lock": json({ "https://x.test/std@0.1.0/a.ts": "0", "https://x.test/std@0.1.0/b.ts": "0" }),
      "2/deno.lock": json({ version: "2", npm: { specifiers: {}, packages: { "a@1.2.3": {} } } }),
      "3/deno.lock": json({ version: "3", packages: { npm: { "a_b@3.0.0": {} } } }),
      "5/deno.lock": json({ version: "5", jsr: { "@std/x@1.0.0": {} }, npm: { "@s/b@2.0.0_a@1.2.3": {} } }),
    },
    ["a 1.2.3", "a_b 3.0.0", "@s/b 2.0.0"],
    [loose("https://x.test/std@0.1.0", "1/deno.lock"), loose("jsr:@std/x@1.0.0", "5/deno.lock")],
  ],
  [
    "Python's lock files",
    {
      "Pipfile.lock": json({
        _meta: { "pipfile-spec": 6 },
        default: { a: { version: "==1.0" }, own: { path: ".", editable: true } },
        docs: { b: { version: "==2.0" }, g: { git: "u", version: "==1.0" } },
      }),
      "pdm.lock": toml('name = "c"; version = "3"', 'name = "g"; version = "1"; git = "u"', 'version = "1"'),
      "poetry.lock": toml(
        'name = "d"; version = "4"; source = { type = "legacy", url = "u" }',
        'name = "g"; version = "1"; source = { type = "git", url = "u" }',
        'name = "s"; version = "1"; source = { type = "directory", url = "../s" }',
      ),
      "pylock.dev.toml": toml(
        'name = "e"; version = "5"',
        'name = "g"; version = "1"; archive = { url = "u" }',
        'name = "own"; directory = { path = "." }',
      ).replaceAll("[package]", "[packages]"),
      "uv.lock": toml(
        'name = "Py_Thing"; version = "6"; source = { registry = "r" }',
        'name = "own"; version = "1"; source = { editable = "." }',
        'name = "w"; version = "1"; source = { path = "w-1-py3-none-any.whl" }',
      ),
    },
    ["a 1.0", "b 2.0", "c 3", "d 4 from u", "e 5", "py-thing 6 from r"],
    [
      loose("g", "Pipfile.lock"),
      loose("g", "pdm.lock"),
      "package 3 in pdm.lock: not understood",
      loose("g", "poetry.lock"),
      foreign("s", "poetry.lock"),
      loose("g", "pylock.dev.toml"),
      loose("w", "uv.lock"),
    ],
  ],
  [
    "requirements: every kind of line",
    {
      "requirements/dev.txt": `# a comment is not continued \\
A[x, y] == 1.0 ; python_version > '3'
b==2.0 \\
  --hash=sha256:0
c (>=1, ==3.0)  # why
d===4.0
--index-url https://mirror.test/simple
ranged>=1
starred==1.*
filled==\${VERSION}
fetched @ https://x.test/fetched==1.0.zip
-e git+https://x.test/o/g.git#egg=g
-e .
https://me:hunter2@x.test/w.whl?token=1
-c limits.txt
--unheard-of
two words
`,
    },
    ["a 1.0", "b 2.0", "c 3.0", "d 4.0"],
    [
      loose("ranged, starred, filled, fetched, g, ., https://x.test/w.whl", "requirements/dev.txt"),
      "limits.txt in requirements/dev.txt: constraints do not say what is installed",
      "line 16, line 17 in requirements/dev.txt: not understood",
    ],
  ],
  [
    "requirements: includes, nested and in a circle",
    {
      "requirements.txt":
        "-r base.txt\n-rgone.txt\n-r ../up.txt\n-r /up.txt\n-r https://x.test/r.txt\n-r .env\n",
      "base.txt": 'a==1.0\n--requirement="deps/more pins.txt"\n',
      "deps/more pins.txt": "b==2.0\n--requirement ..\\requirements.txt\n-r last.txt\n",
      "deps/last.txt": "c==3.0\n",
      ".env": "hunter2\n",
    },
    ["a 1.0", "b 2.0", "c 3.0"],
    [
      "../up.txt, /up.txt in requirements.txt: it is no file in the repository",
      "https://x.test/r.txt in requirements.txt: a file at a URL is not fetched",
      "gone.txt: requirements.txt needs it, but it cannot be read (absent)",
      ".env: requirements.txt needs it, but it cannot be read (it looks like a file of secrets)",
    ],
  ],
  [
    "Cargo",
    {
      "Cargo.lock": toml(
        'name = "own"; version = "1.0.0"',
        `name = "a"; version = "1.2.3+b.1"; ${CRATES_IO}`,
        'name = "g"; version = "1.0.0"; source = "git+https://x.test/g#abc"',
        'name = "private"; version = "1.0.0"; source = "sparse+https://x.test/index/"',
      ),
    },
    ["a 1.2.3+b.1", "private 1.0.0 from x.test"],
    [loose("g", "Cargo.lock")],
  ],
  [
    "Yarn's format 10",
    { "yarn.lock": '__metadata:\n  version: 10\n"a@npm:^1":\n  resolution: "a@npm:1.2.3"\n' },
    ["a 1.2.3"],
    [],
  ],
  [
    "npm packages whose entries name a registry",
    {
      "1/package-lock.json": json({
        packages: Object.fromEntries(
          Object.entries({
            a: "npmjs.org",
            b: "me:hunter2@corp.test/token",
            c: "npmjs.org.corp.test",
            d: "both.test/remote",
            e: "both.test/remote-own",
          }).map(([name, at]) => [
            `node_modules/${name}`,
            { version: "1.0.0", resolved: `https://${at}/${name}/-/${name}-1.0.0.tgz` },
          ]),
        ),
      }),
      "2/pnpm-lock.yaml":
        "packages:\n  corp.test/f/1.0.0: {}\n  g@1.0.0: {resolution: {tarball: 'https://corp.test/g'}}\n",
      "3/yarn.lock": 'h@1:\n  version "1.0.0"\n  resolved "https://corp.test/h/-/h-1.0.0.tgz#0"\n',
      "4/yarn.lock":
        '__metadata: {version: 8}\ni: {resolution: "i@npm:1.0.0::__archiveUrl=https%3A%2F%2Fcorp.test%2Fi"}\n',
      "5/bun.lock": json({ packages: { j: ["j@1.0.0", "https://corp.test/j.tgz"] } }),
      "6/deno.lock": json({ npm: { "k@1.0.0": { tarball: "https://corp.test/k.tgz" } } }),
    },
    [
      "a 1.0.0",
      "b 1.0.0 from corp.test",
      "c 1.0.0 from npmjs.org.corp.test",
      "d 1.0.0",
      "e 1.0.0 from both.test",
      ...[..."fghijk"].map((name) => `${name} 1.0.0 from corp.test`),
    ],
    [],
  ],
  [
    "npm packages whose registry is in the settings",
    {
      ".npmrc": "@corp:registry=https://corp.test/\n//corp.test/:_authToken=hunter2\n",
      "1/pnpm-lock.yaml": "packages: {'@corp/a@1.0.0': {}, b@1.0.0: {}}\n",
      "2/.yarnrc.yml":
        "npmRegistryServer: https://all.test\nnpmScopes: {open: {npmRegistryServer: 'https://mirror.test'}}\n",
      "2/yarn.lock":
        "__metadata: {version: 8}\nc: {resolution: 'c@npm:1.0.0'}\nd: {resolution: '@open/d@npm:1.0.0'}\n",
      "3/bunfig.toml": '[install.scopes]\nown = { url = "https://own.test" }\n',
      "3/bun.lock": json({ packages: { e: ["@own/e@1.0.0", ""] } }),
      "4/bunfig.toml": "[install\n",
      "4/bun.lock": json({ packages: { f: ["f@1.0.0", ""] } }),
    },
    [
      "@corp/a 1.0.0 from corp.test",
      "b 1.0.0",
      "c 1.0.0 from all.test",
      "@open/d 1.0.0",
      "@own/e 1.0.0 from own.test",
      "f 1.0.0 from an unknown registry",
    ],
    ["4/bunfig.toml: it cannot be read, so the registries that it names are not known"],
  ],
  [
    "Python and Cargo packages from other indexes",
    {
      "Cargo.lock": toml('name = "a"; version = "1.0.0"; source = "sparse+https://corp.test/crates.io/"'),
      "Pipfile.lock": json({
        _meta: {
          sources: [{ name: "m", url: "https://mirror.test" }, { name: "c", url: "https://corp.test" }],
        },
        default: { b: { version: "==1", index: "c" }, c: { version: "==1" } },
      }),
      "p/pdm.lock": toml('name = "d"; version = "1"'),
      "p/pyproject.toml": '[[tool.pdm.source]]\nurl = "https://corp.test/simple"\n',
      "pylock.toml": toml(
        'name = "e"; version = "1"; index = "https://corp.test"',
        'name = "f"; version = "1"; wheels = [{ url = "https://corp.test/f.whl" }]',
        'name = "g"; version = "1"; sdist = { url = "https://pythonhosted.org/g.tar.gz" }',
      ).replaceAll("[package]", "[packages]"),
      "requirements-base.txt": "h==1\n",
      "requirements.txt": "-r requirements-base.txt\ng==1\n--extra-index-url=https://corp.test/simple\n",
    },
    [
      "a 1.0.0 from corp.test",
      "b 1 from corp.test",
      "c 1",
      "d 1 from corp.test",
      "e 1 from corp.test",
      "f 1 from corp.test",
      "g 1",
      "h 1 from corp.test",
    ],
    [],
  ],
  [
    "Go: replacements, and no go.sum from 1.17 on",
    {
      "go.mod": `module m
go 1.21.0
  require "x.org/a" v1.2.3
require(
\tx.org/b v1.0.0 // indirect (kept)
\tx.org/own v0.0.0
\tx.org/copied v1.0.0
\tx.org/branch main
)
retract (
\t[v0.1.0, v0.2.0]
)
replace x.org/a v1.0.0 => x.org/unused v1.0.0
replace x.org/b => x.org/fork v1.1.0
replace x.org/own => ./own
replace x.org/copied => ./copied
require x.org/cut
`,
      "go.sum": "x.org/stale v1.0.0 h1:0\n",
      "go.work": "go 1.21\nuse .\nreplace x.org/a => x.org/a v1.3.0\n",
    },
    ["x.org/a 1.2.3", "x.org/fork 1.1.0", "x.org/a 1.3.0"],
    [loose("x.org/copied, x.org/branch", "go.mod"), "line 17 in go.mod: not understood"],
  ],
  [
    "Go 1.16 keeps indirect modules in go.sum",
    {
      "go.mod": "module m\ngo 1.16\nrequire x.org/a v1.2.3\n",
      "go.sum": `x.org/a v1.0.0 h1:0
x.org/a v1.2.3 h1:0
x.org/b v1.10.0 h1:0
x.org/b v1.9.0 h1:0
x.org/weighed v1.0.0/go.mod h1:0
`,
      "old/go.mod": "module old\nrequire x.org/a v1.2.3\n",
    },
    ["x.org/a 1.2.3", "x.org/b 1.10.0"],
    [
      "x.org/b v1.9.0 in go.sum: Go is taken to build the newer version that is listed too",
      "old/go.sum: old/go.mod needs it, but it cannot be read (absent)",
    ],
  ],
  [
    "an unknown format version is read, with a warning",
    {
      "Package-Lock.JSON": json({
        lockfileVersion: 40,
        packages: { "node_modules/a": { version: "1.2.3" } },
      }),
    },
    ["a 1.2.3"],
    ["format version 40 in Package-Lock.JSON: it is unknown, so packages may have been missed"],
  ],
  [
    "files that are not read",
    {
      "Gemfile.lock": "",
      "composer.lock": "",
      "gradle.lockfile": "",
      "packages.lock.json": "",
      "tests/pom.xml": "",
      "third_party/x/yarn.lock": "",
      "examples/package.json": "{}",
      "requirements.txt": "<<<<<<< HEAD\na==1\n=======\na==2\n>>>>>>> other\n",
    },
    [],
    [
      "requirements.txt: it cannot be read (it has merge-conflict markers)",
      "examples/package.json: no lock file that can be read gives the exact versions",
      "Gemfile.lock, composer.lock, gradle.lockfile, packages.lock.json, tests/pom.xml: this kind of file is not read",
      "third_party/x/yarn.lock: vendored files are not read",
    ],
  ],
  [
    "what a manifest asks for and its lock file lacks",
    {
      "yarn.lock": 'a@1:\n  version "1.2.3"\n',
      "package.json": json({ dependencies: { a: "1", alias: "npm:a@1", own: "*", added: "1" } }),
      "own/package.json": json({ name: "own", devDependencies: { apart: "1" } }),
      "requirements.txt": "py-thing==1\n",
      "pyproject.toml": '[project]\ndependencies = ["Py_Thing>=1", "added"]\n',
      "Cargo.lock": toml(`name = "c"; version = "1.0.0"; ${CRATES_IO}`),
      "Cargo.toml": '[dependencies]\nalias = { package = "c" }\nown = { path = "own" }\nadded = "1"\n',
    },
    ["c 1.0.0", "py-thing 1", "a 1.2.3"],
    ["added in Cargo.toml", "apart in own/package.json", "added in package.json", "added in pyproject.toml"]
      .map((what) => `${what}: no lock file has it`),
  ],
];
