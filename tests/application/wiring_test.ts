import assert from "node:assert/strict";
import { Harness } from "../support/harness.ts";
import { Scratch } from "../support/scratch.ts";

const SHOP = {
  "backend/app/config.py": `from pydantic_settings import BaseSettings
class Settings(BaseSettings):
    model_config = dict(env_prefix="shop_")
    api: str = "/api/v1"
    smtp_host: str = "mail.internal"
settings = Settings()
`,
  "backend/app/models.py":
    `class UserBase(SQLModel):\n    email: str\nclass User(UserBase, table=True):\n    id: int\n`,
  "backend/app/crud.py":
    `from app.models import User\ndef create_user():\n    return User()\ndef count(db):\n    return db.execute("SELECT count(*) FROM user")\n`,
  "backend/app/main.py": `from fastapi import APIRouter, FastAPI
from app import crud
from app.config import settings
router = APIRouter(prefix="/users")
@router.post("/signup")
def register_user():
    return crud.create_user()
@router.get("/{id}")
def read_user(id): pass
@router.get("/me")
def read_me(): pass
@router.delete("/{id}")
def delete_user(id): pass
app = FastAPI()
app.include_router(router, prefix=settings.api)
`,
  "backend/app/alembic/versions/1_start.py": `def upgrade():\n    op.create_table(\n        "user")\n`,
  "backend/app/alembic/versions/2_email.py": `def upgrade():\n    op.add_column("user", email)\n`,
  "backend/tests/test_users.py":
    `def test_signup(client):\n    client.post(\n        f"{BASE}/users/signup", json={})\n`,
  "frontend/sdk.gen.ts": `export function signUp() {
  return client.post<Reply>({
    kind: "json",
    url: "/api/v1/users/signup",
  });
}
export const me = () => fetch("/api/v1/users/me");
export const drop = (id) => fetch(base + "/users/" + id, { method: "DELETE" });
export const label = "/api/v1/users/me";
// fetch("/api/v1/users/me")
export const other = () => fetch("https://other.test/api/v1/users/me");
`,
  "frontend/form.ts":
    `import { signUp } from "./sdk.gen.ts";\nexport function submit() {\n  signUp(process.env.THEME);\n}\n`,
  "compose.yml":
    "services:\n  api:\n    environment:\n      - SHOP_SMTP_HOST=relay.internal\n    image: x:${TAG}\n",
};

const open = (files = SHOP) => new Harness(Scratch.repo(files));
const cite = (places) => places.map(({ path, line, guess }) => `${path}:${line}${guess ? "?" : ""}`);

Deno.test("a URL is a client of the route that it fits best, in any language", async () => {
  await using shop = open();
  const { routes } = await shop.json("get_snapshot", { section: "routes" });
  assert.deepEqual(Object.fromEntries(routes.map(({ handler, clients }) => [handler.name, cite(clients)])), {
    register_user: ["frontend/sdk.gen.ts:4", "backend/tests/test_users.py:3"],
    read_user: [],
    read_me: ["frontend/sdk.gen.ts:7", "frontend/sdk.gen.ts:9?"],
    delete_user: ["frontend/sdk.gen.ts:8"],
  });
});

Deno.test("a handler's impact names its route, its client, that client's caller and its test", async () => {
  await using shop = open();
  const text = await shop.text("get_impact", { symbol: "register_user" });
  assert.match(text, /POST \/api\/v1\/users\/signup → register_user/);
  assert.match(text, /frontend\/sdk\.gen\.ts \[high\] requests register_user at 4/);
  assert.match(text, /frontend\/form\.ts \[medium\] signUp at 3 \(in submit\)/);
  assert.match(text, /Tests to run\n- backend\/tests\/test_users\.py \[high\]/);
});

Deno.test("a trace starts at a route, ends at one, and crosses one", async () => {
  await using shop = open();
  const names = async (ends) =>
    (await shop.json("trace_calls", ends)).paths.map((path) => path.map(({ name }) => name).join(" > "));
  const served = "POST /api/v1/users/signup > register_user > create_user";
  assert.deepEqual(await names({ from: "POST /api/v1/users/signup", to: "crud.create_user" }), [served]);
  assert.deepEqual(await names({ from: "submit", to: "create_user" }), [
    "submit > signUp > register_user > create_user",
  ]);
  assert.equal((await names({ to: "create_user" }))[0], served);
});

