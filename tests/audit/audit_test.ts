import assert from "node:assert/strict";
import { zipSync } from "fflate";
import { affects, fixedVersion, severityOf } from "../../lib/audit/advisory.ts";
import { LIMITS } from "../../lib/model/limits.ts";
import { Harness } from "../support/harness.ts";
import { Scratch } from "../support/scratch.ts";
import { runCommand } from "../support/server.ts";

const advisory = (id: string, ecosystem: string, name: string, events, more = {}) => ({
  id,
  summary: `Flaw in\n# ${name}`,
  affected: [{ package: { ecosystem, name }, ranges: [{ type: "ECOSYSTEM", events }] }],
  ...more,
});

Deno.test("versions are ordered as their ecosystem orders them", () => {
  const python = advisory("A", "PyPI", "A", [{ introduced: "2.0" }, { fixed: "2.10" }, { introduced: "0" }, {
    fixed: "1.5.post1",
  }]);
  const at = (version: string, ecosystem = "PyPI") => ({ ecosystem, name: "a", version });
  assert.deepEqual(
    ["1.5", "1.5.post1", "2.0rc1", "2.9", "2.10rc1", "2.10"].map((v) => fixedVersion(python, at(v))),
    ["1.5.post1", undefined, undefined, "2.10", "2.10", undefined],
  );
  const unfixed = advisory("B", "npm", "a", [{ introduced: "1.0.0" }, { last_affected: "1.10.0" }]);
  assert.deepEqual(["1.0.0-rc.1", "1.9.0", "1.10.0", "1.10.1"].map((v) => affects(unfixed, at(v, "npm"))), [
    false,
    true,
    true,
    false,
  ]);
  const listed = { id: "L", affected: [{ package: { ecosystem: "PyPI", name: "a" }, versions: ["1.0.0"] }] };
  assert.deepEqual(["1.0", "1.0.1"].map((v) => affects(listed, at(v))), [true, false]);
  assert.equal(
    severityOf({
      id: "C",
      severity: [{ type: "CVSS_V3", score: "CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H" }],
    }),
    "critical",
  );
});

const ADVISORIES = [
  advisory("GHSA-1", "PyPI", "PyYAML", [{ introduced: "0" }, { fixed: "5.4" }], {
    aliases: ["CVE-1"],
    database_specific: { severity: "MODERATE" },
  }),
  advisory("PYSEC-1", "PyPI", "pyyaml", [{ introduced: "0" }, { fixed: "5.4" }], { aliases: ["CVE-1"] }),
  advisory("PYSEC-2", "PyPI", "pyyaml", [{ introduced: "5.0" }, { fixed: "6.0" }]),
  advisory("PYSEC-3", "PyPI", "pyyaml", [{ introduced: "0" }], { withdrawn: "2020-01-01T00:00:00Z" }),
];
const FILES = {
  "requirements.txt": "PyYAML==5.3\nsafe==1.0\n",
  "app.py": "import os\nimport yaml\n",
  "go.mod": "module m\ngo 1.21\nrequire x.org/a v1.0.0\n",
};
const FINDING = {
  name: "pyyaml",
  severity: "medium",
  fixed: "6.0",
  importedBy: [{ path: "app.py", line: 2 }],
  vulnerabilities: [{ id: "GHSA-1" }, { id: "PYSEC-2" }],
};
const ZIP = zipSync(
  Object.fromEntries(
    ADVISORIES.map((each) => [`${each.id}.json`, new TextEncoder().encode(JSON.stringify(each))]),
  ),
);

Deno.test("OSV's API is asked in batches and pages, and only when wanted", async () => {
  const many = Array.from({ length: 1200 }, (_, i) => `p${i}==1.0\n`).join("");
  using repo = Scratch.repo({ ...FILES, "requirements-dev.txt": many });
  let requests = 0;
  await using osv = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    if (++requests === 1 || request.url.includes("/down/")) return new Response("", { status: 503 });
    if (request.method === "GET") {
      return Response.json(ADVISORIES.find(({ id }) => request.url.endsWith(`/v1/vulns/${id}`)));
    }
    const { queries } = await request.json();
    if (queries.length > 1000) return new Response("", { status: 400 });
    const pageOf = (at: number) => ({
      vulns: ADVISORIES.slice(at, at + 2).map(({ id }) => ({ id })),
      ...at === 0 && { next_page_token: "2" },
    });
    return Response.json({
      results: queries.map((query) =>
        query.package.name === "pyyaml" ? pageOf(Number(query.page_token ?? 0)) : {}
      ),
    });
  });
  const run = (args: string[], path = "") =>
    runCommand(args, { cwd: repo.root, env: { OSV_API_URL: `http://127.0.0.1:${osv.addr.port}${path}` } });

  assert.match((await run(["risk"])).stdout, /## Known vulnerabilities\nNot checked/);
  assert.equal(requests, 0);
  const { code, stdout } = await run(["audit", "--json"]);
  assert.equal(code, 1);
  assert.partialDeepStrictEqual(JSON.parse(stdout), { packagesChecked: 1203, findings: [FINDING] });
  assert.equal(JSON.parse(stdout).findings[0].vulnerabilities.length, 2);
  assert.match(
    (await run(["risk", "--vulnerabilities"], "/down")).stdout,
    /Not checked: OSV at .* \(status 503\)/,
  );
  assert.match((await run(["audit"], "/down")).stderr, /^Error \[network\]/);
});

