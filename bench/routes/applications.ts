/** The judged applications, and how each is loaded into its framework. */

/**
 * Two shell scripts, run in a scratch copy. `$JUDGES` is the folder beside this file, `$TOOLS` one that all copies
 * share, and `checkout OWNER+NAME COMMIT` puts a repository of CLONES there.
 */
export interface Judge {
  /** May use the network, and runs none of the application's code. */
  readonly install: string;
  /** Has no network. Prints lines of `ROUTE`, method, path, handler and name, with tabs between them. */
  readonly list: string;
}

export interface Application extends Judge {
  readonly framework: string;
  /** `OWNER/NAME`, or the folder of a sample in `tests/fixtures/routes/`. */
  readonly name: string;
  readonly commit?: string;
  /** The part of the repository that is the application. */
  readonly folder?: string;
}

/** Those that serve `/a` and `/a/` alike, or list them alike. */
export const IGNORE_FINAL_SLASH = ["Express", "NestJS", "Fastify", "Next.js", "SvelteKit", "ASP.NET", "chi"];

const python = (version: string, packages: string, target: string, variables = ""): Judge => ({
  install: `uv venv -q -p ${version} .venv && uv pip install -q ${packages}`,
  list: `${variables} .venv/bin/python $JUDGES/python.py ${target}`,
});
const npm = (packages: string) =>
  `npm install --silent --ignore-scripts --legacy-peer-deps --omit=dev ${packages}`;
const only = (packages: string) =>
  `rm -f {,../}package{,-lock}.json; echo {} > package.json; ${npm(packages)}`;
const node = (packages: string, entry: string): Judge => ({
  install: only(`typescript@5 ${packages}`),
  list: `node $JUDGES/node.cjs ${entry}`,
});
const NEST = "@nestjs/core@11 @nestjs/common@11 @nestjs/platform-express@11 reflect-metadata rxjs";
const NEXT: Judge = {
  install: only("next@15.5 react react-dom typescript@5"),
  list: "node $JUDGES/folders.cjs",
};
const svelteKit = (more = ""): Judge => ({
  install: `${only(`@sveltejs/kit@2.20 svelte@5 vite@6 ${more}`)}; npm pkg set type=module`,
  list: "node $JUDGES/folders.cjs",
});
const CLASSPATH = "mvn -q dependency:build-classpath -Dmdep.outputFile=classpath -Dmdep.includeScope=runtime";
const spring = (main: string): Judge => ({
  install: CLASSPATH,
  list: `javac -parameters -proc:none -cp $(cat classpath) -d classes $(find src/main/java -name '*.java')
    java -XX:TieredStopAtLevel=1 -cp classes:src/main/resources:$(cat classpath) $JUDGES/Spring.java ${main}`,
});
const aspNet = (flags = ""): Judge => ({
  install:
    "rm -f global.json; cp -r $JUDGES/aspnet $TOOLS/ && dotnet build -v q --disable-build-servers --source . $TOOLS/aspnet -o $TOOLS/aspnet/bin",
  list: `dotnet $TOOLS/aspnet/bin/Judge.dll ${flags}`,
});
const go = (main = ".", before = ""): Judge => ({
  install: `${before}\nbash $JUDGES/go.sh ${main}`,
  list: "./judged",
});
const axum = (before = ""): Judge => ({
  install:
    `${before}\nsed -i 's/axum::serve(listener, app).*/let app: Router = app; println!("{app:?}");/' src/main.rs && cargo fetch -q`,
  list:
    "CARGO_PROFILE_DEV_DEBUG=0 CARGO_TARGET_DIR=$TOOLS/cargo cargo run -q --offline | python3 $JUDGES/axum.py",
});
const ktor = (module: string, ...libraries: string[]): Judge => ({
  install: `sed 's|<!-- more -->|${
    libraries.map((name) =>
      name.replace(
        /(.*):(.*):(.*)/,
        "<dependency><groupId>$1</groupId><artifactId>$2</artifactId><version>$3</version></dependency>",
      )
    ).join("")
  }|' $JUDGES/ktor/pom.xml > pom.xml
    cp $JUDGES/ktor/Judge.kt src/main/kotlin/ && ${CLASSPATH} kotlin:compile`,
  list: `java -cp target/classes:src/main/resources:$(cat classpath) JudgeKt ${module}`,
});
const phoenix = (router: string): Judge => ({
  install: `[ -d $TOOLS/beams ] && exit
    checkout phoenixframework+phoenix v1.7.14; checkout elixir-plug+plug v1.16.1; cd $TOOLS
    elixirc -o beams plug/lib/plug/router/utils.ex phoenix/lib/phoenix/{naming.ex,router.ex,router/{helpers,resource,route,scope}.ex} \
      plug/lib/plug/{conn.ex,conn/{status,unfetched,wrapper_error}.ex,builder.ex,exceptions.ex} plug/lib/plug.ex`,
  list: `for each in dev test; do elixir -pa $TOOLS/beams $JUDGES/phoenix.exs ${router} $each; done`,
});
const RAILS: Judge = { install: "", list: "rm -f Gemfile*; ruby $JUDGES/rails.rb" };
const laravel = (provider = ""): Judge => ({
  install:
    "checkout laravel+framework v11.45.3; [ -d $TOOLS/php ] || micromamba create -qy -p $TOOLS/php -c conda-forge 'php>=8.3'",
  list: `$TOOLS/php/bin/php -d include_path=/usr/share/php $JUDGES/laravel.php $TOOLS/framework ${provider}`,
});

