import { memoizeByKey } from "../base/collections.ts";
import type { DefinitionId } from "../graph/definition_id.ts";
import type { IndexedFile } from "../index/indexed_file.ts";
import type { Code } from "./code.ts";
import type { Message } from "./entities.ts";
import { verbOf } from "./expressions.ts";
import { usesAny } from "./files.ts";
import type { Messages } from "./frameworks/framework.ts";
import { FRAMEWORKS } from "./frameworks/mod.ts";

/** The tasks and events that a file sends, each joined to what gets it. */
export const messagesIn = memoizeByKey(async (code: Code, file: number): Promise<Message[]> => {
  const found: Message[][] = [];
  for (const { name, messages } of FRAMEWORKS) {
    if (!messages || !maySend(code.graph.files[file], messages)) continue;
    const calls = (await code.syntaxOf([file])).flatMap(({ calls }) =>
      calls.filter((call) => messages.verbs.includes(verbOf(call)))
    );
    found.push(
      await code.flatMap(
        calls,
        (call) =>
          messages.handlersOf(call, code).flatMap((each) => code.handlerIn(each)?.id ?? [])
            .map((handler) => ({
              ...code.placeOf(call),
              kind: messages.kind,
              via: `${name}'s ${verbOf(call)}`,
              handler,
            })),
      ),
    );
  }
  return found.flat();
});

export async function messagesTo(code: Code, { file, definition }: DefinitionId): Promise<Message[]> {
  const home = code.graph.files[file], { name } = home.parsed.definitions[definition];
  const kinds = FRAMEWORKS.flatMap(({ messages }) =>
    messages?.paths.test(home.path) && messages.mayHandle(home, name) ? messages : []
  );
  const senders = kinds.length > 0
    ? code.filesWhere((each) => kinds.some((messages) => maySend(each, messages)))
    : [];
  // Together, they are parsed in threads.
  await code.syntaxOf(senders);
  const found: Message[] = [];
  for (const sender of senders) {
    found.push(
      ...(await messagesIn(code, sender)).filter(({ handler }) =>
        handler.file === file && handler.definition === definition
      ),
    );
  }
  return found;
}

function maySend(file: IndexedFile, { paths, verbs }: Messages): boolean {
  return paths.test(file.path) && usesAny(file, verbs);
}
