import assert from "node:assert/strict";
import { answersFor, assertMarked, type Sources } from "../support/marked_uses.ts";

async function check(files: Sources) {
  assertMarked(files, await answersFor(files));
}

Deno.test("a function keeps its callers under each name that it is exported as", () =>
  check({
    "fare.ts": `
export function roundFare(n: number) { return n; }
export default roundFare;
export { roundFare as snap };`,
    "index.ts": `export { roundFare as whole } from "./fare";`,
    "bus.ts": `import nearest from "./fare";\nnearest(1); // bound: roundFare`,
    "tram.ts": `import { snap } from "./fare";\nsnap(1); // bound: roundFare`,
    "ferry.ts": `import { whole } from "./index";\nwhole(1); // bound: roundFare`,
  }));

Deno.test("a dotted Python module is followed under its alias", () =>
  check({
    "books/__init__.py": "",
    "books/core/__init__.py": "",
    "books/core/ledger.py": "def post_entry(n): pass",
    "books/core/draft.py": "def post_entry(n): pass",
    "close.py": `
import books.core.ledger as lg
import books.core.draft
lg.post_entry(1)  # bound: ledger.post_entry
books.core.draft.post_entry(1)  # bound: draft.post_entry`,
  }));

Deno.test("a crate of the workspace is followed without a use", () =>
  check({
    "Cargo.toml": `[workspace]\nmembers = ["geo", "trip"]\n`,
    "geo/Cargo.toml": `[package]\nname = "geo"\n`,
    "geo/src/lib.rs": "pub fn span_mi() -> f64 { 1.0 }",
    "trip/Cargo.toml": `[package]\nname = "trip"\n[dependencies]\ngeo = { path = "../geo" }\n`,
    "trip/src/main.rs": `
fn main() {
    geo::span_mi(); // bound: span_mi
    println!("{}", geo::span_mi()); // bound: span_mi
}`,
  }));

Deno.test("a Go parameter is not the function of its name", () =>
  check({
    "go.mod": "module example.com/m\n",
    "tick.go": `package tick
func notify() {}
func Every(notify func()) { notify() }
func Once() { notify() } // bound: notify`,
  }));

Deno.test("a TypeScript parameter or object key is not the function of its name", () =>
  check({
    "sums.ts": `
export function total() { return 1; }
export function twice(total: () => number) { return 2 * total(); }
export const row = { total: 3 };
export const shorthand = { total }; // bound: total
export const sum = total(); // bound: total`,
  }));

Deno.test("a Java method that calls its namesake on a field uses that one only", () =>
  check({
    "home/Lamp.java": "package home;\nclass Lamp { void setLevel(int n) {} }",
    "home/Room.java": `package home;
class Room {
  private Lamp lamp;
  void setLevel(int n) {
    lamp.setLevel(n); // bound: Lamp.setLevel
  }
  void darken() { setLevel(0); } // bound: Room.setLevel
}`,
  }));

Deno.test("a method of what Go's library returns is possible, and one of its declared types is not ours", () =>
  check({
    "go.mod": "module example.com/m\n",
    "web.go": `package web
import (
  "net/http"
  "os"
)
type Store struct{}
func (s *Store) Close() {}
type ResponseWriter interface{ http.ResponseWriter }
type Context struct{ Writer ResponseWriter }
func (c *Context) Set(k, v string) {}
func serve(c *Context, s *Store, p, k, v string) {
  f, _ := os.Open(p)
  f.Close() // possible: Store.Close
  var g *os.File
  g.Close()
  s.Close() // bound: Store.Close
  c.Writer.Header().Set(k, v) // possible: Context.Set
  c.Set(k, v) // bound: Context.Set
}`,
  }));

Deno.test("a Go variable has its type in a sibling file, whatever that file imports", () =>
  check({
    "go.mod": "module example.com/m\n",
    "pool/pool.go": `package pool
type Pool struct{}
func New() *Pool { return &Pool{} }
func (p *Pool) Delete(key string) {}`,
    "cache/cache.go": `package cache
type Cache struct{}
func (c *Cache) Delete(key string) {}`,
    "proxy/hosts.go": `package proxy
import "example.com/m/pool"
var hosts = pool.New()`,
    "proxy/cleanup.go": `package proxy
import "example.com/m/cache"
func cleanup(c *cache.Cache) {
  hosts.Delete("a") // bound: Pool.Delete
  c.Delete("a") // bound: Cache.Delete
}`,
  }));

Deno.test("a call through a property that borrows a method's type is at least possible", async () => {
  const answers = await answersFor({
    "app.ts": "export class App { paste = () => {}; }",
    "props.ts": `import type { App } from "./app";\nexport type Props = { paste: App["paste"] };`,
    "menu.ts": `
import type { Props } from "./props";
export function onPaste(app: Props) {
  app.paste(); // possible: App.paste
}`,
  });
  assert.deepEqual(answers.filter(({ path }) => path === "menu.ts").map(({ line }) => line), [4]);
});

Deno.test("a method of a package's object is not ours", () =>
  check({
    "package.json": `{ "dependencies": { "config": "3.0.0" } }`,
    "cart.ts": "export class Cart { get(key: string) {} }",
    "server.ts": `
import config from "config";
import { Cart } from "./cart";
config.get("port");
new Cart().get("apple"); // bound: Cart.get`,
  }));
