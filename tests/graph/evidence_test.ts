// A use is ruled out only by evidence of another meaning. A line without a mark has such evidence.
import assert from "node:assert/strict";
import { Harness } from "../support/harness.ts";
import { answersFor, assertMarked } from "../support/marked_uses.ts";
import { Scratch } from "../support/scratch.ts";

const check = async (files) => assertMarked(files, await answersFor(files));

const MEMBER = `from django.db import models
class Member(models.Model):
    def activate(self): pass
`;

Deno.test("in Python, what a library makes, holds or stands in for may be ours", () =>
  check({
    "club/models.py": MEMBER,
    "common/helpers.py": "def tidy(): pass\n",
    "club/views.py": `
import json, translation
from pathlib import Path
from django.db import models
from django.shortcuts import get_object_or_404
from django.views import View
from flask_login import current_user
from lazy import LocalProxy
from helpers import tidy
from club.models import Member
class Card(models.Model):
    member = models.ForeignKey("club.Member")
    def use(self):
        self.member.activate()  # possible: Member.activate
        self.holder.activate()  # possible: Member.activate
class Page(View):
    def get(self):
        self.request.user.activate()  # possible: Member.activate
        self.activate()  # possible: Member.activate
        super().activate()
def forms(request, row: models.Model, table: dict, text: str):
    Member.objects.get(pk=1).activate()  # possible: Member.activate
    for each in Member.objects.all():
        each.activate()  # possible: Member.activate
    made, _ = Member.objects.get_or_create()
    made.activate()  # possible: Member.activate
    list(Member.objects.all())[0].activate()  # possible: Member.activate
    get_object_or_404("x").activate()  # possible: Member.activate
    current_user.activate()  # possible: Member.activate
    LocalProxy(lambda: 1).activate()  # possible: Member.activate
    json.loads(text)["a"].activate()  # possible: Member.activate
    table["a"].activate()  # possible: Member.activate
    table.get("a").activate()  # possible: Member.activate
    dict()["a"].activate()  # possible: Member.activate
    row.activate()  # dispatched: Member.activate
    with translation.override() as entered:
        entered.activate()  # possible: Member.activate
    tidy()  # possible: tidy
    translation.activate()
    Path().activate()
    Path.activate()
    text.activate()
    "".activate()`,
    "club/managers.py": `
import pycurl
from django.db import models
from club.models import Member
class Members(models.Manager["Member"]): pass
Members().get().activate()  # bound: Member.activate
pycurl.Curl().perform()  # possible: FakeCurl.perform`,
    "tests/test_curl.py": "class FakeCurl:\n    def perform(self): pass\n",
    "club/star.py": `
from somewhere import *
tidy()  # possible: tidy`,
  }));

Deno.test("in JavaScript, so may an item of an untyped collection, a global and an unresolved import", () =>
  check({
    "package.json": '{"dependencies":{"orm":"1"}}',
    "src/room.js": `
export class Room { shut() {} }
export function tidy() {}
export function make() {
  function inner() {}
  return [inner].map((f) => ({ [f.name]: f })); // bound: inner
}`,
    "src/hub.js": `
import orm, { session, Client } from "orm";
import { tidy } from "room";
const rooms = new Map(), list = [];
for (const room of rooms.values()) room.shut(); // possible: Room.shut
rooms.get(1).shut(); // possible: Room.shut
rooms.forEach((room) => room.shut()); // possible: Room.shut
list[0].shut(); // possible: Room.shut
(await orm.find(1)).shut(); // possible: Room.shut
session.shut(); // possible: Room.shut
new Client().room.shut(); // possible: Room.shut
lobby.shut(); // possible: Room.shut
Room.prototype.shut(); // possible: Room.shut
lobby.inner(); // possible: inner
tidy(); // possible: tidy
orm.shut();
rooms.shut();
new Client().shut();
console.shut();
Math.shut();`,
    "src/page.js": `
export const run = () => tidy(); // possible: tidy`,
  }));

Deno.test("a variable or a key of a function's name may be given that function", () =>
  check({
    "app.js": `
function boot() {}
function guard() {}
const table = new Map();
class Cache { static table() {} }
const app = { boot: null };
module.exports = Cache;
app.boot(); // possible: boot
function wire(given) {
  let guard;
  const later = () => guard = given.guard; // possible: guard
  return () => guard(); // possible: guard
  for (const boot of [1]) boot();
}`,
    "user.js": `
const Cache = require("./app");
Cache.table(); // bound: Cache.table`,
  }));

