import { hashName } from "../../base/words.ts";
import type { IndexedFile } from "../../index/indexed_file.ts";

const MODULES =
  /^(fastapi|flask|express|hono|fastify|axum|@nestjs|next\/server|org\.springframework\.web\.bind|Microsoft\.AspNetCore|github\.com\/(gin-gonic|go-chi))\b/;
const PATHS = /(^|[/._])(controllers?|views|handlers?|routes?)[/.]|Controller\./;

/** A cheap guess, by which an answer that only decorates handlers can skip reading the routes. */
export function mayHoldHandlers({ path, role, parsed }: IndexedFile): boolean {
  return role === "source" &&
    (PATHS.test(path) || parsed.uses.has(hashName("HandleFunc")) ||
      parsed.imports.some(({ specifier }) => MODULES.test(specifier)));
}