Deno.test("a route is found without its method, without its prefix, and by a URL", async () => {
  await using shop = open();
  for (
    const [name, wanted] of [["/users/signup", "register_user"], ["GET /api/v1/users/7", "read_user"], [
      "delete /users/:x",
      "delete_user",
    ]]
  ) {
    assert.deepEqual((await shop.json("find_symbol", { name })).definitions.map(({ name }) => name), [
      wanted,
    ]);
  }
  await assert.rejects(
    shop.text("find_symbol", { name: "PUT /users/signup" }),
    /Nearest: POST \/api\/v1\/users\/signup/,
  );
});

Deno.test("questions, searches and the map know the wiring", async () => {
  await using shop = open();
  const ask = (question) => shop.text("ask_repo", { question });
  assert.match(await ask("Where is /users/signup handled?"), /→ register_user backend\/app\/main\.py:6/);
  assert.match(await ask("Where is the THEME environment variable used?"), /read at frontend\/form\.ts:3/);
  assert.match(await ask("Where is the user table used?"), /used at backend\/app\/crud\.py/);
  assert.match(await ask("What breaks if /users/signup changes?"), /sdk\.gen\.ts/);
  const [first] = (await shop.json("find_code", { query: "GET /api/v1/users/me" })).results;
  assert.deepEqual([first.name, first.why], ["read_me", "handles GET /api/v1/users/me"]);
  assert.match(
    await shop.map({ task: "register user" }),
    /def read_me.*\n +# GET \/api\/v1\/users\/me/,
  );
});

Deno.test("a changed model points at its migrations, also through its base", async () => {
  await using shop = open();
  for (const symbol of ["User", "UserBase.email", "user"]) {
    const { tables: [table] } = await shop.json("get_impact", { symbol });
    assert.deepEqual(table.defined.map(({ path, by }) => `${by} ${path.split("/").at(-1)}`), [
      "model models.py",
      "migration 1_start.py",
      "migration 2_email.py",
    ]);
  }
});

Deno.test("an edit changes the routes at once", async () => {
  const repo = Scratch.repo(SHOP);
  await using shop = new Harness(repo);
  const first = async () => (await shop.json("get_snapshot", { section: "routes" })).routes[0].route;
  assert.equal(await first(), "/api/v1/users/signup");
  repo.write({ "backend/app/config.py": SHOP["backend/app/config.py"].replace("/api/v1", "/v22") });
  assert.equal(await first(), "/v22/users/signup");
});

Deno.test("settings give where each variable is read and set, and never a value", async () => {
  await using shop = open({
    ...SHOP,
    "a.go":
      `package a\nvar x = os.Getenv("GO_READ")\nfunc f() { os.Setenv("GO_SET", "1") }\ntype C struct { P int \`env:"GO_TAG"\` }\n`,
    "a.rb": `ENV.fetch("RUBY_READ")\nENV["RUBY_SET"] = "1"\n# ENV["NOTED"]\nenvelope["NOT_ONE"]\n`,
    "b.go": `package a\nfunc g() { env["OWN_MAP"] = "1"; help("{env.EXAMPLE}") }\n`,
    "a.rs": `fn f() { std::env::var("RUST_READ"); }\n`,
    "a.js": "const { FIRST, SECOND } = process.env;\n",
    "b.py": `import os\nX = envbool(\n  "WRAPPED", "True")\nif os.environ["SAME"] == "1": pass\n`,
    "Dockerfile": "FROM x\r\nARG BUILT\r\nENV ONE=hunter2 \\\r\n    TWO=2\r\n",
    ".env.example": "THEME=midnight\n",
    ".env": "HIDDEN=1\n",
    ".github/workflows/ci.yml":
      "jobs:\n  a:\n    steps:\n      - env:\n          CI_SET: 1\n        with:\n          OTHER: 1\n",
  });
  const { settings } = await shop.json("get_snapshot", { section: "settings" });
  const named = (key) =>
    settings.filter((each) => each[key].length > 0).map(({ name }) => name).sort().join(" ");
  assert.equal(
    named("reads"),
    "FIRST GO_READ GO_TAG RUBY_READ RUST_READ SAME SECOND SHOP_API SHOP_SMTP_HOST TAG THEME WRAPPED",
  );
  assert.equal(named("set_in"), "BUILT CI_SET GO_SET ONE RUBY_SET SHOP_SMTP_HOST THEME TWO");
  assert.doesNotMatch(JSON.stringify(settings), /hunter2|midnight|internal/);
  const { definitions } = await shop.json("find_symbol", { name: "SHOP_SMTP_HOST" });
  assert.deepEqual(definitions.map(({ name }) => name), ["Settings.smtp_host"]);
});

