import picomatch from "picomatch";
import { append } from "../../base/collections.ts";
import { folderOf, joinPath } from "../../base/paths.ts";
import { type Dependency, type Manifest, SCOPES } from "./manifests/manifest.ts";

export interface StackDependency extends Dependency {
  /** The manifests that ask for it in this scope. */
  readonly askedBy: readonly string[];
}

/** The manifests of one package system, taken together. */
export interface StackEcosystem {
  readonly name: string;
  readonly manifests: readonly string[];
  readonly requires: readonly string[];
  /** Each once, in its strongest scope, the most asked for first. The project's own packages are left out. */
  readonly dependencies: readonly StackDependency[];
}

export interface WorkspaceLayout {
  readonly path: string;
  /** The members' folders. */
  readonly members: readonly string[];
}

/** `manifests` come shallowest first. A Makefile has commands, and is no stack. */
export function ecosystemsOf(manifests: readonly Manifest[]): StackEcosystem[] {
  return [...Map.groupBy(manifests, ({ ecosystem }) => ecosystem)].filter(([name]) => name !== "Make")
    .map(([name, group]) => {
      const keyOf = (text = "") => name === "Python" ? text.toLowerCase().replace(/[_.]/g, "-") : text;
      const own = new Set(group.map((manifest) => keyOf(manifest.name)));
      const asks = new Map<string, (Dependency & { path: string })[]>();
      for (const { path, dependencies } of group) {
        for (const each of dependencies) {
          if (!own.has(keyOf(each.name))) append(asks, keyOf(each.name), { ...each, path });
        }
      }
      const dependencies = [...asks.values()].map((all): StackDependency => {
        const scope = SCOPES.find((each) => all.some((ask) => ask.scope === each))!;
        const strongest = all.filter((ask) => ask.scope === scope);
        const version = strongest.find((ask) => ask.version)?.version;
        return { name: strongest[0].name, version, scope, askedBy: strongest.map(({ path }) => path) };
      });
      return {
        name,
        manifests: group.map(({ path }) => path),
        requires: group.find(({ requires }) => requires.length > 0)?.requires ?? [],
        dependencies: dependencies.sort((a, b) => b.askedBy.length - a.askedBy.length),
      };
    });
}

/** `folders` are those that hold a manifest, the project's own or not: a workspace may list its examples. */
export function workspacesOf(manifests: readonly Manifest[], folders: readonly string[]): WorkspaceLayout[] {
  return manifests.flatMap(({ path, members = [] }) => {
    const matcher = (patterns: readonly string[]) =>
      picomatch(patterns.flatMap((each) => joinPath(folderOf(path), each.replace(/^!/, "")) || []));
    const isListed = matcher(members.filter((each) => !each.startsWith("!")));
    const isExcluded = matcher(members.filter((each) => each.startsWith("!")));
    const found = members.length === 0 ? [] : folders.filter((each) => isListed(each) && !isExcluded(each));
    return found.length > 0 ? [{ path, members: found }] : [];
  });
}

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