Deno.test("in TypeScript, a library's type that is made from ours may have our members", () =>
  check({
    "room.ts": `
import { type Cache, type Doc, type Infer, type Plain } from "orm";
export class Room { shut() {} }
const make = () => new Room();
export function close(doc: Doc<Room>, made: Infer<typeof make>, plain: Plain, cache: Cache<string, Room>) {
  cache.get("a").shut(); // possible: Room.shut
  doc.shut(); // possible: Room.shut
  made.shut(); // possible: Room.shut
  plain.owner.shut(); // possible: Room.shut
  plain.shut();
}`,
  }));

Deno.test("in Java, C# and Rust, what a library returns may be ours", () =>
  check({
    "shop/Room.java": `package shop;
import org.beans.Context;
class Room {
  void shut() {}
  void run(Context context) {
    context.lookUp("room").shut(); // possible: Room.shut
    var found = Context.find();
    found.shut(); // possible: Room.shut
    context.shut();
    Context.shut();
  }
}`,
    "Door.cs": `namespace House;
public class Door { public void Slam() {} }`,
    "Hall.cs": `namespace Yard;
class Hall {
  void Run(Context context, Door door) {
    context.Doors.First().Slam(); // possible: Door.Slam
    door.Slam(); // possible: Door.Slam
    context.Slam();
  }
}`,
    "Words.cs": `static class Words {
  static bool Contains(this string text, string part) => true;
  static string Shout(this string text) => text;
  static void Run(string text) {
    text.Contains("a"); // possible: Words.Contains
    text.Shout(); // bound: Words.Shout
  }
}`,
    "Lists.cs": `static class Lists {
  static bool Remove<T>(this List<T> list, T item, bool isAll = true) => true;
  static T[] ToArray<T>(this IEnumerable<T> items) => null;
  static void Run(List<int> list, IEnumerable<int> items) {
    list.Remove(1); // possible: Lists.Remove
    list.Remove(1, false); // bound: Lists.Remove
    items.ToArray(); // bound: Lists.ToArray
    list.ToArray(); // possible: Lists.ToArray
  }
}`,
    "Cargo.toml": '[package]\nname = "m"\n',
    "src/lib.rs": `pub struct Gate;
impl Gate { pub fn bolt(&self) {} }
pub fn run(file: std::fs::File) {
    registry::current().bolt(); // possible: Gate.bolt
    file.bolt();
}`,
  }));

Deno.test("where only the lexical scan sees a file, a name that a local may hide is not certain", () =>
  check({
    "a.m": `
int weigh(void) { return 1; }
int plain(void) { return weigh(); } // bound: weigh
int by_parameter(int (*weigh)(void)) { // possible: weigh
  return weigh(); // possible: weigh
}
int by_local(void) {
  int first = weigh(); // bound: weigh
  int *weigh = &first; // possible: weigh
  return *weigh; // possible: weigh
}`,
    "a.lua": `
function measure() return 1 end
function plain() return measure() end -- // bound: measure
function hidden(measure) -- // possible: measure
  return measure() -- // possible: measure
end`,
  }));

Deno.test("a deleted method's calls are reported, also from a file that imports nothing of it", async () => {
  using repo = Scratch.repo({
    "models.py": MEMBER,
    "views.py": "from models import Member\ndef one():\n    Member.objects.get(pk=1).activate()\n",
    "page.py": "from flask_login import current_user\ndef page():\n    current_user.activate()\n",
  });
  repo.write({ "models.py": MEMBER.replace("def activate(self): ", "") });
  await using tools = new Harness(repo);
  const { definitions } = await tools.json("get_impact", {});
  const { uses, possibleUses } = definitions.find(({ name }) => name === "Member.activate");
  assert.deepEqual([uses, possibleUses], [1, 1]);
});

Deno.test("a default that repeats its parameter's name, and a test without braces, keep their uses", async () => {
  using repo = Scratch.repo({
    "draw.py": "def render():\n    pass\ndef page(render=render):\n    render()\n",
    "shut.ts": "class Db { close() {} }\nclass Fd { close() {} }\n" +
      "function a(x: Fd) { if (x instanceof Db) x.close(); }\nfunction b(x: Fd) { x instanceof Db && x.close(); }\n",
  });
  await using tools = new Harness(repo);
  assert.match(
    await tools.text("find_symbol", { name: "render", include_references: true, format: "markdown" }),
    /^ 3 in page/m,
  );
  assert.match(
    await tools.text("find_symbol", { name: "Db.close", include_references: true, format: "markdown" }),
    /^ 3 in a.*\n 4 in b/m,
  );
});
