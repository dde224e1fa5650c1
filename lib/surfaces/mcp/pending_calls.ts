import type { JSONRPCMessage, Transport } from "@modelcontextprotocol/server";

/** The requests that have been received and not yet answered, so that a server can finish them before it ends. */
export class PendingCalls {
  readonly #open = new Set<PromiseWithResolvers<void>>();

  /** Call it once the transport has its `onmessage`. */
  watch(transport: Transport): void {
    const calls = new Map<unknown, PromiseWithResolvers<void>>();
    const settle = (id: unknown) => {
      calls.get(id)?.resolve();
      this.#open.delete(calls.get(id)!);
      calls.delete(id);
    };
    const { onmessage, onclose } = transport, send = transport.send.bind(transport);
    transport.onmessage = (message: JSONRPCMessage, extra) => {
      if ("method" in message && message.method === "notifications/cancelled") {
        settle(message.params?.requestId);
      } // A subscription is never answered.
      else if ("method" in message && "id" in message && message.method !== "subscriptions/listen") {
        settle(message.id);
        calls.set(message.id, Promise.withResolvers());
        this.#open.add(calls.get(message.id)!);
      }
      onmessage?.(message, extra);
    };
    transport.send = (message, options) =>
      send(message, options).finally(() => "method" in message || settle(message.id));
    transport.onclose = () => {
      [...calls.keys()].forEach(settle);
      onclose?.();
    };
  }

  async finished(): Promise<void> {
    await Promise.all(this.#open.values().map(({ promise }) => promise));
  }
}
