/** A scripted model on loopback, behind the APIs of Anthropic, OpenAI and Google. It keeps what it is sent. */

export interface Call {
  readonly name: string;
  readonly args?: object;
  /** For a tool that takes free text. */
  readonly input?: string;
}

export interface ModelRequest {
  readonly model?: string;
  readonly stream?: boolean;
  readonly tools?: readonly object[];
}

function stream(...events: Record<string, unknown>[]): Response {
  const frames = events.map((event) =>
    `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`
  );
  return new Response(frames.join(""), { headers: { "content-type": "text/event-stream" } });
}

const LAST_WORD = "Finished.";

function anthropic(id: string, { model, stream: isStream }: ModelRequest, call?: Call): Response {
  const usage = { input_tokens: 1, output_tokens: 1 };
  const message = { id, type: "message", role: "assistant", model, usage };
  const text = { type: "text", text: LAST_WORD };
  if (!isStream) return Response.json({ ...message, content: [text], stop_reason: "end_turn" });
  const [content_block, delta] = call
    ? [
      { type: "tool_use", id, name: call.name, input: {} },
      { type: "input_json_delta", partial_json: JSON.stringify(call.args) },
    ]
    : [{ ...text, text: "" }, { ...text, type: "text_delta" }];
  return stream(
    { type: "message_start", message: { ...message, content: [] } },
    { type: "content_block_start", index: 0, content_block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: call ? "tool_use" : "end_turn" }, usage },
    { type: "message_stop" },
  );
}

function openAi(id: string, call?: Call): Response {
  const item = !call
    ? { type: "message", id, role: "assistant", content: [{ type: "output_text", text: LAST_WORD }] }
    : {
      type: "custom_tool_call",
      call_id: id,
      ...call,
    };
  return stream(
    { type: "response.created", response: { id } },
    { type: "response.output_item.done", item },
    { type: "response.completed", response: { id } },
  );
}

function google(isStream: boolean, call?: Call): Response {
  const parts = [call ? { functionCall: call } : { text: LAST_WORD }];
  const reply = { candidates: [{ content: { role: "model", parts }, finishReason: "STOP" }] };
  return isStream ? stream(reply) : Response.json(reply);
}

/** Each turn of the conversation gets the next call, and after those the last word. */
export class ScriptedModel implements AsyncDisposable {
  /** Without the requests that a client makes on the side, such as for a title. */
  readonly turns: ModelRequest[] = [];
  readonly #server = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    (request) => this.#answer(request),
  );
  readonly url = `http://127.0.0.1:${this.#server.addr.port}`;

  constructor(private readonly calls: readonly Call[]) {}

  async #answer(request: Request): Promise<Response> {
    const { pathname } = new URL(request.url), id = `id_${crypto.randomUUID().slice(0, 8)}`;
    if (request.method !== "POST") return new Response(null, { status: 404 });
    if (/count_?tokens/i.test(pathname)) {
      const guess = Math.ceil((await request.text()).length / 4);
      return Response.json({ input_tokens: guess, totalTokens: guess });
    }
    const body: ModelRequest = await request.json(), isOpenAi = pathname.endsWith("/responses");
    const call = isOpenAi || body.tools?.length ? this.calls[this.turns.push(body) - 1] : undefined;
    if (isOpenAi) return openAi(id, call);
    return pathname.endsWith("/messages")
      ? anthropic(id, body, call)
      : google(pathname.includes(":stream"), call);
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.#server.shutdown();
  }
}
