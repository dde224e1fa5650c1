import { Scratch } from "./scratch.ts";
import { SHOP } from "./shop.ts";

export const short = (hash: string) => hash.slice(0, 8);

/** The text of one `## heading` of a report; "" when there is none. */
export function section(report: string, heading: string) {
  return report.split(/^## /m).find((part) => part.startsWith(heading))?.split("\n\n")[0] ?? "";
}

/** The shop, where the cart's total was fixed three times along with its test, and one change was reverted. */
export function shopWithPast() {
  const repo = Scratch.repo({ ...SHOP, "CHANGELOG.md": "" });
  const rate = (value: string) => ({ "shop/cart.py": SHOP["shop/cart.py"].replace("0.2", value) });
  const fixes = [1, 2, 3].map((n) =>
    repo.commit(
      `Fix the total, part ${n}\n\nThe tax office rounds half up.\n\nCloses #4${n}\nSigned-off-by: Bo <bo@example.com>`,
      {
        ...rate(`0.2${n}`),
        "tests/test_cart.py": `${SHOP["tests/test_cart.py"]}# case ${n}\n`,
        "CHANGELOG.md": `${n}\n`,
      },
      { author: "Bo" },
    )
  );
  const tried = repo.commit("Try a flat rate", rate("0.5"), { author: "Cy" });
  const revert = repo.commit(`Revert "Try a flat rate"\n\nThis reverts commit ${tried}.`, rate("0.23"), {
    author: "Bo",
  });
  const unrelated = repo.commit("Reword the cart's purpose", {
    "shop/cart.py": repo.read("shop/cart.py").replace("about to buy", "buying"),
  });
  return Object.assign(repo, { fixes, tried, revert, unrelated });
}
