import assert from "node:assert/strict";
import { Harness, headings } from "../../support/harness.ts";
import { type Files, Scratch } from "../../support/scratch.ts";
import { profile } from "./support.ts";

const fenced = (...lines: string[]) => `\`\`\`console\n${lines.join("\n")}\n\`\`\`\n`;
const each = (names: string[], file: (name: string) => [string, string]) =>
  Object.fromEntries(names.map(file));
const column = (rows: Record<string, string>[], key: string) => rows.map((row) => row[key]);

async function summaryOf(files: Files) {
  using folder = new Scratch(files);
  await using harness = new Harness(folder);
  return await harness.json("repo_summary");
}

const FULL_STACK: Files = {
  "README.md": "# Full Stack Shop Template\n\n## Features\n\n- A [till](a) for market stalls and fairs.\n\n" +
    "## Deployment\n\nShop Cloud deployment: [deployment.md](deployment.md).\n",
  "package.json":
    `{"name": "shop", "workspaces": ["frontend"], "scripts": {"test": "bun run --filter frontend test"}}`,
  "bun.lock": "",
  "pyproject.toml": `[tool.uv.workspace]\nmembers = ["backend"]\n`,
  "uv.lock": "",
  "backend/pyproject.toml":
    `[project]\nname = "app"\ndependencies = ["fastapi"]\n[tool.fastapi]\nentrypoint = "app.main:app"\n`,
  "backend/README.md":
    `# Backend\n\nFrom the project root, start the database:\n\n${fenced("$ docker compose up")}` +
    `\n## Tests\n\n${fenced("$ uv run bash scripts/test.sh")}`,
  "backend/app/__init__.py": "",
  "backend/app/initial_data.py": "def main():\n    pass\n",
  "backend/app/models.py":
    "class Order:\n    id: int\n\nclass OrderCreate:\n    id: int\n\nclass Stall:\n    id: int\n",
  "backend/app/main.py":
    "from fastapi import FastAPI\nfrom app.models import Order, OrderCreate, Stall\n\napp = FastAPI()\n" +
    ["get", "put", "post"].map((verb) =>
      `\n@app.${verb}("/orders")\ndef ${verb}_order(new: OrderCreate):\n    return Order(Stall())\n`
    ).join(""),
  "frontend/package.json": `{"scripts": {"test": "playwright test"}}`,
  "frontend/components.json": "{}",
  "frontend/index.html": `<body>\n<script type="module" src="/src/main.tsx"></script>\n`,
  "frontend/src/main.tsx": `import { Cart } from "./Cart";\ninterface Register { cart: typeof Cart }\n`,
  "frontend/src/components/ui/sidebar.tsx": "export class SidebarState {}\nexport function Sidebar() {}\n",
  "frontend/src/Button.tsx": "export interface ButtonProps { label: string }\n",
  "frontend/src/client/index.ts": "export class Client {}\n",
  ...each(
    ["sdk", "types", "core"],
    (name) => [`frontend/src/client/${name}.gen.ts`, "export class Made {}\n"],
  ),
  ...each(["Cart", "Till", "Receipt"], (name) => [
    `frontend/src/${name}.tsx`,
    `import { Sidebar, SidebarState } from "./components/ui/sidebar";\nimport { ButtonProps } from "./Button";\n` +
    `import { Client } from "./client";\n` +
    `export function ${name}(props: ButtonProps) { Sidebar(new SidebarState(), new Client()); }\n`,
  ]),
};

