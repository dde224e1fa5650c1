/** A debugging call or a focused test that the change adds. */

import { hashName } from "../../base/words.ts";
import { isKeptUp } from "../../model/file_role.ts";
import type { Change } from "./change.ts";
import { alsoAt, type Found, quote } from "./finding.ts";

const DEBUGGING =
  /(?<![\w.>:$])(?:(dd|var_dump|breakpoint|dbg)!?\(|(debugger|byebug)\s*;?\s*$|binding\.(pry|irb)\b|i?pdb\.(set_trace)\()/;
const FOCUS = /(?<![\w.])(?:(?:it|test|describe|context)\.(only)|(fit|fdescribe|fcontext))[( ]\s*["'`]/;

export function debuggingLeftIn({ edits, files, graph }: Change): Found[] {
  return edits.filter((edit) => edit.file >= 0 && isKeptUp(edit)).flatMap(({ path, file, runs }) =>
    [DEBUGGING, FOCUS].flatMap((pattern): Found[] => {
      const lines = runs.flatMap(({ added }) => added).filter(({ line, text }) => {
        const name = pattern.exec(text)?.findLast(Boolean);
        return name && !graph.symbols.has(hashName(name)) &&
          files[file].parsed.uses.linesOf(hashName(name)).includes(line);
      });
      if (lines.length === 0) return [];
      const what = pattern === FOCUS ? "keeps the other tests from running" : "is for debugging";
      return [{
        level: "likely",
        path,
        line: lines[0].line,
        message: `${quote(lines[0].text)} ${what}.${alsoAt(lines)}`,
      }];
    })
  );
}
