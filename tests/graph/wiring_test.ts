/** Uses that are no plain call: keys, declarations, templates, and what frameworks wire by name. */
import assert from "node:assert/strict";
import { Harness } from "../support/harness.ts";
import { answersFor, assertMarked } from "../support/marked_uses.ts";
import { Scratch } from "../support/scratch.ts";

const placesIn = (files = []) =>
  files.flatMap(({ path, uses }) => uses.map(({ line }) => `${path}:${line}`)).sort();

const MARKED = {
  "keys and attributes in TypeScript": {
    "a.tsx": `interface Lamp { watts: number }
type Fan = { id: string } & { blades: number };
function Light(props: Lamp) { return null; }
function buy(fans: Fan[]) {}
const one: Lamp = { watts: 1 }; // bound: Lamp.watts
const shown = <Light watts={2} />; // bound: Lamp.watts
buy([{ id: "a", blades: 3 }]); // bound: Fan.blades
const { watts: power } = one; // bound: Lamp.watts
send({ watts: 4 }); // possible: Lamp.watts
interface Oven { watts: number }
const oven: Oven = { watts: 5 };
enum Tone {
  Warm,
}
const tone = Tone.Warm; // bound: Tone.Warm
`,
  },
  "keywords and fixtures in Python": {
    "conftest.py": "import pytest\n@pytest.fixture\ndef kiln(): pass\n",
    "test_a.py": `class Lamp:
    watts: int
def dim(watts): pass
Lamp(watts=1) # bound: Lamp.watts
dim(watts=2)
find(watts=3) # possible: Lamp.watts
def test_it(kiln): # bound: kiln
    assert kiln # bound: kiln
def helper(kiln): pass
`,
  },
  "keys in Go": {
    "go.mod": "module a\n",
    "a.go": `package a
const Spare = "s"
type Lamp struct { Watts int }
type Oven struct { Watts int }
var one = Lamp{Watts: 1} // bound: Lamp.Watts
var all = []*Lamp{{Watts: 2}} // bound: Lamp.Watts
var oven = map[string]Oven{"a": {Watts: 3}}
var byName = map[string]int{Spare: 4} // bound: Spare
`,
  },
  "variants in Rust": {
    "Cargo.toml": '[package]\nname = "a"\n',
    "src/lib.rs": `enum Shape {
    Dot,
    Ring { girth: u8 },
}
fn make(girth: u8) -> Shape {
    let dot = Shape::Dot; // bound: Shape.Dot
    Shape::Ring { girth } // bound: Shape.Ring.girth
}
`,
  },
  "declarations in C++": {
    "lamp.h": `enum Tone {
  kWarm,
};
struct Lamp {
  void Glow(); // bound: lamp.cc:Lamp.Glow
};
`,
    "lamp.cc": `#include "lamp.h"
void Lamp::Glow() {
  int tone = kWarm; // bound: Tone.kWarm
}
`,
  },
  "a constructor's name in Java": {
    "Lamp.java": "class Lamp {\n  Lamp() {} // bound: Lamp.java:Lamp\n}\n",
  },
  "a member that is required under another name": {
    "a.js": "exports.glow = () => 1;\n",
    "b.js": 'const shine = require("./a").glow;\nshine(); // bound: glow\n',
  },
  "callbacks in Rails": {
    "lamp.rb": `class Lamp < Base
  before_save :dim, # bound: Lamp.dim
    unless: :lit? # bound: Lamp.lit?
  def dim; end
  def lit?; end
end
`,
  },
};

for (const [name, files] of Object.entries(MARKED)) {
  Deno.test(name, async () => assertMarked(files, await answersFor(files)));
}

const TEMPLATES = {
  "a.html": "{% if lamp.glow_rate %}",
  "b.html": '<b [rate]="lamp.glow_rate">',
  "c.html": '<b th:text="${lamp.glow_rate}">',
  "a.twig": "{{ lamp.glow_rate|e }}",
  "a.hbs": "{{#if lamp.glow_rate}}",
  "a.tmpl": "{{ .Lamp.glow_rate }}",
  "a.html.erb": '<%= t("a#{lamp.glow_rate}") %>',
  "a.haml": "%b= lamp.glow_rate",
  "a.blade.php": "@if (on(1, $lamp->glow_rate))",
  "a.cshtml": "<b>@Model.Lamp.glow_rate</b>",
  "a.razor": "@foreach (var a in lamp.glow_rate) {}",
  "a.xaml": '<Label Text="{Binding glow_rate}" />',
  "a.jsp": "${lamp.glow_rate}",
  "a.heex": "<b class={@lamp.glow_rate}>",
  "a.ejs": "<%- lamp.glow_rate %>",
  "a.pug": "b= lamp.glow_rate",
  "a.vue": '<template><b :a="{ b: lamp.glow_rate }" /></template>',
  "a.svelte": "{#if { a: 1 } && lamp.glow_rate}{/if}",
  "a.astro": "<b>{lamp.glow_rate}</b>",
};

