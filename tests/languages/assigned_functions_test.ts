import assert from "node:assert/strict";
import { outline, tag } from "./support.ts";

Deno.test("JavaScript: an assigned function is a definition however it is spelled, and local in a function", async () => {
  const text = `export function openTill(socket) {
  socket.onclose = () => {};
  let cancel;
  cancel = (reason) => {};
  return { add: (item) => item, total: function () {}, items: function* () {} };
}
`;
  assert.deepEqual(await outline("a.js", text), [
    "function openTill | export function openTill(socket)",
    "method socket.onclose | socket.onclose = () =>",
    "function openTill.cancel | cancel = (reason) =>",
    "method openTill.add | add: (item) =>",
    "method openTill.total | total: function ()",
    "method openTill.items | items: function* ()",
  ]);
  const { definitions } = await tag("a.js", text);
  assert.deepEqual(definitions.filter(({ exported }) => exported).map(({ name }) => name), ["openTill"]);
});

Deno.test("JavaScript: a function that is assigned to two properties has both names", async () => {
  const text =
    "till.sum =\ntill.total = function (tax) {};\nmodule.exports = exports.open = function () {};\n";
  assert.deepEqual(await outline("a.js", text), [
    "method till.sum | till.sum = till.total = function (tax)",
    "method till.total | till.total = function (tax)",
    "function open | exports.open = function ()",
  ]);
  assert.deepEqual((await tag("a.js", text)).definitions.map(({ parent }) => parent), [-1, -1, -1]);
});

Deno.test("Lua: a default function and a field of an indexed table are definitions, and a computed key is none", async () => {
  const text = `function build(options)
  tills[#tills].close = function(self) end
  tills[options.name] = function() end
  round = round or function(cents) end
  return { sort = options.sort or function(a, b) end }
end
`;
  assert.deepEqual((await outline("a.lua", text)).slice(1), [
    "method tills.close | tills[#tills].close = function(self)",
    "function build.round | round = round or function(cents)",
    "function build.sort | sort = options.sort or function(a, b)",
  ]);
});
