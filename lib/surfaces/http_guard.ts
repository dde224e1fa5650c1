import { createHash, timingSafeEqual } from "node:crypto";
import {
  hostHeaderValidationResponse,
  localhostAllowedHostnames,
  originValidationResponse,
} from "@modelcontextprotocol/server";
import { collectBytes } from "../base/collections.ts";
import { LIMITS } from "../model/limits.ts";

export function isLoopback(host: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/i.test(host);
}

/** `host` as it stands in a URL. */
export function hostInUrl(host: string): string {
  return host.includes(":") && !host.startsWith("[") ? `[${host}]` : host;
}

export function refusal(status: number, message: string, headers: HeadersInit = {}): Response {
  return Response.json({ jsonrpc: "2.0", id: null, error: { code: -32000, message } }, { status, headers });
}

export function hasToken(request: Request, token: string): boolean {
  const digest = (text: string) => createHash("sha256").update(text).digest();
  return timingSafeEqual(
    digest(/^Bearer +(.*)$/i.exec(request.headers.get("authorization") ?? "")?.[1] ?? ""),
    digest(token),
  );
}

/** Keeps web pages from reaching a server bound to `host`, directly or by rebinding a name to its address. */
export function refuseForeignRequest(request: Request, host: string): Response | undefined {
  const names = [...localhostAllowedHostnames(), hostInUrl(host)];
  // Beyond loopback the server cannot know the names that it goes by, and the token protects it instead.
  return (isLoopback(host) ? hostHeaderValidationResponse(request, names) : undefined) ??
    originValidationResponse(request, names);
}

/** The request's JSON, or the refusal to send. */
export async function readJson(request: Request): Promise<unknown> {
  const tooLarge = () => refusal(413, `A request may have at most ${LIMITS.requestBytes / 2 ** 20} MiB.`);
  if (Number(request.headers.get("content-length")) > LIMITS.requestBytes) return tooLarge();
  const bytes = await collectBytes(request.body ?? [], LIMITS.requestBytes);
  if (!bytes) return tooLarge();
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    return Response.json({
      jsonrpc: "2.0",
      id: null,
      error: { code: -32700, message: "The body is not valid JSON." },
    }, { status: 400 });
  }
}
