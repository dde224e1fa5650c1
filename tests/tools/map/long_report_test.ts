import assert from "node:assert/strict";
import { parseTask } from "../../../lib/analysis/rank/task.ts";
import { Harness } from "../../support/harness.ts";
import { Scratch } from "../../support/scratch.ts";
import { SHOP } from "../../support/shop.ts";

const logs = (count) =>
  Array.from(
    { length: count },
    (_, i) => `worker.go:${i + 1} sent page${i}.html "job ${i} went well"\n`,
  ).join("");

const TRACEBACKS = {
  "shop/cart.py":
    'Traceback (most recent call last):\n  File "/app/shop/cart.py", line 13, in total\n    x()\nValueError: the sky fell down',
  "src/cart.js": "TypeError: the sky fell down\n    at total (/app/src/cart.js:13:5)",
  "shop/Cart.java": "java.lang.IllegalStateException: the sky fell down\n\tat shop.Cart.total(Cart.java:13)",
  "shop/cart.go":
    "panic: the sky fell down\n\ngoroutine 1 [running]:\nshop.Total()\n\t/app/shop/cart.go:13 +0x1d",
  "lib/cart.rb": "/app/lib/cart.rb:13:in 'total': the sky fell down (ArgumentError)",
  "src/Cart.php": "Exception: the sky fell down\n#0 /app/src/Cart.php(13): total()",
};

Deno.test("a traceback and its message are kept wherever they stand in a long report", () => {
  for (const [file, traceback] of Object.entries(TRACEBACKS)) {
    for (const [before, after] of [[0, 900], [900, 900], [900, 0], [60, 60]]) {
      const { paths, body } = parseTask(`It crashes\n${logs(before)}${traceback}\n${logs(after)}`);
      assert.ok(
        paths.some(({ path, line }) => path.endsWith(file) && line === 13),
        `${file} ${before} ${after}`,
      );
      assert.ok(body.includes("the sky fell down"), file);
    }
  }
});

Deno.test("the project's frame is kept below any number of a library's", () => {
  const frames = Array.from({ length: 80 }, (_, i) => `    at step (/app/node_modules/x/a.js:${i + 1}:1)\n`);
  assert.equal(
    parseTask(`Error\n${frames.join("")}    at total (src/cart.js:13:5)`).paths.at(-1).path,
    "src/cart.js",
  );
});

Deno.test("an answer to a report that was cut finds the frame, and states the cut", async () => {
  using repo = Scratch.repo(SHOP);
  await using tools = new Harness(repo);
  const report = (lines) => `It crashes\n${logs(lines)}${TRACEBACKS["shop/cart.py"]}\n${logs(lines)}`;
  const found = await tools.json("find_code", { query: report(900) });
  assert.equal(found.results[0].name, "Cart.total");
  const cut = /[\d,]+ characters in the middle of the text/;
  assert.match(JSON.stringify(found), cut);
  assert.match(await tools.text("get_repo_map", { task: report(900) }), cut);
  assert.doesNotMatch(await tools.text("find_code", { query: report(5) }), cut);
});

Deno.test("routine log lines do not outvote a traceback, and are counted", async () => {
  using repo = Scratch.repo({ ...SHOP, "mail.py": 'def send_mail():\n    log("mailer sent the queue")\n' });
  await using tools = new Harness(repo);
  const routine = "2025-03-01T09:10:11Z [DEBUG] mailer sent the queue\n".repeat(40);
  const found = await tools.text("find_code", { query: routine + TRACEBACKS["shop/cart.py"] });
  assert.match(found, /^1\. shop\/cart\.py[^]*40 routine log lines/);
  assert.match(await tools.text("find_code", { query: routine }), /^1\. mail\.py/);
});
