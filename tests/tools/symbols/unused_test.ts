import assert from "node:assert/strict";
import { Harness } from "../../support/harness.ts";
import { Scratch } from "../../support/scratch.ts";

async function unusedIn(files) {
  using repo = new Scratch(files);
  await using tools = new Harness(repo);
  return (await tools.json("get_snapshot", { section: "unused" })).unused.map(({ kind, name }) =>
    `${kind} ${name}`
  );
}

Deno.test("a definition is unused only when no other line may mean it", async () => {
  assert.deepEqual(
    await unusedIn({
      "requirements.txt": "flask\n",
      "shop/tools.py": `from lib import Base, hook
def called(): pass
def lonely():
    """lonely calls itself."""
    lonely()
def shadowed(): pass
def in_template(): pass
def in_config(): pass
@hook  # a remark
def decorated(): pass
REGISTERED = hook("a")
class Client(Base):
    def _send(self): pass
class Plain:
    def idle(self): pass
    def by_anything(self): pass
`,
      "shop/pay.py":
        "from shop.tools import called, Client, Plain\ndef main(shadowed):\n    called(shadowed).by_anything(Client, Plain)\n",
      "templates/a.html": "{{ a|in_template }}\n",
      "cron.yml": "run: in_config\n",
    }),
    ["function lonely", "function shadowed", "method Plain.idle"],
  );
});

Deno.test("what a package exports is left out, and a file that nothing names is listed whole", async () => {
  assert.deepEqual(
    await unusedIn({
      "package.json": '{"name": "a", "main": "src/index.ts"}',
      "src/index.ts": 'export * from "./open.ts";\nimport { used } from "./inner.ts";\nused();\n',
      "src/open.ts": 'import "./more.ts";\nexport function offered() {}\n',
      "src/more.ts": "",
      "src/inner.ts": "export function used() {}\nexport function kept() {}\n",
      "src/stray.ts": "export function gone() {}\n",
      "pages/about.ts": "export function loader() {}\n",
      "go.mod": "module a\n",
      "pkg/a.go": "package pkg\nfunc Offered() {}\nfunc Other() {}\nfunc hidden() {}\n",
    }),
    ["function hidden", "function kept", "file stray.ts"],
  );
});