Deno.test("an application of two members is told by its own code", async (t) => {
  using folder = new Scratch(FULL_STACK);
  await using harness = new Harness(folder);
  const summary = await harness.json("repo_summary");
  await t.step("its purpose is no later section's", () => {
    assert.deepEqual(summary.purpose, [{ text: "Full Stack Shop Template", path: "README.md", line: 1 }]);
  });
  await t.step("its entry points are what is served and loaded", () => {
    const sure = summary.entryPoints.filter(({ confidence }: { confidence: string }) => confidence !== "low");
    assert.deepEqual(column(sure, "path").sort(), ["backend/app/main.py", "frontend/src/main.tsx"]);
  });
  await t.step("its core types are the domain's", () => {
    assert.deepEqual(column(summary.coreTypes, "name").slice(0, 2).sort(), ["Order", "Stall"]);
    assert.deepEqual(new Set(column(summary.coreTypes, "path")), new Set(["backend/app/models.py"]));
  });
  await t.step("each member has its commands, and the routes are counted", async () => {
    const text = await harness.text("repo_summary");
    assert.match(text, /test: `bun run test` in frontend\//);
    assert.match(text, /test: `uv run bash scripts\/test.sh` in backend\/ \(backend\/README.md:12\)/);
    assert.match(text, /run: `docker compose up` \(backend\/README.md:6\)/);
    assert.match(text, /3 routes found, declared in backend\/app\/main.py/);
  });
  await t.step("a copied kit and a generated client follow the code that uses them", async () => {
    const tour = headings(await harness.map());
    for (const path of ["frontend/src/components/ui/sidebar.tsx", "frontend/src/client/index.ts"]) {
      assert.ok(tour.indexOf(path) > tour.indexOf("frontend/src/Till.tsx"), tour.join());
    }
  });
  await t.step("a question about a member gets that member's command", async () => {
    const answer = await harness.text("ask_repo", { question: "How do I run the backend tests?" });
    assert.match(answer.match(/^- .*/m)![0], /`uv run bash scripts\/test.sh` in backend\//);
    assert.doesNotMatch(answer, /bun run|frontend/);
  });
});

Deno.test("a monorepo's purpose is its tagline, and its entry points are sources", async () => {
  const { purpose, entryPoints } = await summaryOf({
    "README.md":
      `<h4><a href="a">Board Editor</a> | <a href="b">Blog</a> | <a href="c">Documentation</a></h4>\n\n` +
      `<div align="center">\n  <h2>\n    A hand-drawn style whiteboard. </br>\n    Made for teams.\n  </h2>\n</div>\n\n` +
      "## Board.com\n\nThe app hosted at board.com is a showcase of what you can build with Board.\n",
    "package.json": `{"name": "board", "workspaces": ["board-app", "packages/*"]}`,
    "board-app/package.json": "{}",
    "board-app/index.html": `<script type="module" src="index.tsx"></script>\n`,
    "board-app/index.tsx": "export {};\n",
    "packages/board/package.json": `{"main": "./dist/prod/index.js"}`,
    "packages/board/index.tsx": "export {};\n".repeat(9),
    "packages/math/package.json": `{"main": "./dist/prod/index.js"}`,
    "packages/math/src/index.ts": "export {};\n",
  });
  assert.deepEqual(purpose, [{
    text: "A hand-drawn style whiteboard. Made for teams.",
    path: "README.md",
    line: 5,
  }]);
  assert.deepEqual(column(entryPoints, "path"), [
    "board-app/index.tsx",
    "packages/board/index.tsx",
    "packages/math/src/index.ts",
  ]);
});

Deno.test("links stay out of the purpose, the root package is in the layout, and a helper is no program", async () => {
  const { purpose, layout, entryPoints } = await summaryOf({
    "README.md": `<p>Porter is a server that uses TLS by default.</p>\n<p>\n\t<a href="a">Releases</a> ·\n` +
      `\t<a href="b">Get Help</a>\n</p>\n`,
    "go.mod": "module example.test/porter\n",
    "porter.go": "package porter\n\nfunc Run() {}\n",
    "cmd/porter/main.go": "package main\n\nfunc main() {}\n",
    "macros/src/entry.rs": "pub(crate) fn main(item: u8) -> u8 { item }\n",
  });
  assert.deepEqual(column(purpose, "text"), ["Porter is a server that uses TLS by default."]);
  assert.deepEqual(layout.find(({ path }: { path: string }) => path === ".").leadingFiles, ["porter.go"]);
  assert.deepEqual(column(entryPoints, "path"), ["cmd/porter/main.go"]);
});

Deno.test("one Java module is laid out by its packages, whose names do not make it a sample", async () => {
  const root = "src/main/java/org/example/shop";
  const { layout, entryPoints } = await summaryOf({
    [`${root}/ShopApplication.java`]: "class ShopApplication { public static void main(String[] a) {} }\n",
    ...each(
      ["cart/Cart", "cart/Line", "till/Till", "till/Coin"],
      (name) => [`${root}/${name}.java`, "class A {}\n"],
    ),
  });
  assert.deepEqual(column(layout, "path").slice(-2), [`${root}/cart`, `${root}/till`]);
  assert.deepEqual(column(entryPoints, "confidence"), ["high"]);
});

Deno.test("what a container, a process list or a start script starts is an entry point", async () => {
  const { entryPoints } = await profile({
    "api/requirements.txt": "flask\n",
    "api/Dockerfile": `FROM python\nCMD ["gunicorn", "-b", "localhost:80", "shop.web:app"]\n`,
    "api/shop/web.py": "app = 1\n",
    "Procfile": "worker: python -m jobs\n",
    "jobs.py": "a = 1\n",
    "gate/package.json": `{"scripts": {"start:prod": "node dist/boot"}}`,
    "gate/src/boot.ts": "export {};\n",
  });
  assert.deepEqual(entryPoints.map(({ path }) => path).sort(), [
    "api/shop/web.py",
    "gate/src/boot.ts",
    "jobs.py",
  ]);
});

Deno.test("a guide's command runs where its words or its cd say", async () => {
  const { commands } = await profile({
    "README.md":
      `# Shop\n\n${fenced("git clone a", "cd shop/cmd/till", "go build")}\n${fenced("go test ./...")}\n` +
      `1. In the \`web\` folder:\n\n   \`\`\`\n   make test\n   \`\`\`\n\n## Elsewhere\n\n${
        fenced("cd out", "make")
      }`,
    "cmd/till/main.go": "package main\n",
    "web/a.js": "",
  });
  assert.deepEqual(commands.map(({ command, folder, line }) => [command, folder, line]), [
    ["go test ./...", "", 10],
    ["go build", "cmd/till", 6],
    ["make test", "web", 16],
  ]);
});

Deno.test("Swift and sbt builds are read, and a Gemfile of tools or a target of checks gives no command", async () => {
  const { commands, ecosystems } = await profile({
    "Package.swift":
      `let package = Package(name: "Shop", dependencies: [\n.package(url: "https://a.test/b/coins.git")])`,
    "build.sbt": `libraryDependencies += "org.shop" %% "till" % "1.2" % Test\n`,
    "Gemfile": `gem "jazzy"\n`,
    "Makefile": "all: lint test\n",
  });
  assert.deepEqual(commands.map(({ command }) => command).sort(), [
    "sbt compile",
    "sbt test",
    "swift build",
    "swift test",
  ]);
  assert.deepEqual(
    ecosystems.flatMap(({ dependencies }) => dependencies.map(({ name, scope }) => `${name} ${scope}`))
      .sort(),
    ["coins runtime", "jazzy runtime", "org.shop:till dev"],
  );
});
