import assert from "node:assert/strict";
import { Harness } from "../../support/harness.ts";
import { Scratch } from "../../support/scratch.ts";
import { runCommand } from "../../support/server.ts";
import { SHOP } from "../../support/shop.ts";

const FILE = "src/main/java/shop/Cart.java";
const JAVA = {
  "pom.xml": "<project/>",
  "other/Cart.java": "class Cart {}\n",
  [FILE]: "package shop;\nclass Cart {\n  int a() { return 1; }\n  int b() { return 2; }\n}\n",
};

const REPORTS = {
  "coverage/lcov.info": `TN:\nSF:C:\\ci\\${FILE.replaceAll("/", "\\")}\nDA:3,5\nDA:4,0\nend_of_record\n`,
  "Coverage.xml":
    `<?xml version="1.0"?>\n<coverage><sources><source>/ci/src/main/java</source></sources><packages><package><classes><class filename="shop/Cart.java"><methods><method><lines><line number="3" hits="5"/></lines></method></methods><lines><line number="3" hits="5"/><line number="4" hits="0"/></lines></class></classes></package></packages></coverage>\n`,
  "coverage/coverage-final.json": JSON.stringify({
    x: { path: `/ci/${FILE}`, statementMap: [3, 3, 4].map((line) => ({ start: { line } })), s: [0, 2, 0] },
  }),
  "target/site/jacoco/jacoco.xml":
    '<!DOCTYPE report PUBLIC "-//JACOCO//DTD Report 1.1//EN" "report.dtd"><report><group><package name="shop"><sourcefile name="Cart.java"><line nr="3" mi="0" ci="2"/><line nr="4" mi="2" ci="0"/></sourcefile></package></group></report>',
  "cover.out": `mode: set\nexample.com/m/${FILE}:3.10,3.20 1 1\nexample.com/m/${FILE}:4.10,4.20 1 0\n`,
};

Deno.test("each format of report gives the same lines, however it was saved", async () => {
  using repo = new Scratch(JAVA);
  await using tools = new Harness(repo);
  assert.match(await tools.text("risk_report"), /Not known: no coverage report/);
  for (const [path, text] of Object.entries(REPORTS)) {
    for (
      const saved of [
        text,
        `\ufeff${text.replaceAll("\n", "\r\n").trimEnd()}`,
        new Uint8Array(Uint16Array.from(`\ufeff${text}`, (c) => c.charCodeAt(0)).buffer),
      ]
    ) {
      repo.write({ [path]: saved });
      const { coverageReports, uncovered } = await tools.json("risk_report");
      assert.deepEqual(coverageReports, [{
        path,
        lines: 2,
        covered: 1,
        files: 1,
        unmatchedFiles: 0,
        staleFiles: 0,
      }]);
      assert.partialDeepStrictEqual(uncovered, [{ path: FILE, lines: 2, covered: 1 }]);
    }
    Deno.removeSync(repo.path(path));
  }
  repo.write({ "coverage.xml": "<coverage><packages>" });
  assert.match(
    await tools.text("risk_report"),
    /coverage\.xml: this coverage report was not used: not valid XML/,
  );
});

Deno.test("totals equal those that deno coverage reports", async () => {
  using repo = new Scratch({
    "sign.js":
      "export function sign(x) {\n  if (x < 0) {\n    return -1;\n  }\n  return 1;\n}\nexport function unused() {\n  return 0;\n}\n",
    "sign_test.js": 'import { sign } from "./sign.js";\nDeno.test("sign", () => void sign(1));\n',
  });
  await runCommand(["test", "--coverage=coverage"], { command: [Deno.execPath()], cwd: repo.root });
  const [, found, hit] = /LF:(\d+)/.exec(repo.read("coverage/lcov.info"))!.concat(
    /LH:(\d+)/.exec(repo.read("coverage/lcov.info"))![1],
  ).map(Number);
  await using tools = new Harness(repo);
  assert.ok(hit > 0 && hit < found);
  assert.partialDeepStrictEqual((await tools.json("risk_report")).coverageReports, [{
    lines: found,
    covered: hit,
    unmatchedFiles: 0,
  }]);
});

Deno.test("impact marks the changed lines that did not run, and says when the report is older", async () => {
  using repo = Scratch.repo({ ...SHOP, ".gitignore": "lcov.info\n" });
  await using tools = new Harness(repo);
  const edit = (from: string, to: string) =>
    repo.write({ "shop/cart.py": repo.read("shop/cart.py").replace(from, to) });
  const measure = (secondsAgo: number) => {
    repo.write({ "lcov.info": "SF:shop/cart.py\nDA:9,1\nDA:12,0\nDA:13,0\nend_of_record\n" });
    Deno.utimeSync(repo.path("lcov.info"), new Date(), new Date(Date.now() - 1000 * secondsAgo));
  };
  const uncovered = async (args = {}) => (await tools.json("get_impact", args)).uncovered;
  edit("0.2", "0.3");
  edit("= price", "= +price");
  measure(-5);
  assert.deepEqual(await uncovered(), [{ path: "shop/cart.py", lines: ["13"] }]);
  assert.deepEqual(await uncovered({ symbol: "Cart.total" }), [{ path: "shop/cart.py", lines: ["12-13"] }]);
  measure(60);
  assert.match(
    await tools.text("get_impact"),
    /## Changed lines that no test covers\n- shop\/cart\.py: 13 \(the report is older than the edit/,
  );
  assert.match(await tools.text("risk_report"), /the report is older than 1 of its files/);
});
