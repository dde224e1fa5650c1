import assert from "node:assert/strict";
import * as fc from "fast-check";
import { largestPassing } from "../../lib/render/view.ts";

Deno.test("the search finds the largest that passes from any guess, short by no more than its slack", async () => {
  const slack = fc.constantFrom(0, 0.04), guess = fc.option(fc.nat(9000), { nil: undefined });
  await fc.assert(
    fc.property(fc.nat(3), fc.nat(5000), fc.nat(6000), guess, slack, (low, span, limit, guess, slack) => {
      const high = low + span, right = Math.max(low - 1, Math.min(high, limit - 1));
      const found = largestPassing(low, high, (trial) => {
        assert.ok(trial >= low && trial <= high);
        return trial < limit;
      }, { guess, slack });
      assert.ok(found <= right && found >= (right === high ? high : right - (right + 1) * slack), `${found}`);
    }),
    { seed: 2, numRuns: 500 },
  );
});
