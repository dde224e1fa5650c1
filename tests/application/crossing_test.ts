import assert from "node:assert/strict";
import { Harness } from "../support/harness.ts";
import { Scratch } from "../support/scratch.ts";

const open = (files) => new Harness(Scratch.repo(files));
const cite = (places) =>
  places.map(({ path, line, guess, key }) => `${path}:${line}${guess ? "?" : ""}${key ? ` ${key}` : ""}`);
const pathsOf = async (repo, ends) =>
  (await repo.json("trace_calls", ends)).paths.map((path) =>
    path.map(({ name, via, route }) => name + (via ?? route ? ` [${via ?? route}]` : "")).join(" > ")
  );

const MESSAGES = {
  "Celery's delay": [
    {
      "shop/tasks.py":
        `from celery import shared_task\ndef deliver(): pass\n@shared_task\ndef mail(): deliver()\n@shared_task\ndef other(): deliver()\n`,
      "shop/views.py": `from shop.tasks import mail\ndef order():\n    mail.delay(1)\n    timer.delay(1)\n`,
    },
    "order",
    "mail",
  ],
  "Celery's send_task": [
    {
      "shop/tasks.py":
        `def deliver(): pass\n@app.task(name="post")\ndef mail(): deliver()\n@app.task\ndef post(): deliver()\n`,
      "shop/views.py": `def order():\n    app.send_task("post")\n`,
    },
    "order",
    "mail",
  ],
  "Rails's perform_later": [
    {
      "app/jobs/mail_job.rb":
        `class MailJob < ApplicationJob\n  def perform\n    deliver\n  end\n  def deliver; end\nend\nclass OtherJob\n  def perform; end\nend\n`,
      "app/shop.rb": `class Shop\n  def order\n    MailJob.set(wait: 1).perform_later(1)\n  end\nend\n`,
    },
    "Shop.order",
    "MailJob.perform",
  ],
  "Laravel's dispatch": [
    {
      "app/Mail.php":
        `<?php\nnamespace App;\nclass Mail {\n  use Dispatchable;\n  function handle() { $this->deliver(); }\n  function deliver() {}\n}\n`,
      "app/Shop.php": `<?php\nnamespace App;\nclass Shop {\n  function order() { Mail::dispatch(1); }\n}\n`,
    },
    "Shop.order",
    "Mail.handle",
  ],
  "Laravel's dispatch_sync": [
    {
      "app/Mail.php":
        `<?php\nnamespace App;\nclass Mail {\n  function handle() { $this->deliver(); }\n  function deliver() {}\n}\n`,
      "app/Shop.php":
        `<?php\nnamespace App;\nclass Shop {\n  function order() { $job = new Mail(); dispatch_sync($job); }\n}\n`,
    },
    "Shop.order",
    "Mail.handle",
  ],
  "Spring's publishEvent": [
    {
      "src/a/Events.java": `package a;\nclass Event {}\nclass Ordered extends Event {}\nclass Lost {}\n`,
      "src/a/Mail.java":
        `package a;\nclass Mail {\n  @EventListener\n  void on(Event event) { deliver(); }\n  @EventListener\n  void lost(Lost event) { deliver(); }\n  void plain(Ordered event) { deliver(); }\n  void deliver() {}\n}\n`,
      "src/a/Shop.java":
        `package a;\nclass Shop {\n  void order() { publisher.publishEvent(new Ordered()); }\n}\n`,
    },
    "Shop.order",
    "Mail.on",
  ],
};

for (const [via, [files, sender, handler]] of Object.entries(MESSAGES)) {
  Deno.test(`a trace and an impact cross ${via}, and say so`, async () => {
    await using repo = open(files);
    const path = `${sender} > ${handler} [${via}] > ${handler.replace(/\w+$/, "deliver")}`;
    assert.deepEqual(await pathsOf(repo, { from: sender, to: "deliver" }), [path]);
    assert.deepEqual((await pathsOf(repo, { to: "deliver" })).filter((each) => each.startsWith(sender)), [
      path,
    ]);
    assert.ok((await repo.text("trace_calls", { from: sender })).includes(`, by ${via})`));
    assert.match(
      await repo.text("get_impact", { symbol: handler }),
      new RegExp(`\\[high\\].* (queues|sends an event to) ${handler} at`),
    );
  });
}

