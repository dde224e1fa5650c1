import assert from "node:assert/strict";
import { answersFor, assertMarked, marksIn } from "../support/marked_uses.ts";
import { csharp } from "./contract/csharp.ts";
import { go } from "./contract/go.ts";
import { java } from "./contract/java.ts";
import { javascript } from "./contract/javascript.ts";
import { CASES } from "./contract/project.ts";
import { python } from "./contract/python.ts";
import { rust } from "./contract/rust.ts";
import { typescript } from "./contract/typescript.ts";

for (
  const [language, project] of Object.entries({ typescript, javascript, python, go, java, csharp, rust })
) {
  Deno.test(`names in ${language}`, async (t) => {
    const answers = await answersFor(
      Object.assign({}, ...Object.values(project).filter((files) => !files.exempt)),
    );
    await t.step("a definition is no use", () => assertMarked(project.shared, answers));
    for (const [key, name] of Object.entries(CASES)) {
      const files = project[key];
      await t.step({
        name: files.exempt ? `${name} (exempt: ${files.exempt})` : name,
        ignore: Boolean(files.exempt),
        fn() {
          assert.notDeepEqual(marksIn(files), [], "A case marks at least one line");
          assertMarked(files, answers);
        },
      });
    }
  });
}
