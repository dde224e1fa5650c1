import assert from "node:assert/strict";
import { Harness } from "../support/harness.ts";
import { Scratch } from "../support/scratch.ts";
import { outline } from "./support.ts";

Deno.test("SQL defines what it creates, and not what a comment or a string does", async () => {
  const text = `-- create table hidden (id int);
CREATE TABLE IF NOT EXISTS public."orders" (id int, note text default 'create view no as');
create or replace view paid as select * from orders;
CREATE UNIQUE INDEX orders_id ON orders (id);
create index on orders (note);
create function total(tax int) returns int as $$ begin create table inner_one (); end $$ language plpgsql;
`;
  assert.deepEqual(await outline("a.sql", text), [
    'struct orders | CREATE TABLE IF NOT EXISTS public."orders"',
    "struct paid | create or replace view paid",
    "constant orders_id | CREATE UNIQUE INDEX orders_id ON orders (id)",
    "function total | create function total(tax int) returns int",
  ]);
});

Deno.test("Protocol Buffers define messages, fields, enums and services", async () => {
  const text = `syntax = "proto3";
option optimize_for = 1;
message Cart {
  repeated Item items = 1; // message Hidden {}
  map<string, int32> counts = 2 [deprecated = true];
  oneof payer { string message = 3; }
  enum State { OPEN = 0; }
}
service Till {
  rpc Pay(Cart) returns (Cart) {}
  rpc Void(Cart) returns (Cart);
}
`;
  assert.deepEqual(await outline("a.proto", text), [
    "struct Cart | message Cart",
    "field Cart.items | repeated Item items = 1",
    "field Cart.counts | map<string, int32> counts = 2 [deprecated = true]",
    "field Cart.message | string message = 3",
    "enum Cart.State | enum State",
    "constant Cart.State.OPEN | OPEN = 0",
    "interface Till | service Till",
    "method Till.Pay | rpc Pay(Cart) returns (Cart)",
    "method Till.Void | rpc Void(Cart) returns (Cart)",
  ]);
});

Deno.test("GraphQL defines types, their fields and operations, but no arguments or selections", async () => {
  const text = `"""
type Hidden
"""
type Cart implements Node {
  type: String
  items(
    first: Int
  ): [Item!]!
}
scalar Date
enum State {
  OPEN
}
query Carts($id: ID) {
  cart(id: $id) { items }
}
`;
  assert.deepEqual(await outline("a.graphql", text), [
    "struct Cart | type Cart implements Node",
    "field Cart.type | type: String",
    "field Cart.items | items( first: Int ): [Item!]!",
    "type Date | scalar Date",
    "enum State | enum State",
    "constant State.OPEN | OPEN",
    "function Carts | query Carts($id: ID)",
  ]);
});

Deno.test("a schema's names have their uses there, and are mentions for code of the same name", async () => {
  using repo = new Scratch({
    "item.proto": "message Item {\n  int32 total = 1;\n}\n",
    "cart.proto": 'import "item.proto";\nmessage Cart {\n  repeated Item items = 1;\n}\n',
    "bill.py": "class Bill:\n    def total(self): pass\n",
  });
  await using tools = new Harness(repo);
  const pathsIn = (files) => files.map(({ path }) => path);
  assert.deepEqual(pathsIn((await tools.json("find_symbol", { name: "Item" })).references), ["cart.proto"]);
  assert.deepEqual(pathsIn((await tools.json("find_symbol", { name: "Bill.total" })).mentions), [
    "item.proto",
  ]);
});