const sample = (framework: string, name: string, judge: Judge): Application => ({
  framework,
  name,
  ...judge,
});
const real = (framework: string, place: string, judge: Judge): Application => {
  const [name, commit, folder] = place.split(" ");
  return { framework, name, commit, folder, ...judge };
};

export const APPLICATIONS: readonly Application[] = [
  sample("FastAPI", "fastapi", python("3.12", "fastapi", "fastapi main:app")),
  real(
    "FastAPI",
    "mealie-recipes/mealie b5643a939946",
    python(
      "3.12",
      `$(python3 -c 'import tomllib; print(*(p["name"] + "==" + p["version"] for p in tomllib.load(open("poetry.lock", "rb"))["package"] if p["name"] != "python-ldap"))')
      mkdir -p ldap; echo 'LDAPObject = None' | tee ldap/{__init__,ldapobject,filter}.py`,
      "fastapi mealie.app:app",
      "touch frontend/static/index.html; PRODUCTION=true DATA_DIR=$PWD/data STATIC_FILES=$PWD/frontend/static",
    ),
  ),
  real("FastAPI", "fastapi/full-stack-fastapi-template 68adb40d3742", {
    install:
      "micromamba create -qy -p $TOOLS/python -c conda-forge python=3.14; cd backend; uv venv -q -p $TOOLS/python .venv && uv pip install -q -r pyproject.toml",
    list:
      "cd backend; mkdir -p app/frontend; FASTAPI_ENV=development .venv/bin/python $JUDGES/python.py fastapi app.main:app",
  }),
  sample("Flask", "flask", python("3.12", "flask", "flask 'main:create_app()'")),
  real(
    "Flask",
    "miguelgrinberg/microblog a975ef648643",
    python("3.11", "-r requirements.txt", "flask microblog:app"),
  ),
  sample("Django", "django", python("3.12", "django djangorestframework", "django harbour.settings")),
  real(
    "Django",
    "healthchecks/healthchecks 29b5ec251059",
    python("3.12", "-r requirements.txt", "django hc.settings"),
  ),
  sample("Express", "express", node("express@5", "main.js")),
  real(
    "Express",
    "gothinkster/node-express-realworld-example-app 30b68e1e8814",
    node("express@4", "src/main.js"),
  ),
  sample("Hono", "hono", node("hono@4", "main.js")),
  real("Hono", "honojs/examples 50da66a7b477 basic", node("hono@4", "src/index.js")),
  sample("Fastify", "fastify", node("fastify@5 fastify-plugin@5 @fastify/autoload@6", "main.js")),
  real("Fastify", "fastify/demo 1f50cc1dc6c2", {
    install: `npm pkg delete devDependencies type; rm -f package-lock.json; ${npm("typescript@5")}`,
    list: "set -a; . ./.env.example; COOKIE_SECRET=$(printf %032d 0); node $JUDGES/node.cjs src/server.js",
  }),
  sample("NestJS", "nestjs", node(NEST, "main.js")),
  real("NestJS", "lujakob/nestjs-realworld-example-app c1c2cc4e448b", {
    ...node(NEST, "src/main.js"),
    install: `cp src/config.ts.example src/config.ts; ${only(`typescript@5 ${NEST}`)}`,
  }),
  sample("Next.js", "nextjs", NEXT),
  real("Next.js", "vercel/commerce 5542649d5b47", { ...NEXT, list: `rm next.config.ts; ${NEXT.list}` }),
  sample("SvelteKit", "sveltekit", svelteKit()),
  real("SvelteKit", "sveltejs/realworld e80873cac4e6", svelteKit("@sveltejs/adapter-vercel@5")),
  sample("Spring", "spring", spring("harbour.Harbour")),
  real(
    "Spring",
    "spring-projects/spring-petclinic edf4db28affc",
    spring("org.springframework.samples.petclinic.PetClinicApplication"),
  ),
  sample("ASP.NET", "aspnet", aspNet()),
  real("ASP.NET", "jellyfin/jellyfin c3ed1407ca69", {
    ...aspNet(),
    list: `cp $(grep -rl ': ControllerBase' MediaBrowser.*) Jellyfin.Api; cd Jellyfin.Api; ${
      aspNet("--controllers").list
    }`,
  }),
  sample("net/http", "nethttp", go()),
  real(
    "net/http",
    "mccutchen/go-httpbin 697b6e3b326e",
    go(
      "./cmd/go-httpbin",
      "sed -i 's/^\\tvar handler http.Handler$/\\thttp.ListRoutes(mux)\\n&/' httpbin/httpbin.go",
    ),
  ),
  sample("gin", "gin", go()),
  real("gin", "gothinkster/golang-gin-realworld-example-app 728cb04bfefc", go(".", "export CGO_CFLAGS=-O0")),
  sample("chi", "chi", go()),
  real(
    "chi",
    "go-chi/chi 735ae2b87f8c _examples/todos-resource",
    go(".", "rm -f go.mod go.sum; go mod init todos"),
  ),
  sample("Echo", "echo", go()),
  real("Echo", "xesina/golang-echo-realworld-example-app 2afa470f1b1d", go(".", "export CGO_CFLAGS=-O0")),
  sample("axum", "axum", axum()),
  real(
    "axum",
    "tokio-rs/axum 3d78036dcac2 examples/todos",
    axum(`sed -i 's/^axum = .*/axum = "0.8"/' Cargo.toml`),
  ),
  sample("Ktor", "ktor", ktor("harbour.HarbourKt module")),
  real(
    "Ktor",
    "ktorio/ktor-samples 42a258b59afd redirect-with-exception",
    ktor(
      "io.ktor.samples.redirectwithexception.RedirectWithExceptionApplicationKt module",
      ...["netty", "html-builder", "sessions", "status-pages"].map((name) =>
        `io.ktor:ktor-server-${name}-jvm:3.1.3`
      ),
    ),
  ),
  sample("Phoenix", "phoenix", phoenix("lib/harbour_web/router.ex")),
  real("Phoenix", "hexpm/hexpm dee4f9b235f2", phoenix("lib/hexpm_web/router.ex")),
  sample("Rails", "rails", RAILS),
  real("Rails", "lobsters/lobsters 57268d762e1c", RAILS),
  sample("Laravel", "laravel", laravel()),
  real(
    "Laravel",
    "BookStackApp/BookStack 6f1c54d018f7",
    laravel("'BookStack\\App\\Providers\\RouteServiceProvider'"),
  ),
  // These were judged once before any rule had seen them.
  real(
    "Django",
    "sissbruecker/linkding 65813a75404b",
    python(
      "3.12",
      "beautifulsoup4 bleach bleach-allowlist django djangorestframework huey markdown mozilla-django-oidc requests waybackpy django-debug-toolbar",
      "django bookmarks.settings",
      "mkdir -p data;",
    ),
  ),
  real("ASP.NET", "Kareadita/Kavita ed7e9d4a6e85", {
    ...aspNet(),
    list: `cd API; ${aspNet("--controllers").list}`,
  }),
  real("Rails", "redmine/redmine 890812e49cc6", RAILS),
  real("Laravel", "koel/koel 41cab99feeaf", laravel()),
];
