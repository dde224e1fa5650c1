import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Harness } from "../support/harness.ts";
import { Scratch } from "../support/scratch.ts";

const CASES: Record<string, [files: Record<string, string>, routes: string[]]> = {
  "FastAPI": [{
    "app/config.py": `class Settings:\n    API: str = "/api/v1"\nsettings = Settings()\n`,
    "app/users.py": `from fastapi import APIRouter
router = APIRouter(prefix="/users")
lost = APIRouter()
@router.post("/signup")
def register(): pass
@router.api_route("/{id}", methods=["GET", "PUT"])
def one(id): pass
@lost.get("/orphan")
def orphan(): pass
def cached(store): return store.get("/not/a/route")
`,
    "app/main.py": `import os
from fastapi import FastAPI
from app import users
from app.config import settings
app = FastAPI()
app.include_router(users.router, prefix=f"{settings.API}")
def health(): pass
app.add_api_route(os.environ["BASE"] + "/health", health)
`,
  }, [
    "GET …/health health",
    "POST /api/v1/users/signup register",
    "GET /api/v1/users/{id} one",
    "PUT /api/v1/users/{id} one",
    "GET …/orphan orphan",
  ]],
  "Flask": [{
    "shop/__init__.py": `from flask import Flask
def create_app():
    app = Flask(__name__)
    from . import auth
    app.register_blueprint(auth.bp)
    app.register_blueprint(auth.bp, url_prefix="/old")
    return app
`,
    "shop/auth.py": `from flask import Blueprint
bp = Blueprint("auth", __name__, url_prefix="/auth")
@bp.route("/login", methods=("POST",))
@staticmethod
def login(): pass
class Items: pass
bp.add_url_rule("/items/", view_func=Items.as_view("items"))
`,
  }, ["POST /auth/login login", "POST /old/login login", "GET /auth/items/ Items", "GET /old/items/ Items"]],
  "a framework whose source is in the repository": [{
    "flask/__init__.py": "class Flask:\n    def get(self, rule): pass\n",
    "app.py": `from flask import Flask\napp = Flask(__name__)\n@app.get("/")\ndef home(): pass\n`,
  }, ["GET / home"]],
  "Django": [{
    "site/settings.py": `ROOT_URLCONF = "site.urls"\n`,
    "site/urls.py":
      `from django.urls import include, path\nurlpatterns = [path("blog/", include("blog.urls"))]\n`,
    "blog/views.py":
      "def index(r): pass\ndef edit(r): pass\nclass Year: pass\nclass Posts(ReadOnlyModelViewSet): pass\n",
    "blog/urls.py": `from django.urls import include, path, re_path
from rest_framework.routers import DefaultRouter
from . import views
api = DefaultRouter()
api.register("posts", views.Posts)
one = [path("edit/", views.edit)]
urlpatterns = [
    path("", views.index),
    path("<int:id>/", include(one)),
    path("api/", include(api.urls)),
    path("by/", include([re_path(r"^(?P<year>[0-9]{4})/$", views.Year.as_view())])),
]
`,
    "old/urls.py":
      `from django.urls import path\nfrom blog.views import index\nurlpatterns = [path("x/", index)]\n`,
  }, [
    "GET /blog/api/posts/ Posts",
    "GET /blog/api/posts/<pk>/ Posts",
    "ANY /blog/<int:id>/edit/ edit",
    "ANY /blog/ index",
    "ANY /blog/by/<year>/ Year",
    "ANY …/x/ index",
  ]],
  "Express": [{
    "app.js": `const express = require("express");
const app = express();
app.get("port");
app.use("/users", guard, require("./users"));
require("./extra")(app);
`,
    "extra.js": `module.exports = function (server) { server.get("/ping", (q, r) => r.end()); };\n`,
    "handlers.js": "exports.list = function (q, r) {};\nexports.save = (q, r) => {};\n",
    "users.js": `const router = require("express").Router();
const handlers = require("./handlers");
router.route("/").get(handlers.list).post(guard, wrap(handlers.save));
new Map().get("/no", 1);
module.exports = router;
`,
  }, ["GET /ping GET /ping", "GET /users list", "POST /users save"]],
  "Hono": [{
    "index.ts": `import { Hono } from "hono";
import books from "./books.ts";
const app = new Hono().basePath("/api");
app.route("/books", books);
`,
    "books.ts": `import { Hono } from "hono";
function remove() {}
export default new Hono().get("/:id", (c) => c.get("user")).delete(remove).on(["PUT"], "/x", remove);
`,
  }, ["GET /api/books/:id GET /:id", "DELETE /api/books/:id remove", "PUT /api/books/x remove"]],
  "Fastify": [{
    "server.js": `import Fastify from "fastify";
import notes from "./notes.js";
const server = Fastify();
server.register(notes, { prefix: "/v1" });
`,
    "notes.js": `function list() {}
export default async function notes(fastify) {
  fastify.get("/notes", { schema: {} }, list);
  fastify.route({ method: ["POST"], url: "/notes", handler: list });
  fastify.register(async (inner) => { inner.put("/deep", { handler: list }); }, { prefix: "/in" });
}
`,
  }, ["GET /v1/notes list", "POST /v1/notes list", "PUT /v1/in/deep list"]],
  "NestJS": [{
    "main.ts": `async function start(app) { app.setGlobalPrefix("api"); }\n`,
    "cats.ts": `import { Controller, Get, Post } from "@nestjs/common";
@Controller("cats")
export class Cats {
  @Get(":id")
  @Guarded(() => 1)
  one(@Param("id") id: string) {}
  @Post()
  create() {}
}
`,
  }, ["GET /api/cats/:id Cats.one", "POST /api/cats Cats.create"]],
  "Next.js and SvelteKit": [{
    "next/package.json": `{"dependencies": {"next": "15"}}`,
    "next/app/(shop)/items/[id]/page.tsx": "export default function Item() {}\n",
    "next/app/_parts/page.tsx": "export default function Part() {}\n",
    "next/app/api/items/route.ts": "export async function GET() {}\nexport const POST = async () => {};\n",
    "next/pages/api/old/index.ts": "export default function old() {}\n",
    "svelte/package.json": `{"devDependencies": {"@sveltejs/kit": "2"}}`,
    "svelte/src/routes/+page.svelte": "<p>Home</p>\n",
    "svelte/src/routes/todo/[id]/+server.ts": "export function DELETE() {}\n",
  }, [
    "GET /items/[id] Item",
    "GET /api/items GET",
    "POST /api/items POST",
    "ANY /api/old old",
    "GET / (page)",
    "DELETE /todo/[id] DELETE",
  ]],
  "Spring": [{
    "src/a/Paths.java": `package a;\nclass Paths { static final String API = "/api"; }\n`,
    "src/a/Pets.java": `package a;
import org.springframework.web.bind.annotation.*;
@RestController
@RequestMapping(Paths.API + "/pets")
class Pets {
  @GetMapping
  void list() {}
  @RequestMapping(value = {"/a", "/b"}, method = RequestMethod.POST)
  void add() {}
}
`,
  }, ["GET /api/pets Pets.list", "POST /api/pets/a Pets.add", "POST /api/pets/b Pets.add"]],
  "ASP.NET": [{
    "Base.cs": `namespace A;\n[Route("api/[controller]")]\npublic class Base {}\n`,
    "Items.cs": `namespace A;
public class ItemsController : Base {
  [HttpGet("{id}", Name = "one")]
  public void One(int id) {}
  [HttpPost]
  [Route("/add")]
  public void Add() {}
}
`,
    "Program.cs":
      `var app = builder.Build();\nvar todos = app.MapGroup("/todos").WithTags("t");\ntodos.MapGet("/{id}", (int id) => id);\n`,
  }, [
    "GET /api/Items/{id} ItemsController.One",
    "POST /add ItemsController.Add",
    "GET /todos/{id} GET /{id}",
  ]],
  "net/http": [{
    "go.mod": "module example.test/a\n",
    "main.go": `package main
import "net/http"
type Server struct{}
func (s *Server) item(w http.ResponseWriter, r *http.Request) {}
func home(w http.ResponseWriter, r *http.Request) {}
func main() {
	s := &Server{}
	api := http.NewServeMux()
	api.HandleFunc("GET /items/{id}", s.item)
	http.Handle("/api/", http.StripPrefix("/api", api))
	http.Handle("/", http.HandlerFunc(home))
}
`,
  }, ["GET /api/items/{id} Server.item", "ANY / home"]],
  "gin": [{
    "go.mod": "module example.test/a\n",
    "main.go": `package main
import "github.com/gin-gonic/gin"
func main() {
	r := gin.Default()
	v1 := r.Group("/v1")
	users(v1.Group("/users"))
}
`,
    "users.go": `package main
import "github.com/gin-gonic/gin"
func show(c *gin.Context) { c.Get("user") }
func users(g *gin.RouterGroup) { g.GET("/:id", auth(), show) }
`,
  }, ["GET /v1/users/:id show"]],
  "chi": [{
    "go.mod": "module example.test/a\n",
    "main.go": `package main
import "github.com/go-chi/chi/v5"
func list() {}
func admin() chi.Router {
	r := chi.NewRouter()
	r.Delete("/cache", list)
	return r
}
func main() {
	r := chi.NewRouter()
	r.Route("/posts", func(r chi.Router) {
		r.With(paged).Get("/", list)
	})
	r.Mount("/admin", admin())
}
`,
  }, ["DELETE /admin/cache list", "GET /posts list"]],
  "axum": [{
    "Cargo.toml": `[package]\nname = "a"\n`,
    "src/main.rs": `use axum::{routing::get, Router};
mod users;
fn main() {
    let app = Router::new().route("/", get(|| async { 1 })).nest("/users", users::router());
}
`,
    "src/users.rs": `use axum::{routing::get, Router};
async fn list() {}
async fn add() {}
pub fn router() -> Router {
    Router::new().route("/", get(list).post(add)).layer(cors())
}
`,
  }, ["GET / GET /", "GET /users list", "POST /users add"]],
  "Rails": [{
    "app/controllers/admin/posts_controller.rb":
      "class Admin::PostsController\n  def show; end\n  def pin; end\nend\n",
    "app/controllers/home_controller.rb": "class HomeController\n  def index; end\nend\n",
    "config/routes.rb": `Rails.application.routes.draw do
  root "home#index"
  match "/h" => "home#index", via: [:get, :post]
  concern :noted do
    resource :note, only: :create
  end
  namespace :admin do
    resources :posts, only: %i[show], concerns: :noted do
      post :pin, on: :member
    end
  end
end
`,
  }, [
    "GET / HomeController.index",
    "GET /h HomeController.index",
    "POST /h HomeController.index",
    "POST /admin/posts/:post_id/note undefined",
    "GET /admin/posts/:id PostsController.show",
    "POST /admin/posts/:id/pin PostsController.pin",
  ]],
  "Laravel": [{
    "app/Http/Controllers/PhotoController.php":
      "<?php\nnamespace App\\Http\\Controllers;\nclass PhotoController {\n  function index() {}\n  function show() {}\n}\n",
    "routes/api.php": `<?php
use App\\Http\\Controllers\\PhotoController;
Route::middleware('auth')->prefix('v1')->group(function () {
    Route::apiResource('photos', PhotoController::class)->only(['show']);
    Route::get('/all', [PhotoController::class, 'index'])->name('all');
});
Route::group(['prefix' => 'old'], function () { Route::post('x', 'PhotoController@show'); });
`,
  }, [
    "GET /api/v1/photos/{photo} PhotoController.show",
    "GET /api/v1/all PhotoController.index",
    "POST /api/old/x PhotoController.show",
  ]],
};

