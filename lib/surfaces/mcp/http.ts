import {
  createMcpHandler,
  isLegacyRequest,
  type Server,
  WebStandardStreamableHTTPServerTransport,
} from "@modelcontextprotocol/server";
import { messageOf, RepoloreError } from "../../base/errors.ts";
import { LIMITS } from "../../model/limits.ts";
import { hasToken, hostInUrl, isLoopback, readJson, refusal, refuseForeignRequest } from "../http_guard.ts";
import { PendingCalls } from "./pending_calls.ts";

export interface HttpOptions {
  readonly host: string;
  /** 0 takes any free port. */
  readonly port: number;
  readonly token?: string;
}

export interface HttpServer extends AsyncDisposable {
  readonly url: string;
}

const SHORTEST_TOKEN = 16;

/** Streamable HTTP at `/mcp`. Each client gets a server of its own from `createServer`. */
export function listen(createServer: () => Server, { host, port, token }: HttpOptions): HttpServer {
  if (!isLoopback(host) && (token?.length ?? 0) < SHORTEST_TOKEN) {
    throw new RepoloreError(
      "invalid_argument",
      `${host} can be reached from other machines, so it needs a bearer token. Set REPOLORE_TOKEN to a secret of ${SHORTEST_TOKEN} characters or more.`,
    );
  }
  const onerror = (error: Error) => console.error(`repolore: ${error.message}`);
  const pending = new PendingCalls();
  const createWatched = () => {
    const server = createServer(), connect = server.connect.bind(server);
    server.connect = (transport) => connect(transport).then(() => pending.watch(transport));
    return server;
  };
  const sessions = new Sessions(createWatched);
  const stateless = createMcpHandler(createWatched, { legacy: "reject", onerror });

  async function answer(request: Request): Promise<Response> {
    const foreign = refuseForeignRequest(request, host);
    if (foreign) return foreign;
    if (token && !hasToken(request, token)) {
      return refusal(401, "Send the server's token as a bearer token.", { "www-authenticate": "Bearer" });
    }
    if (new URL(request.url).pathname !== "/mcp") return refusal(404, "The MCP endpoint is /mcp.");
    const parsedBody = request.method === "POST" ? await readJson(request) : undefined;
    if (parsedBody instanceof Response) return parsedBody;
    return await isLegacyRequest(request, parsedBody)
      ? sessions.answer(request, parsedBody)
      : stateless.fetch(request, { parsedBody });
  }

  try {
    const server = Deno.serve({ hostname: host.replace(/^\[|\]$/g, ""), port, onListen() {} }, answer);
    return {
      url: `http://${hostInUrl(host)}:${server.addr.port}/mcp`,
      async [Symbol.asyncDispose]() {
        await pending.finished();
        await Promise.all([sessions.close(), stateless.close()]);
        await server.shutdown();
      },
    };
  } catch (cause) {
    throw new RepoloreError(
      "network",
      `Cannot listen on ${host}:${port}: ${messageOf(cause)}. Choose another --port or --host.`,
      { cause },
    );
  }
}

/** Clients of the revisions that begin with `initialize`. The session carries their last analysis and their cancellations. */
class Sessions {
  /** The least recently used first. */
  readonly #open = new Map<string, WebStandardStreamableHTTPServerTransport>();

  constructor(private readonly createServer: () => Server) {}

  async answer(request: Request, parsedBody: unknown): Promise<Response> {
    const id = request.headers.get("mcp-session-id");
    const transport = id === null ? await this.#start() : this.#open.get(id);
    if (!transport) return refusal(404, "The session has ended. Initialize again.");
    if (id !== null && this.#open.delete(id)) this.#open.set(id, transport);
    return await transport.handleRequest(request, { parsedBody });
  }

  async close(): Promise<void> {
    await Promise.all(this.#open.values().map((transport) => transport.close()));
  }

  async #start(): Promise<WebStandardStreamableHTTPServerTransport> {
    const transport: WebStandardStreamableHTTPServerTransport = new WebStandardStreamableHTTPServerTransport({
      sessionIdGenerator: () => crypto.randomUUID(),
      onsessioninitialized: async (id) => {
        this.#open.set(id, transport);
        // Most clients leave without a word, so the oldest session makes room.
        const [[oldestId, oldest]] = this.#open;
        if (this.#open.size > LIMITS.httpSessions && this.#open.delete(oldestId)) await oldest.close();
      },
      onsessionclosed: (id) => void this.#open.delete(id),
    });
    await this.createServer().connect(transport);
    return transport;
  }
}
