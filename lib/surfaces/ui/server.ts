import { messageOf, RepoloreError } from "../../base/errors.ts";
import { maskJson } from "../../secrets/mask.ts";
import { hasToken, readJson, refusal, refuseForeignRequest } from "../http_guard.ts";
import type { Answers } from "./asker.ts";
import { pageDocument } from "./document.ts";

const HOST = "127.0.0.1";
const PRIVATE = {
  "cache-control": "no-store",
  "x-content-type-options": "nosniff",
  "referrer-policy": "no-referrer",
  "cross-origin-resource-policy": "same-origin",
};

/** Streamed, since a cancelled stream tells the server that the page has stopped waiting. */
function answerOf(work: (signal: AbortSignal) => Promise<unknown>): Response {
  const waiting = new AbortController();
  const body = new ReadableStream<Uint8Array>({
    async pull(stream) {
      const outcome = await work(waiting.signal).then((result) => ({ result }), (error) => {
        if (!(error instanceof RepoloreError) && error?.name !== "AbortError") console.error(error);
        return { error: { message: messageOf(error) } };
      });
      if (waiting.signal.aborted) return;
      stream.enqueue(new TextEncoder().encode(maskJson(JSON.stringify(outcome))));
      stream.close();
    },
    cancel: () => waiting.abort(),
  });
  return new Response(body, { headers: { ...PRIVATE, "content-type": "application/json" } });
}

/** The page at `/`, which holds nothing of the repository, and its questions at `/api/ROUTE`, behind a token. */
export async function servePage(
  answers: Answers,
  port: number,
  around = (work: () => Promise<unknown>) => work(),
): Promise<{ url: string } & AsyncDisposable> {
  const token = crypto.randomUUID();
  const { html, policy } = await pageDocument({});

  async function respond(request: Request): Promise<Response> {
    const foreign = refuseForeignRequest(request, HOST);
    if (foreign) return foreign;
    const { pathname, origin } = new URL(request.url);
    if ((request.headers.get("origin") ?? origin) !== origin) return refusal(403, "Only this page may ask.");
    if (pathname === "/" && request.method === "GET") {
      const headers = {
        ...PRIVATE,
        "content-type": "text/html; charset=utf-8",
        "content-security-policy": `${policy}; frame-ancestors 'none'`,
      };
      return new Response(html, { headers });
    }
    if (!hasToken(request, token)) {
      return refusal(
        401,
        "This page's token is missing or old. Open the address that `repolore ui` printed.",
      );
    }
    const route = /^\/api\/(\w+)$/.exec(pathname)?.[1] ?? "";
    if (request.method !== "POST" || !Object.hasOwn(answers, route)) return refusal(404, "No such route.");
    const given = await readJson(request);
    if (given instanceof Response) return given;
    if (typeof given !== "object" || given === null) return refusal(400, "The body must be a JSON object.");
    return answerOf((signal) => around(() => answers[route as keyof Answers]({ ...given }, signal)));
  }

  try {
    const server = Deno.serve({ hostname: HOST, port, onListen() {} }, respond);
    // A fragment is never sent, so the token stays out of requests' addresses.
    return {
      url: `http://${HOST}:${server.addr.port}/#token=${token}`,
      [Symbol.asyncDispose]: () => server.shutdown(),
    };
  } catch (cause) {
    const message = `Cannot listen on ${HOST}:${port}: ${messageOf(cause)}. Choose another --port.`;
    throw new RepoloreError("network", message, { cause });
  }
}
