import assert from "node:assert/strict";
import { isFix, isFormatting, isRevert, issuesIn } from "../../lib/analysis/history/commit_kind.ts";
import { explanationIn } from "../../lib/analysis/history/commit_message.ts";
import { parseTime } from "../../lib/analysis/history/time_span.ts";
import { isBot } from "../../lib/model/person.ts";

const commit = (subject: string, more = {}) => ({
  index: 0,
  hash: "",
  author: "Ada",
  email: "",
  time: 0,
  committedAt: 0,
  subject,
  isMerge: false,
  isBoundary: false,
  ...more,
});

Deno.test("a fix is a word, about behaviour", () => {
  const fixes = [
    "fix: x",
    "fix(router)!: x",
    "Fixed the cache",
    "tsdb: fix a race",
    "[BUGFIX] x",
    "Avoid a crash in x",
  ];
  const others = [
    "add prefix option",
    "Add a fixture",
    "Use fixed-size buffers",
    "Add debug output",
    "Fix typo",
    "docs: fix the example",
    "fix mypy finding",
    "Fix flaky test",
    'Revert "fix: x"',
    "feat: fix mode",
  ];
  assert.deepEqual([...fixes, ...others].filter((subject) => isFix(commit(subject))), fixes);
  assert.ok(!isFix(commit("fix: x", { isMerge: true })) && !isFix(commit("fix: x", { isBoundary: true })));
});

Deno.test("reverts, formatting and bots are told from their look-alikes", () => {
  const reverts = ['Revert "x"', "fix(context): revert PR #4707"];
  assert.deepEqual([...reverts, "Add a revert button"].filter((each) => isRevert(commit(each))), reverts);
  const formatting = ["style: x", "Apply black", "chore: format", "Update copyright headers"];
  assert.deepEqual(
    [...formatting, "Add a date format", "Format dates in UTC"].filter((each) => isFormatting(commit(each))),
    formatting,
  );
  const bots = ["dependabot[bot]", "Release Bot", "renovate"];
  assert.deepEqual([...bots, "Ann Talbot", "Botond"].filter((author) => isBot({ author, email: "" })), bots);
});

Deno.test("a message gives its issues, and its explanation without furniture", () => {
  const message =
    "Do it (#7)\n\n* Do it\n\n* lint\n\n<!-- template -->\nUTF-16 broke\nSPR-123.\n\nCloses gh-9\nCo-authored-by: Bo <b@c>";
  assert.deepEqual(issuesIn(message), ["#7", "SPR-123", "gh-9"]);
  assert.equal(explanationIn(message), "UTF-16 broke SPR-123.");
});

Deno.test("since takes a date, a timestamp or a span, and nothing else", () => {
  for (
    const [written, start, end] of [
      ["2024-05-01", "2024-05-01", "2024-05-02"],
      ["2024-05-01T10:00:00+02:00", "2024-05-01T08:00Z", "2024-05-01T08:00:00.001Z"],
      ["2 weeks ago", "2024-05-01", "2024-05-02"],
      ["the past two weeks", "2024-05-01", "2024-05-02"],
      ["Last week", "2024-05-08", "2024-05-09"],
      ["this week", "2024-05-13", "2024-05-20"],
      ["yesterday", "2024-05-14", "2024-05-15"],
      ["March 2023", "2023-03-01", "2023-04-01"],
      ["2023-12", "2023-12-01", "2024-01-01"],
      ["2023", "2023-01-01", "2024-01-01"],
    ]
  ) {
    const span = parseTime(written, Date.UTC(2024, 4, 15, 9));
    assert.deepEqual(span, { start: Date.parse(start), end: Date.parse(end) }, written);
  }
  for (const bad of ["2024-02-31", "banana", "5", "banana 2024", "v2.0"]) {
    assert.equal(parseTime(bad), undefined);
  }
});
