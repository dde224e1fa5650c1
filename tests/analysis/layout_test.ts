import assert from "node:assert/strict";
import * as fc from "fast-check";
import type { FileGraph } from "../../lib/analysis/modules/file_graph.ts";
import { folderTreeOf, type Part, partsUnder, trailOf } from "../../lib/analysis/modules/folder_tree.ts";
import { labelOf } from "../../lib/analysis/modules/labels.ts";
import { layersOf } from "../../lib/analysis/modules/layers.ts";
import { type Box, layOut } from "../../lib/analysis/modules/layout.ts";

const graphOf = (files: [path: string, uses: number[]][]): FileGraph => ({
  files: files.map(([path, uses]) => ({ path, lines: 1, uses })),
  cycles: [],
  commits: [],
  sweeps: [],
  fewestCommits: 2,
});

const GRAPHS = fc.array(
  fc.tuple(
    fc.array(fc.constantFrom("a/", "b/", "c/"), { maxLength: 3 }),
    fc.array(fc.nat(), { maxLength: 3 }),
  ),
  { minLength: 1, maxLength: 50, size: "max" },
).map((files) =>
  graphOf(
    files.map(([folders, uses], i) => [`${folders.join("")}f${i}.ts`, uses.map((n) => n % files.length)]),
  )
);

function draw(graph: FileGraph, isOpen: (part: Part) => boolean) {
  const drawing = layOut(
    graph,
    folderTreeOf(graph),
    (part) => !part.parent || isOpen(part) ? part.children : [],
  );
  return { ...drawing, boxOf: new Map(drawing.boxes.map((box) => [box.part, box])) };
}

function sideOf(a: Box, b: Box) {
  if (a.y + a.height <= b.y) return "above";
  if (b.y + b.height <= a.y) return "below";
  if (a.x + a.width <= b.x) return "left";
  return b.x + b.width <= a.x ? "right" : "over";
}

Deno.test("a box covers only what it holds, and a line points up only within a set that depends on itself", () => {
  fc.assert(
    fc.property(GRAPHS, (graph) => {
      const { boxes, boxOf, lines } = draw(graph, () => true);
      assert.equal(boxes.length, partsUnder(folderTreeOf(graph)).length - 1);
      for (const a of boxes) {
        for (const b of boxes) {
          const isNested = trailOf(a.part).includes(b.part) || trailOf(b.part).includes(a.part);
          assert.equal(sideOf(a, b) === "over", isNested);
        }
      }
      for (const { from, to, isAgainst, points } of lines) {
        assert.equal(sideOf(boxOf.get(from)!, boxOf.get(to)!), isAgainst ? "below" : "above");
        assert.ok(points.slice(1).every(({ y }, i) => isAgainst ? y < points[i].y : y > points[i].y));
        const { tangles } = layersOf(graph, from.parent!);
        assert.ok(!isAgainst || tangles.some((parts) => parts.includes(from) && parts.includes(to)));
      }
    }),
    { seed: 1 },
  );
});

Deno.test("opening folders keeps the others on the same sides of each other", () => {
  fc.assert(
    fc.property(GRAPHS, (graph) => {
      const closed = draw(graph, () => false), { boxOf } = draw(graph, () => true);
      for (const a of closed.boxes) {
        for (const b of closed.boxes) {
          assert.equal(sideOf(boxOf.get(a.part)!, boxOf.get(b.part)!), sideOf(a, b));
        }
      }
    }),
    { seed: 1 },
  );
});

Deno.test("many files beside folders are one part, named by their endings", () => {
  const loose = Array.from({ length: 11 }, (_, i) => `src/f${i}.${i % 2 ? "ts" : "tsx"}`);
  const paths = [...loose, "src/ui/index.ts", "src/main/java/org/example/shop/Cart.java"];
  assert.deepEqual(
    folderTreeOf(graphOf(paths.map((path) => [path, []]))).children.map(labelOf),
    ["ui/index.ts", "main/…/Cart.java", "*.{ts,tsx}"],
  );
});
