import type { Dependency } from "../../manifests/manifest.ts";

const WELL_KNOWN: Readonly<Record<string, string>> = {
  Frameworks:
    `React=react; Next.js=next; Vue=vue; Nuxt=nuxt; Svelte=svelte; Angular=@angular/core; Astro=astro;
    Solid=solid-js; React Native=react-native; Electron=electron; Express=express; Fastify=fastify; Koa=koa;
    Hono=hono; NestJS=@nestjs/core; Tailwind CSS=tailwindcss; Django=django; Flask=flask; FastAPI=fastapi;
    Celery=celery; PyTorch=torch; TensorFlow=tensorflow; NumPy=numpy; pandas=pandas; Rails=rails; Sinatra=sinatra;
    Laravel=laravel/framework; Symfony=symfony/framework-bundle; Gin=github.com/gin-gonic/gin;
    Echo=github.com/labstack/echo; chi=github.com/go-chi/chi;
    Cobra=github.com/spf13/cobra; gRPC=google.golang.org/grpc; Tokio=tokio; Axum=axum;
    Actix Web=actix-web; Spring Boot=org.springframework.boot; Quarkus=io.quarkus; Ktor=io.ktor; Qt=qt5 qt6; Boost=boost`,
  Storage:
    `PostgreSQL=pg postgres psycopg psycopg2 psycopg2-binary asyncpg github.com/jackc/pgx github.com/lib/pq
    org.postgresql npgsql; MySQL=mysql mysql2 pymysql mysqlclient github.com/go-sql-driver/mysql com.mysql;
    SQLite=sqlite3 better-sqlite3 rusqlite github.com/mattn/go-sqlite3; MongoDB=mongodb mongoose pymongo;
    Redis=redis ioredis github.com/redis/go-redis; Prisma=@prisma/client; Drizzle=drizzle-orm; TypeORM=typeorm;
    SQLAlchemy=sqlalchemy; SQLModel=sqlmodel; GORM=gorm.io/gorm; Diesel=diesel; SQLx=sqlx; Hibernate=org.hibernate org.hibernate.orm;
    Entity Framework=microsoft.entityframeworkcore microsoft.entityframeworkcore.relational`,
  Testing:
    `Vitest=vitest; Jest=jest; Mocha=mocha; Playwright=@playwright/test; Cypress=cypress; pytest=pytest;
    tox=tox; JUnit=junit org.junit.jupiter; Mockito=org.mockito; Testify=github.com/stretchr/testify; xUnit=xunit;
    NUnit=nunit; RSpec=rspec rspec-rails; Minitest=minitest; PHPUnit=phpunit/phpunit; GoogleTest=gtest googletest`,
  Tooling:
    `TypeScript=typescript; Vite=vite; webpack=webpack; esbuild=esbuild; Rollup=rollup; Turborepo=turbo;
    ESLint=eslint; Prettier=prettier; Biome=@biomejs/biome; Ruff=ruff; Black=black; mypy=mypy; Sphinx=sphinx;
    RuboCop=rubocop`,
};

/** Well-known names among the dependencies, by what they are for. */
export function notableOf(
  ecosystems: readonly { dependencies: readonly Dependency[] }[],
): { kind: string; names: string[] }[] {
  const keysOf = (dependencies: readonly Dependency[]) =>
    new Set(dependencies.map(({ name }) => name.toLowerCase().replace(/:.*|\/v\d+$/, "")));
  const all = ecosystems.flatMap(({ dependencies }) => dependencies);
  const any = keysOf(all);
  // A framework that only the tests use, or that is merely supported, is not what the project stands on.
  const needed = keysOf(all.filter(({ scope }) => scope === "runtime" || scope === "peer"));
  return Object.entries(WELL_KNOWN).map(([kind, table]) => ({
    kind,
    names: table.split(";").map((row) => row.trim().split("=")).filter(([, keys]) =>
      keys.split(/\s+/).some((key) => (kind === "Testing" || kind === "Tooling" ? any : needed).has(key))
    ).map(([name]) => name),
  })).filter(({ names }) => names.length > 0);
}
