// Prints the routes of an Express, NestJS, Fastify or Hono application, from its folder: node node.cjs ENTRY
// It turns the folder's TypeScript into CommonJS in place. A package that is not installed becomes a stub.
const fs = require("node:fs"), Module = require("node:module"), path = require("node:path");
const process = require("node:process");
const load = Module.createRequire(path.resolve("package.json"));

const ts = load("typescript");
for (const file of fs.readdirSync(".", { recursive: true })) {
  if (!/(?<!\.d)\.ts$/.test(file) || file.startsWith("node_modules")) continue;
  const compilerOptions = {
    module: "commonjs",
    target: "es2022",
    experimentalDecorators: true,
    esModuleInterop: true,
  };
  const source = fs.readFileSync(file, "utf8").replaceAll("import.meta.dirname", "__dirname");
  fs.writeFileSync(file.replace(/ts$/, "js"), ts.transpileModule(source, { compilerOptions }).outputText);
  fs.rmSync(file);
}
fs.writeFileSync("package.json", "{}");

const stub = new Proxy(function () {}, {
  get: (_, key) => key === "then" ? undefined : key === Symbol.toPrimitive ? () => "" : stub,
  apply: () => stub,
  construct: () => stub,
});
const realLoad = Module._load;
Module._load = function (name, parent, ...rest) {
  try {
    return realLoad.call(this, name, parent, ...rest);
  } catch (error) {
    if (
      error.code !== "MODULE_NOT_FOUND" || name.startsWith(".") || parent.filename.includes("node_modules")
    ) throw error;
    return stub;
  }
};

const print = (method, route, handler = "") =>
  console.log(["ROUTE", method.toUpperCase(), route, handler].join("\t"));
const has = (name) => fs.existsSync(`node_modules/${name}`);

if (has("@nestjs/common")) {
  load("reflect-metadata");
  const { defineMetadata, decorate } = Reflect, real = (all) => all.filter((each) => each && each !== stub);
  Reflect.defineMetadata = (key, value, ...rest) =>
    defineMetadata(key, key === "imports" ? real(value) : value, ...rest);
  Reflect.decorate = (decorators, ...rest) => decorate(real(decorators), ...rest);
}

if (has("express")) {
  // Express keeps only a matcher for the path of a mount, so the path is noted as it is given.
  const express = load("express"),
    router = express.Router.prototype.use ? express.Router.prototype : express.Router;
  const stackOf = (each) => (each._router ?? (each.stack ? each : each.router)).stack;
  for (const owner of [router, express.application]) {
    const use = owner.use;
    owner.use = function (...given) {
      const result = use.apply(this, given),
        all = given.flat(),
        paths = all.filter((each) => typeof each === "string");
      const handlers = all.filter((each) => typeof each === "function");
      stackOf(this).slice(-handlers.length).forEach((layer, i) =>
        layer.mounted = { paths, child: handlers[i] }
      );
      return result;
    };
  }
  const walk = (parent, prefix) => {
    for (const { route, mounted } of stackOf(parent)) {
      if (route) {
        const methods = Object.keys(route.methods), isAny = route.methods._all || methods.length > 20;
        // NestJS adds its middleware as routes.
        if (
          route.stack.every(({ handle }) => has("@nestjs/common") && !Reflect.hasMetadata("path", handle))
        ) continue;
        for (const each of [route.path].flat()) {
          for (const method of isAny ? ["ANY"] : methods) {
            const { name } = route.stack.findLast((layer) => isAny || layer.method === method).handle;
            print(method, prefix + each, name);
          }
        }
      } else if (mounted && mounted.child !== stub && (mounted.child.stack || mounted.child.handle)) {
        for (const each of mounted.paths.length > 0 ? mounted.paths : [""]) {
          walk(mounted.child, prefix + each.replace(/\/$/, ""));
        }
      }
    }
  };
  require("node:http").Server.prototype.listen = function () {
    walk(this.listeners("request")[0], "");
    process.exit();
  };
}

if (has("fastify")) {
  require("node:diagnostics_channel").subscribe("fastify.initialization", ({ fastify }) => {
    fastify.addHook("onRoute", ({ method, url, handler }) => {
      Error.stackTraceLimit = 30;
      const caller = new Error().stack.split("\n").slice(2).find((line) =>
        !/node_modules\/(fastify|avvio)\//.test(line)
      );
      for (const each of [method].flat()) {
        if (each !== "HEAD") {
          print(
            each,
            url,
            caller.includes("node_modules") ? "(library)" : handler.name.replace(/^handler$/, ""),
          );
        }
      }
    });
    fastify.listen = async () => {
      await fastify.after();
      process.exit();
    };
  });
}

const entry = load(path.resolve(process.argv[2]));
if (has("hono")) {
  for (const { method, path, name, isMiddleware } of load("hono/dev").inspectRoutes(entry.default)) {
    if (!isMiddleware) print(method === "ALL" ? "ANY" : method, path, name.replace("[handler]", ""));
  }
}
