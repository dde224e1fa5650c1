/** What a client says of itself: its name and its open folders. Each revision of the protocol has its own way. */
import { AsyncLocalStorage } from "node:async_hooks";
import { posix, win32 } from "node:path";
import {
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  type ClientCapabilities,
  type Implementation,
  inputRequired,
  type InputRequiredResult,
  type Server,
  type ServerContext,
  specTypeSchemas,
} from "@modelcontextprotocol/server";
import { messageOf, RepoloreError } from "../../base/errors.ts";

const ROOTS_TIMEOUT_MS = 3000;
/** After so many in a row, calls go on asking but no longer wait. */
const MOST_MISSES = 3;

/** From revision 2026-07-28 on, each request carries what `initialize` used to. */
interface Envelope {
  readonly [CLIENT_INFO_META_KEY]?: Implementation;
  readonly [CLIENT_CAPABILITIES_META_KEY]?: ClientCapabilities;
}

interface Request {
  readonly envelope?: Envelope;
  readonly inputResponses?: Record<string, unknown>;
  roots?: Promise<string[]>;
  needsRoots?: boolean;
}

/** The protocol asks for `file://` URIs, but Cursor has sent bare paths, on Windows as `/c:/…`. */
export function foldersIn(reply: unknown, os: string = Deno.build.os): string[] {
  const { roots } = (reply ?? {}) as { roots?: unknown };
  return (Array.isArray(roots) ? roots : []).map((root) => String(root?.uri))
    .map((uri) => os === "windows" ? uri.replace(/^\/(?=[a-z]:)/i, "") : uri)
    .filter((uri) => uri.startsWith("file://") || (os === "windows" ? win32 : posix).isAbsolute(uri));
}

export class Caller {
  readonly #current = new AsyncLocalStorage<Request>();
  /** The last reply, for a call that gets none. */
  #listed: string[] = [];
  #misses = 0;

  constructor(private readonly server: Server) {
    server.setNotificationHandler("notifications/roots/list_changed", () => {
      this.#misses = 0;
    });
  }

  /** Runs a handler. If it turns out to need roots that only a retry can bring, the answer is a request for them. */
  async answer<T>({ mcpReq }: ServerContext, handle: () => Promise<T>): Promise<T | InputRequiredResult> {
    const request: Request = { envelope: mcpReq.envelope, inputResponses: mcpReq.inputResponses };
    try {
      const result = await this.#current.run(request, handle);
      if (!request.needsRoots) return result;
    } catch (error) {
      if (!request.needsRoots) throw error;
    }
    return inputRequired({ inputRequests: { roots: inputRequired.listRoots() } });
  }

  readonly name = (): string | undefined =>
    (this.#current.getStore()?.envelope?.[CLIENT_INFO_META_KEY] ?? this.server.getClientVersion())?.name;

  /** One request gets one answer, however often it asks. */
  readonly roots = (): Promise<string[]> => {
    const request = this.#current.getStore() ?? {};
    return request.roots ??= this.#rootsFor(request);
  };

  async #rootsFor(request: Request): Promise<string[]> {
    const capabilities = request.envelope?.[CLIENT_CAPABILITIES_META_KEY];
    if (!(capabilities ?? this.server.getClientCapabilities())?.roots) return [];
    if (!capabilities) {
      // Each call asks: a client may enter a worktree without saying that its roots have changed.
      const listed = this.#ask();
      return this.#misses < MOST_MISSES ? await listed : this.#listed;
    }
    if (request.inputResponses) return foldersIn(request.inputResponses.roots);
    // Failing stops the tool before it reads, or writes to, a folder that was not meant.
    request.needsRoots = true;
    throw new RepoloreError("invalid_argument", "The client has not listed its roots yet.");
  }

  async #ask(): Promise<string[]> {
    try {
      // `listRoots` would refuse the whole reply for one bare path.
      const reply = await this.server.request({ method: "roots/list" }, specTypeSchemas.Result, {
        timeout: ROOTS_TIMEOUT_MS,
      });
      this.#misses = 0;
      return this.#listed = foldersIn(reply);
    } catch (error) {
      this.#misses++;
      console.error(
        `repolore: the client did not list its roots (${messageOf(error)}); this call uses ${
          this.#listed[0] ?? "the default folder"
        }.`,
      );
      return this.#listed;
    }
  }
}
