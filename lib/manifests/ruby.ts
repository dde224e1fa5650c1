/** Gemfiles and gemspecs are programs, which are never run: only literal declarations are read. */
import { type Dependency, type ManifestReader, needs } from "./manifest.ts";

const NAME_AND_VERSION = String.raw`[ \t(]*["']([^"'\n]+)["'](?:[ \t]*,[ \t]*\[?["']([^"'\n]+)["'])?`;
const GEM = new RegExp(String.raw`^\s*gem\b${NAME_AND_VERSION}`);
const SPEC_DEPENDENCY = new RegExp(String.raw`^[^#\n]*\.add_(\w+_)?dependency${NAME_AND_VERSION}`, "gm");
const DEVELOPMENT_GROUP = /\bgroups?\b(?!.*production).*\b(development|test|docs?|lint)\b/;
const OPENS_BLOCK = /\bdo(\s*\|.*\|)?\s*(#.*)?$|^\s*(if|unless|case|begin|def)\b/;

export const gemfile: ManifestReader = {
  ecosystem: "Ruby",
  matches: /\/(Gemfile|gems\.rb)$/,
  read({ text, has }) {
    const dependencies: Dependency[] = [];
    const blocks: string[] = [];
    for (const line of text.split("\n").filter((each) => !/^\s*#/.test(each))) {
      const [, name, version] = GEM.exec(line) ?? [];
      const isDevelopment = [line, ...blocks].some((each) => DEVELOPMENT_GROUP.test(each));
      if (name) dependencies.push({ name, version, scope: isDevelopment ? "dev" : "runtime" });
      else if (OPENS_BLOCK.test(line)) blocks.push(line);
      else if (/^\s*end\b/.test(line)) blocks.pop();
    }
    const test = has(".rspec") || has("spec/spec_helper.rb")
      ? "bundle exec rspec"
      : has("bin/rails")
      ? "bin/rails test"
      : has("Rakefile") && has("test/test_helper.rb") && "bundle exec rake test";
    return {
      requires: [needs("Ruby", /^ruby[ (]+["']([^"']+)/m.exec(text)?.[1])],
      dependencies,
      entries: [{ type: "server", declared: "Rack application", candidates: ["config.ru"] }],
      // Without Ruby to run, a Gemfile only pins tools, such as a formatter.
      tasks: !test && !["Rakefile", "config.ru", "_config.yml"].some(has) ? [] : [
        { goal: "install", command: "bundle install" },
        ...test ? [{ goal: "test" as const, command: test }] : [],
        ...has("bin/rails") ? [{ goal: "run" as const, command: "bin/rails server" }] : [],
      ],
    };
  },
};

export const gemspec: ManifestReader = {
  ecosystem: "Ruby",
  matches: /\.gemspec$/,
  read({ text }) {
    const field = (key: string) => text.match(`\\.${key}\\s*=\\s*(["'])(.+?)\\1`)?.[2];
    const name = field("name");
    return {
      name,
      version: field("version"),
      description: field("summary"),
      requires: [needs("Ruby", field("required_ruby_version"))],
      dependencies: [...text.matchAll(SPEC_DEPENDENCY)].map(([, kind, name, version]) => ({
        name,
        version,
        scope: kind === "development_" ? "dev" : "runtime",
      })),
      entries: name
        ? [
          { type: "bin", declared: `executable ${name}`, candidates: [`exe/${name}`, `bin/${name}`] },
          { type: "export", declared: `gem ${name}`, candidates: [`lib/${name}.rb`] },
        ]
        : [],
    };
  },
};
