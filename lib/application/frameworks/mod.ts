import type { IndexedFile } from "../../index/indexed_file.ts";
import { ASP_NET } from "./aspnet.ts";
import { AXUM } from "./axum.ts";
import { DJANGO } from "./django.ts";
import { NEXTJS, SVELTEKIT } from "./folders.ts";
import type { Framework } from "./framework.ts";
import { CHI, ECHO, GIN, NET_HTTP } from "./go.ts";
import { KTOR } from "./ktor.ts";
import { LARAVEL } from "./laravel.ts";
import { NESTJS } from "./nestjs.ts";
import { EXPRESS, FASTIFY, HONO } from "./node.ts";
import { PHOENIX } from "./phoenix.ts";
import { CELERY, FASTAPI, FLASK } from "./python.ts";
import { RAILS } from "./rails.ts";
import { SPRING } from "./spring.ts";

/** Of two that claim one declaration, the earlier has it. */
export const FRAMEWORKS: readonly Framework[] = [
  FASTAPI,
  FLASK,
  DJANGO,
  CELERY,
  EXPRESS,
  HONO,
  FASTIFY,
  NESTJS,
  NEXTJS,
  SVELTEKIT,
  SPRING,
  KTOR,
  ASP_NET,
  GIN,
  ECHO,
  CHI,
  NET_HTTP,
  AXUM,
  PHOENIX,
  RAILS,
  LARAVEL,
];

const HANDLER_PATHS = /(^|[/._])(controllers?|views|handlers?|routes?)[/.]|Controller\./;

export function mayHoldHandlers(file: IndexedFile): boolean {
  return file.role === "source" &&
    (HANDLER_PATHS.test(file.path) || FRAMEWORKS.some((each) => each.hasHandlers?.(file)));
}