Deno.test("settings and tables are read from the syntax of every language, and never from its comments", async () => {
  const CODE = {
    "a.c": 'int f() { return getenv("X"); /* getenv("NO") */ }',
    "a.cpp": 'auto a = std::getenv("X"); // getenv("NO")',
    "a.m": 'int f() { return getenv("X"); }',
    "a.cs": 'class A { string a = Environment.GetEnvironmentVariable("X"); }',
    "a.dart": "var a = Platform.environment['X'];",
    "a.ex": 'System.get_env("X") # System.get_env("NO")',
    "A.java": 'class A { @Value("${X:1}") int a; }',
    "a.kt": 'val a = System.getenv("X")',
    "a.lua": 'local a = os.getenv("X") -- os.getenv("NO")',
    "a.php": "<?php $a = $_ENV['X']; // env('NO')",
    "a.py": 'def f():\n    """os.getenv("NO"), SELECT a FROM pets"""\n    return "X" in os.environ',
    "b.py": 'option("--a", envvar="X")\nenv = "NO"',
    "a.html.erb": '<%# ENV["NO"] %><%= ENV["X"] %>',
    "database.yml": 'url: <%= ENV.fetch("X") %>',
    "a.rs": 'const A: &str = env!("X");',
    "a.scala": 'object A { val a = sys.env("X") }',
    "a.sh": "export X=1 # export NO=1",
    "a.sol": 'contract A { function f() public { vm.envUint("X"); } }',
    "a.swift": 'let a = ProcessInfo.processInfo.environment["X"]',
    "a.ts": 'process.env["X"] ??= "1"; const a = "process.env.NO";',
    "a.zig": 'const a = std.posix.getenv("X");',
    "compose.yml": "services: {a: {environment: {X_PASSWORD: hunter22, X: 1}}} # ${NO}",
    "pod.yml": "env:\n- value: a\n  name: X",
    "phpunit.xml": '<phpunit><php><env name="X" value="1"/><!-- <env name="NO"/> --></php></phpunit>',
  };
  await using repo = open({
    ...Object.fromEntries(
      Object.entries(CODE).map(([path, text]) => [path, text.replaceAll(/\bX\b/g, "WANTED")]),
    ),
    "schema.sql": "/*\nCREATE TABLE gone (id int);\n*/\nCREATE TABLE pets (id int);\n",
    "q.rb": "run <<~SQL\n  SELECT *\n  FROM pets\nSQL\n",
  });
  const { settings } = await repo.json("get_snapshot", { section: "settings" });
  assert.deepEqual(settings.map(({ name }) => name), ["WANTED", "X_PASSWORD"]);
  const [{ reads, set_in }] = settings;
  assert.deepEqual([...reads, ...set_in].map(({ path }) => path).sort(), Object.keys(CODE).sort());
  const { tables } = await repo.json("get_snapshot", { section: "tables" });
  assert.deepEqual(tables.map(({ defined, uses }) => cite([...defined, ...uses])), [[
    "schema.sql:4",
    "q.rb:3",
  ]]);
});

Deno.test("tables come from SQL, migrations, Prisma and models", async () => {
  await using repo = open({
    "db/schema.sql": `CREATE TABLE IF NOT EXISTS public."pets" (id int);\n`,
    "src/Pet.java": `@Entity\n@Table(name = "pets")\nclass Pet {}\nclass Shop { Pet pet; }\n`,
    "prisma/schema.prisma": `model BlogPost {\n  id Int\n  @@map("posts")\n}\n`,
    "posts.ts": "export const all = () => prisma.blogPost.findMany();\n",
    "shop/models.py":
      "class Base(models.Model):\n    class Meta:\n        abstract = True\nclass Order(models.Model):\n    pass\n",
    "shop/migrations/0001.py": `operations = [CreateModel(\n  name="Order"), AddField(model_name="order")]\n`,
    "app/models/story.rb": "class Story < ApplicationRecord\nend\n",
    "db/migrate/1_add.rb": "add_column :stories, :title\n",
    "notes.py": "from pets import x\n# create table of contents (later)\n",
  });
  const { tables } = await repo.json("get_snapshot", { section: "tables" });
  assert.deepEqual(
    tables.map(({ name, defined, uses }) => [name, ...cite(defined), "|", ...cite(uses)].join(" ")),
    [
      "pets src/Pet.java:3 db/schema.sql:1 | src/Pet.java:4",
      "posts prisma/schema.prisma:1 | posts.ts:1",
      "shop_order shop/models.py:4 shop/migrations/0001.py:2 |",
      "stories app/models/story.rb:1 db/migrate/1_add.rb:1 |",
    ],
  );
});
