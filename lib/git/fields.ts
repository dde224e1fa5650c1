/** The NUL-ended fields of streamed `-z` output, a batch for each chunk. */
export async function* streamedFields(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<string[]> {
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  let unfinished = "";
  for await (const chunk of chunks) {
    const fields = decoder.decode(chunk, { stream: true }).split("\0");
    fields[0] = unfinished + fields[0];
    unfinished = fields.pop()!;
    yield fields;
  }
}