Deno.test("a name in a template's expression is a use, and one in its text is not", async () => {
  using repo = new Scratch({
    "lamp.py": "class Lamp:\n    def glow_rate(self): pass\n",
    ...Object.fromEntries(Object.entries(TEMPLATES).map(([path, code]) => [path, `${code}\nglow_rate\n`])),
  });
  await using tools = new Harness(repo);
  const answer = await tools.json("find_symbol", { name: "glow_rate", token_budget: 10_000 });
  const paths = Object.keys(TEMPLATES);
  assert.deepEqual(placesIn(answer.mentions), paths.map((path) => `${path}:2`).sort());
  const listed = placesIn(answer.name_only_references);
  assert.deepEqual(listed, paths.map((path) => `${path}:1`).sort());
});

Deno.test("a template is bound to the class beside it, and to Rails's helpers", async () => {
  using repo = new Scratch({
    "lamp.component.ts": "export class LampComponent {\n  glow() {}\n  tone = 1;\n}\n",
    "lamp.component.html": '<b (click)="glow()" *ngFor="let tone of tones">\n{{ tone }}</b>\n',
    "Lamp.vue": '<script setup>\nconst hum = 1;\n</script>\n<template>\n<b :a="hum" />\n</template>\n',
    "app/helpers/lamps_helper.rb": "module LampsHelper\n  def shade(a); end\nend\n",
    "app/views/lamps/show.html.erb": "<%= shade @lamp %>\n",
  });
  await using tools = new Harness(repo);
  const bound = async (name) => placesIn((await tools.json("find_symbol", { name })).references);
  assert.deepEqual(await bound("glow"), ["lamp.component.html:1"]);
  assert.deepEqual(await bound("tone"), []);
  assert.deepEqual(await bound("hum"), ["Lamp.vue:5"]);
  assert.deepEqual(await bound("shade"), ["app/views/lamps/show.html.erb:1"]);
});

Deno.test("code depends on the template that it renders, and a trace goes through it", async () => {
  using repo = new Scratch({
    "app/controllers/lamps_controller.rb": "class LampsController\n  def show; end\nend\n",
    "app/views/lamps/show.html.erb": '<%= render "bulb" %>\n',
    "app/views/lamps/_bulb.html.erb": "<%= shade 1 %>\n",
    "app/helpers/lamps_helper.rb": "module LampsHelper\n  def shade(a); end\nend\n",
    "views.py": 'def show(request):\n    return render(request, "lamps/list.html")\n',
    "templates/lamps/list.html": '{% extends "base.html" %}\n',
    "templates/base.html": "{{ title }}\n",
    "Show.php": "<?php\nfunction show() { return view('lamps.card'); }\n",
  });
  await using tools = new Harness(repo);
  const importersOf = async (path) => {
    const state = await tools.state();
    return state.graph.importersOf(state.indexOf(path)).map(({ file, line }) =>
      `${state.files[file].path}:${line}`
    );
  };
  assert.deepEqual(await importersOf("templates/lamps/list.html"), ["views.py:2"]);
  assert.deepEqual(await importersOf("templates/base.html"), ["templates/lamps/list.html:1"]);
  repo.write({ "resources/views/lamps/card.blade.php": "{{ $lamp }}\n" });
  assert.deepEqual(await importersOf("resources/views/lamps/card.blade.php"), ["Show.php:2"]);
  assert.match(
    await tools.text("trace_calls", { from: "LampsController.show", to: "shade" }),
    /show\.html\.erb[^]*_bulb\.html\.erb[^]*shade/,
  );
});

Deno.test("Nuxt's components and composables need no import", async () => {
  using repo = new Scratch({
    "package.json": "{}",
    "nuxt.config.ts": "export default {};\n",
    "components/room/DeskLamp.vue": "<template><b /></template>\n",
    "composables/light.ts": "export function useLight() {}\n",
    "pages/a.vue":
      "<script setup>\nuseLight();\n</script>\n<template>\n<RoomDeskLamp />\n<room-desk-lamp />\n</template>\n",
  });
  await using tools = new Harness(repo);
  const bound = async (name) => placesIn((await tools.json("find_symbol", { name })).references);
  assert.deepEqual(await bound("DeskLamp"), ["pages/a.vue:5", "pages/a.vue:6"]);
  assert.deepEqual(await bound("useLight"), ["pages/a.vue:2"]);
});

Deno.test("a dotted path in a string or in config is a use, and one that leads elsewhere is not", async () => {
  using repo = new Scratch({
    "jobs/__init__.py": "",
    "jobs/lamps.py": "def dim_all(): pass\n",
    "cron.yml": "task: jobs.lamps.dim_all\nother: tools.lamps.dim_all\n",
    "test_a.py": 'patch("jobs.lamps.dim_all")\nt("lamps.dim_all")\n',
    "src/com/shop/Lamp.java": "package com.shop;\nclass Lamp {}\n",
    "beans.xml": '<bean class="com.shop.Lamp"/>\n',
  });
  await using tools = new Harness(repo);
  const bound = async (name) => placesIn((await tools.json("find_symbol", { name })).references);
  assert.deepEqual(await bound("dim_all"), ["cron.yml:1", "test_a.py:1"]);
  assert.deepEqual(await bound("Lamp"), ["beans.xml:1"]);
});

Deno.test("a function that is passed as a value is a callee", async () => {
  using repo = new Scratch({
    "a.ts": "function dim() {}\nfunction dimAll(lamps: Lamp[]) {\n  lamps.forEach(dim);\n}\n",
  });
  await using tools = new Harness(repo);
  assert.match(
    await tools.text("find_symbol", { name: "dimAll", include_callees: true }),
    /3: dim a\.ts:1 \(as a value\)/,
  );
});