for (const [framework, [files, wanted]] of Object.entries(CASES)) {
  Deno.test(`the routes of ${framework} are whole, and tied to their handlers`, async () => {
    await using harness = new Harness(Scratch.repo(files));
    const { routes } = await harness.json("get_snapshot", { section: "routes" });
    const found = routes.map(({ method, route, handler }) => `${method} ${route} ${handler?.name}`);
    assert.deepEqual(found.toSorted(), wanted.toSorted());
  });
}

Deno.test("no call on a router, however odd, stops the routes from being listed", async () => {
  const HEADS = {
    js:
      `import express from "express"; import { Hono } from "hono"; import Fastify from "fastify";\nconst a = express(), b = new Hono(), c = Fastify();`,
    py:
      "from flask import Flask\nfrom fastapi import FastAPI\nfrom django.urls import path\na = Flask()\nb = FastAPI()\nc = path()",
  };
  const verbs = "get use route on register basePath mount include_router add_url_rule register_blueprint"
    .split(" ");
  const name = fc.constantFrom("a", "b", "c", "x", "y");
  const { call } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      name,
      fc.constantFrom(`"/p"`, `""`, "[]", "x + x", "f(y)", "include()"),
      tie("call"),
    ),
    call: fc.tuple(name, fc.constantFrom(...verbs), fc.array(tie("value"), { maxLength: 3 }))
      .map(([receiver, verb, given]) => `${receiver}.${verb}(${given})`),
  }));
  const line = fc.oneof(
    call,
    fc.tuple(fc.constantFrom("x", "y"), fc.oneof(call, fc.constantFrom("f(x)", "f(y)", "x + y"))).map((
      pair,
    ) => pair.join(" = ")),
  );
  const files = (await Array.fromAsync(
    await fc.sample(fc.array(line, { minLength: 20, maxLength: 30 }), { seed: 1, numRuns: 20 }),
  ))
    .flatMap((lines, i) =>
      Object.entries(HEADS).map(([ending, head]) => [`app${i}.${ending}`, [head, ...lines].join("\n")])
    );
  await using harness = new Harness(Scratch.repo(Object.fromEntries(files)));
  const { routes } = await harness.json("get_snapshot", { section: "routes" });
  assert.ok(routes.length > 0 && routes.every(({ route }) => /^[/…]/.test(route)));
});