Deno.test("a URL in a constant is requested where the constant is used, and leads to an inline handler", async () => {
  const repo = Scratch.repo({
    "server.js": `import express from "express";
export function save() {}
function guard() {}
export function start() {
  const app = express();
  app.post("/api/boats", guard, async (request, response) => {
    save();
  });
  app.get("/api/boats/:id", (request, response) => {});
}
`,
    "urls.ts":
      "export const urls = {\n  boats: `${base}/boats`,\n  boat: (id) => `${base}/boats/${id}`,\n};\n",
    "client.ts":
      `import { urls } from "./urls.ts";\nexport function add() {\n  http.post(urls.boats);\n}\nexport function one() {\n  http.get(urls.boat(1));\n}\nexport function more() {\n  http.post(urls.boats + "/sunk");\n}\n`,
  });
  await using shop = new Harness(repo);
  assert.deepEqual(await pathsOf(shop, { from: "more" }), []);
  assert.deepEqual(await pathsOf(shop, { from: "add", to: "save" }), [
    "add > POST /api/boats [POST /api/boats] > save",
  ]);
  assert.deepEqual(await pathsOf(shop, { from: "one" }), [
    "one > urls.boat",
    "one > GET /api/boats/:id [GET /api/boats/:id]",
  ]);
  const { definitions } = await shop.json("find_symbol", { name: "POST /api/boats" });
  assert.deepEqual(definitions.map(({ kind, start_line, end_line }) => [kind, start_line, end_line]), [[
    "handler",
    6,
    8,
  ]]);
  repo.write({
    "server.js": Deno.readTextFileSync(`${repo.root}/server.js`).replace("    save();", "    save(1);"),
  });
  const impact = await shop.text("get_impact", { full: true });
  assert.match(impact, /client\.ts \[high\] requests POST \/api\/boats at 3/);
  assert.doesNotMatch(impact, /:id/);
});

Deno.test("an inline handler is a definition in each language", async () => {
  await using repo = open({
    "go.mod": "module a\n",
    "a.go": `package a\nimport "net/http"\nfunc f() {\n\thttp.HandleFunc("PUT /go", func(w W, r R) {})\n}\n`,
    "routes/web.php": "<?php\nRoute::get('/php', fn () => 1);\n",
    "A.kt": `import io.ktor.server.routing.*\nfun f() {\n  routing {\n    post("/kotlin") {\n    }\n  }\n}\n`,
  });
  const { routes } = await repo.json("get_snapshot", { section: "routes" });
  assert.deepEqual(routes.map(({ handler }) => handler.name).sort(), ["GET /php", "POST /kotlin", "PUT /go"]);
});

Deno.test("a route's name is a client of it, in code and in templates, but not in a comment", async () => {
  await using repo = open({
    "site/urls.py":
      `from django.urls import include, path\nurlpatterns = [path("a/", include("shop.urls"))]\n`,
    "shop/urls.py":
      `from django.urls import path\nfrom shop import views\napp_name = "shop"\nurlpatterns = [path("in/", views.login, name="login")]\n`,
    "shop/views.py":
      `def login(r): pass\ndef out(r):\n    reverse("login")\n    x = 1  # reverse("shop:login")\n    return redirect("shop:login")\n`,
    "page.html": `{# {% url "shop:login" %} #}\n<a href="{% url 'shop:login' %}">\n`,
    "web.py":
      `from flask import Blueprint, Flask\nbp = Blueprint("auth", __name__)\n@bp.get("/up")\ndef signup(): url_for(".signup")\nFlask(__name__).register_blueprint(bp)\nurl_for("auth.signup")\n`,
    "config/routes.rb":
      "Rails.application.routes.draw do\n  resources :stories, only: [:show, :destroy]\nend\n",
    "app/controllers/stories_controller.rb":
      "class StoriesController\n  def show; end\n  def destroy; end\nend\n",
    "spec/a.rb": "delete story_path(1)\nredirect_to story_url(1)\nx = story_path(1)\n",
  });
  const { routes } = await repo.json("get_snapshot", { section: "routes" });
  assert.deepEqual(
    Object.fromEntries(routes.map(({ method, route, clients }) => [`${method} ${route}`, cite(clients)])),
    {
      "ANY /a/in/": ["page.html:2", "shop/views.py:5"],
      "GET /up": ["web.py:4", "web.py:6"],
      "GET /stories/:id": ["spec/a.rb:2", "spec/a.rb:3?"],
      "DELETE /stories/:id": ["spec/a.rb:1"],
    },
  );
});

