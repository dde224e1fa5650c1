import { createHash, timingSafeEqual } from "node:crypto";
import {
  hostHeaderValidationResponse,
  localhostAllowedHostnames,
  originValidationResponse,
} from "@modelcontextprotocol/server";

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