Deno.test("a package from another registry is sent only when that is said to be a mirror", async () => {
  using downloads = new Scratch({ "all.zip": ZIP });
  using repo = new Scratch({
    "a/requirements.txt": "-i https://me:hunter2@corp.test/simple\npyyaml==5.3\n",
    "b/requirements.txt": "safe==1.0\n",
    "c/deno.lock": '{"version": "5"}',
  });
  const sent: string[] = [];
  await using osv = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    const { queries } = await request.json();
    sent.push(...queries.map((query) => query.package.name));
    return Response.json({ results: queries.map(() => ({})) });
  });
  const run = async (args: string[], REPOLORE_MIRRORS = "") => {
    const env = { OSV_API_URL: `http://127.0.0.1:${osv.addr.port}`, REPOLORE_MIRRORS };
    const { code, stdout } = await runCommand(["audit", "--json", ...args], { cwd: repo.root, env });
    const { packagesChecked, findings, notChecked } = JSON.parse(stdout);
    return [code, sent.splice(0), packagesChecked, findings.length, notChecked];
  };
  const gap = (more = "") =>
    `pyyaml 5.3 in a/requirements.txt: from corp.test, which may be a private registry${more}. ` +
    "If it mirrors the public one, name it in REPOLORE_MIRRORS";
  assert.deepEqual(await run([]), [1, ["safe"], 1, 0, [gap()]]);
  assert.deepEqual(await run([], "other.test, corp.test"), [0, ["pyyaml", "safe"], 2, 0, []]);
  const archive = ["--archive", downloads.path("all.zip")];
  const [code, asked, checked, found, [line]] = await run(archive);
  assert.deepEqual([code, asked, checked, found], [1, [], 1, 0]);
  assert.match(line, /private registry; the public package of this name has .*GHSA-1/);
  assert.deepEqual(await run(archive, "corp.test"), [1, [], 2, 1, []]);
});

Deno.test("an archive gives the same findings however the lock was saved, and says what it does not cover", async () => {
  using downloads = new Scratch({ "all.zip": ZIP, "half.zip": ZIP.subarray(0, ZIP.length / 2) });
  const lock = FILES["requirements.txt"];
  for (
    const saved of [
      lock,
      `\ufeff${lock.replaceAll("\n", "\r\n").trimEnd()}`,
      new Uint8Array(Uint16Array.from(`\ufeff${lock}`, (c) => c.charCodeAt(0)).buffer),
    ]
  ) {
    using repo = new Scratch({
      ...FILES,
      "requirements.txt": saved,
      "Cargo.lock": "[[broken",
      "pom.xml": "<project/>",
    });
    await using tools = new Harness(repo);
    const { vulnerabilities } = await tools.json("risk_report", { osv_archive: downloads.path("all.zip") });
    assert.partialDeepStrictEqual(vulnerabilities, {
      checked: true,
      packagesChecked: 2,
      findings: [FINDING],
    });
    [/archive does not cover Go/, /Cargo.lock: it cannot be read/, /pom.xml/].forEach((pattern, i) =>
      assert.match(vulnerabilities.notChecked[i], pattern)
    );
    assert.match(
      await tools.text("risk_report", { osv_archive: downloads.path("all.zip") }),
      /- pyyaml 5\.3 .*fixed in 6\.0; imported by app\.py:2\n {2}- GHSA-1 \[medium\] "Flaw in # PyYAML"/,
    );
    assert.match(
      (await tools.call("risk_report", { osv_archive: downloads.path("half.zip") })).text,
      /not a whole zip file/,
    );
  }
});

Deno.test("malware comes first, and an included file is locked for the code of the one that includes it", async () => {
  const always = [{ introduced: "0" }];
  const critical = { database_specific: { severity: "CRITICAL" } };
  using downloads = new Scratch({
    "1.json": JSON.stringify(advisory("GHSA-1", "PyPI", "flawed", always, critical)),
    "2.json": JSON.stringify(advisory("GHSA-2", "PyPI", "evil", always, critical)),
    "3.json": JSON.stringify(advisory("MAL-1", "PyPI", "evil", always)),
  });
  using repo = new Scratch({
    "requirements.txt": "-r pins/base.txt\n",
    "pins/base.txt": "flawed==1.0\nevil==1.0\n",
    "app.py": "import flawed\n",
  });
  const { stdout } = await runCommand(["audit", "--json", "--archive", downloads.root], { cwd: repo.root });
  assert.partialDeepStrictEqual(JSON.parse(stdout).findings, [
    {
      name: "evil",
      severity: "critical",
      malicious: true,
      vulnerabilities: [{ id: "MAL-1" }, { id: "GHSA-2" }],
    },
    { name: "flawed", malicious: false, lockFiles: ["pins/base.txt"], importedBy: [{ path: "app.py" }] },
  ]);
});

Deno.test("with no finding, the answer says how many were checked and names all that was not", async () => {
  using downloads = new Scratch({ "all.zip": ZIP, "pins.txt": "PyYAML==5.3\n" });
  using repo = new Scratch({ "requirements.txt": "safe==1.0\n" });
  const run = () => runCommand(["audit", "--archive", downloads.path("all.zip")], { cwd: repo.root });
  assert.match((await run()).stdout, /\nNone among the 1 checked \(.*\)\.\n$/);

  repo.write({
    "requirements.txt": "safe==1.0\na\nb\nc\nd\n",
    "yarn.lock": "#".repeat(LIMITS.fileBytes + 1),
  });
  const canLink = Deno.build.os !== "windows";
  if (canLink) Deno.symlinkSync(downloads.path("pins.txt"), repo.path("requirements-dev.txt"));
  const { code, stdout } = await run();
  assert.equal(code, 1);
  assert.match(stdout, /None among the 1 checked .* The check is incomplete/);
  assert.match(stdout, /- a, b, c, d in requirements.txt: .*\n- yarn.lock: it cannot be read .*17 MiB/);
  if (canLink) assert.match(stdout, /- requirements-dev.txt: Left out: it is a symlink/);
});