Deno.test("a prefix that may have several values, or that is set in a way that is not read, is not certain", async () => {
  await using repo = open({
    "a.py":
      `from fastapi import FastAPI\napp = FastAPI()\nbase = "/v1"\nif new:\n    base = "/v2"\n@app.get(base + "/python")\ndef f(): pass\n`,
    "go.mod": "module a\n",
    "a.go": `package a
import "github.com/go-chi/chi/v5"
func inner() chi.Router { r := chi.NewRouter(); r.Get("/inner", nil); return r }
func main() {
	r := chi.NewRouter()
	base := "/v1"
	if old { base = "/v0" }
	r.Get(base+"/go", nil)
	r.Get("/sure", nil)
	r.Mount("/plugins", registry["a"])
}
`,
    "routes/extra.php": "<?php\nRoute::get('/php', 'A@b');\n",
    "src/main/java/A.java": `import org.springframework.web.bind.annotation.*;
@RestController class A {
  @GetMapping("/java") void f() {}
  void configure(PathMatchConfigurer paths) { paths.addPathPrefix("/api", type -> true); }
}
`,
    "A.cs":
      `class AController : Controller {\n  [HttpGet("sharp")] public void F() {}\n}\nclass B { AttributeRouteModel prefix; }\n`,
  });
  const { routes } = await repo.json("get_snapshot", { section: "routes" });
  assert.deepEqual(routes.map(({ route }) => route).sort(), [
    "/sure",
    "…/go",
    "…/inner",
    "…/java",
    "…/php",
    "…/python",
    "…/sharp",
  ]);
});

Deno.test("a setting is followed through the config key that holds it", async () => {
  await using repo = open({
    "config/exports.php":
      "<?php\nreturn [\n  'pdf' => [\n    'size' => 'a4',\n    'command' => (string) env('PDF'),\n  ],\n];\n",
    "app/Pdf.php":
      "<?php\nconfig('exports.pdf.size');\nconfig('exports.pdf.command');\n// config('exports.pdf.command')\nConfig::get('exports.pdf');\n",
    "pdf.blade.php": "{{ config('exports.pdf.command') }}\n",
    "src/main/resources/application.yml": "mail:\n  host-name: ${MAIL:x}\n  port: 1\n",
    "src/main/java/A.java":
      `@ConfigurationProperties(prefix = "mail")\nclass A {\n  String hostName;\n  int port;\n}\nclass B { @Value("\${mail.host-name}") String a; }\n`,
    "site/settings.py": `import os\nTITLE = os.getenv(\n    "NAME")\nOTHER = 1\n`,
    "site/views.py": "from django.conf import settings\nsettings.OTHER\nsettings.TITLE\n",
    "config/application.rb": `config.x.bucket = ENV["BUCKET"]\n`,
    "app/a.rb": "Rails.configuration.x.bucket\nfile.bucket\n",
  });
  const readsOf = async (name) => cite((await repo.json("find_symbol", { name })).settings[0].reads).sort();
  assert.deepEqual(await readsOf("PDF"), [
    "app/Pdf.php:3 exports.pdf.command",
    "app/Pdf.php:5 exports.pdf",
    "config/exports.php:5",
    "pdf.blade.php:1 exports.pdf.command",
  ]);
  assert.deepEqual(await readsOf("MAIL"), [
    "src/main/java/A.java:3 mail.host-name",
    "src/main/java/A.java:6 mail.host-name",
    "src/main/resources/application.yml:2",
  ]);
  assert.deepEqual(await readsOf("NAME"), ["site/settings.py:3", "site/views.py:3 settings.TITLE"]);
  assert.deepEqual(await readsOf("BUCKET"), ["app/a.rb:1 config.x.bucket", "config/application.rb:1"]);
  assert.match(
    await repo.text("find_symbol", { name: "PDF" }),
    /read as exports\.pdf\.command at app\/Pdf\.php:3/,
  );
});
