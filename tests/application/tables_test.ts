import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Harness } from "../support/harness.ts";
import { Scratch } from "../support/scratch.ts";
import { DatabaseSync } from "node:sqlite";

async function tablesIn(files) {
  await using repo = new Harness(Scratch.repo(files));
  return (await repo.json("get_snapshot", { section: "tables", token_budget: 100_000 })).tables;
}
const namesIn = async (files) => (await tablesIn(files)).map(({ name }) => name).join(" ");

Deno.test("the tables are those that SQLite has after the same migrations", async () => {
  const name = fc.constantFrom("a", "b", "c", "d");
  const step = fc.oneof(
    name.map((a) => `CREATE TABLE @${a} (id int);`),
    name.map((a) => `drop table if exists @${a};`),
    fc.tuple(name, name).map(([a, b]) => `ALTER TABLE "@${a}" RENAME TO "@${b}";`),
  );
  const database = new DatabaseSync(":memory:"), files = {};
  (await Array.fromAsync(
    await fc.sample(fc.array(step, { minLength: 24, maxLength: 24 }), { seed: 1, numRuns: 15 }),
  )).forEach((steps, run) =>
    steps.map((sql) => sql.replaceAll("@", `t${run}`)).forEach((sql, i) => {
      try {
        database.exec(sql);
      } catch {
        return;
      }
      const path = `s${run}/migrations/V${i >> 1}__step.sql`;
      files[path] = `${files[path] ?? ""}${sql} `;
    })
  );
  const wanted = database.prepare("SELECT name FROM sqlite_master ORDER BY name").all().map(({ name }) =>
    name
  );
  assert.equal(await namesIn(files), wanted.join(" "));
});

Deno.test("each kind of migration drops and renames, in its own order, and its way back counts for nothing", async () => {
  assert.equal(
    await namesIn({
      "alembic/versions/zz.py":
        `revision = "1"\ndown_revision = None\ndef upgrade():\n    op.create_table("a_old")\n    op.create_table("a_gone")\ndef downgrade():\n    op.drop_table("a_old")\n`,
      "alembic/versions/aa.py":
        `revision = "2"\ndown_revision = "1"\ndef upgrade():\n    op.rename_table("a_old", "a")\n    op.drop_table("a_gone")\ndef downgrade():\n    op.create_table("a_gone")\n`,
      "d/migrations/0001.py":
        `o = [CreateModel(name="Old"), CreateModel(name="Gone"), CreateModel(name="P", options={"proxy": True})]\n`,
      "d/migrations/0002.py": `o = [RenameModel(old_name="Old", new_name="New"), DeleteModel(name="Gone")]\n`,
      "db/migrate/1.rb": "create_table :r_old\ncreate_table :r_gone\n",
      "db/migrate/2.rb":
        "def up\n  rename_table :r_old, :r\n  drop_table :r_gone\nend\ndef down\n  drop_table :r\nend\n",
      "database/migrations/1.php":
        "<?php\nreturn new class {\n  function up() { Schema::create('l_old', $f); Schema::rename('l_old', 'l'); }\n  function down() { Schema::dropIfExists('l'); }\n};\n",
      "e/Migrations/1.cs":
        `class A {\n  void Up() { b.CreateTable(name: "EOld"); b.RenameTable(name: "EOld", newName: "E"); }\n  void Down() { b.DropTable(name: "E"); }\n}\n`,
      "e/Migrations/1.Designer.cs": `class B { void F() { b.ToTable("EOld"); } }\n`,
      "k/migrations/1.js":
        `exports.up = (knex) => knex.schema.createTable("k");\nexports.down = (knex) => knex.schema.dropTable("k");\n`,
      "s/migrations/1.up.sql":
        "CREATE TABLE s (a int); CREATE TABLE s1 (a int); CREATE TABLE s2 (a int);\nDROP TABLE s1, s2;\n",
      "s/migrations/2.down.sql": "DROP TABLE s;\n",
      "s/migrations/3.sql": "-- +goose Up\nCREATE TABLE t (a int);\n-- +goose Down\nDROP TABLE t;\n",
    }),
    "a d_new E k l r s t",
  );
});

Deno.test("a renamed table keeps its earlier migrations", async () => {
  const [{ defined }] = await tablesIn({
    "migrations/1.sql": "CREATE TABLE a (id int);\n",
    "migrations/2.sql": "ALTER TABLE a RENAME TO b;\n",
  });
  assert.deepEqual(defined.map(({ path }) => path), ["migrations/1.sql", "migrations/2.sql"]);
});

Deno.test("a model may inherit from the project's own base, which has no table", async () => {
  const tables = await tablesIn({
    "shop/base.py":
      "from django.db.models import Model\nclass Stamped(Model):\n    class Meta:\n        abstract = True\n",
    "shop/models.py": "from shop.base import Stamped\nclass Order(Stamped):\n    pass\n",
    "app/Base.php":
      "<?php\nnamespace App;\nuse Illuminate\\Database\\Eloquent\\Model as Root;\nclass Base extends Root {}\n",
    "app/Book.php":
      "<?php\nnamespace App;\nclass Book extends Base {}\nclass Shelf extends Base { protected $table = 'racks'; }\nclass Top extends Shelf {}\n",
    "app/models/story.rb": "class Story < ApplicationRecord\nend\nclass Poll < Story\nend\n",
    "schema.ts":
      `const shop = pgSchema("shop");\nshop.table("carts", {});\nconst createTable = pgTableCreator((name) => \`app_\${name}\`);\ncreateTable("posts", {});\n`,
  });
  assert.deepEqual(tables.map(({ name, defined }) => `${name} ${defined.length}`), [
    "app_posts 1",
    "books 1",
    "shop.carts 1",
    "racks 2",
    "shop_order 1",
    "stories 2",
  ]);
});

Deno.test("an edit to a schema names only the table that it is in", async () => {
  const schema = "model Board {\n  id Int\n  slug String\n}\nmodel Link {\n  id Int\n}\n",
    repo = Scratch.repo({ "schema.prisma": schema });
  await using harness = new Harness(repo);
  repo.write({ "schema.prisma": schema.replace("  slug String\n", "") });
  assert.deepEqual((await harness.json("get_impact", {})).tables.map(({ name }) => name), ["Board"]);
});
