/** `deno run -A bench/secrets/masks.ts CLONE...`: lists every line that gets a mask, to judge false masks by. */
import { decodeText } from "../../lib/base/encoding.ts";
import { LIMITS } from "../../lib/model/limits.ts";
import { clip } from "../../lib/base/text.ts";
import { isSecretFile } from "../../lib/secrets/files.ts";
import { maskFile } from "../../lib/secrets/mask.ts";
import { openLocalSource } from "../../lib/source/local_source.ts";

for (const clone of Deno.args) {
  const source = await openLocalSource(clone);
  let lines = 0, masked = 0;
  for (const file of (await source.list()).files) {
    const text = file.size > LIMITS.fileBytes ? undefined : decodeText(await source.readListed(file));
    if (text === undefined || isSecretFile(file.path, text)) continue;
    const before = text.split("\n"), after = (await maskFile(file.path, text)).split("\n");
    lines += before.length;
    before.forEach((line, i) => {
      if (line === after[i]) return;
      masked++;
      const isContinued = before[i - 1] !== after[i - 1] && !/[:=]./.test(after[i]);
      if (!isContinued) console.log(`  ${file.path}:${i + 1}: ${clip(line.trim(), 110)}`);
    });
  }
  console.log(`${source.name}: ${masked} of ${lines} lines`);
}
