/** For each kind: a manifest, and its dependencies as `scope name version`. */
export const MANIFESTS: Record<string, [text: string, dependencies: string[]]> = {
  "package.json": [
    `{"name": "a", "dependencies": {"koa": "^2"}, "peerDependencies": {"react": "*"}, "devDependencies": {"jest": "29"}}`,
    ["runtime koa ^2", "peer react *", "dev jest 29"],
  ],
  "deno.jsonc": [
    `{\n// pinned\n"imports": {"path": "jsr:@std/path@1.0.2", "y": "npm:yaml@2/util", "@/": "./src/"},}`,
    ["runtime @std/path 1.0.2", "runtime yaml 2"],
  ],
  "pyproject.toml": [
    `[project]
name = "a"
dependencies = ["click>=8.1", "uvicorn[standard] ; os_name == 'posix'"]
optional-dependencies = { fast = ["orjson"], test = ["pytest"] }
[tool.poetry.dependencies]
python = "^3.11"
rich = { version = "13", optional = true }
`,
    ["runtime click >=8.1", "runtime uvicorn", "optional rich 13", "optional orjson", "dev pytest"],
  ],
  "requirements.txt": [
    "# web\n-r base.txt\nDjango==5.0 \\\n    --hash=sha256:00\nhttpx >= 0.2, <1  # client\n-e .\n",
    ["runtime Django ==5.0", "runtime httpx >= 0.2, <1"],
  ],
  "requirements-dev.txt": ["black\n", ["dev black"]],
  "Pipfile": [`[packages]\nflask = "*"\n[dev-packages]\nmypy = "*"\n`, ["runtime flask *", "dev mypy *"]],
  "setup.cfg": [
    "[metadata]\nname = a\n[options]\ninstall_requires =\n    attrs>=21\n    # old\n    six\n[options.extras_require]\ntests = pytest\n",
    ["runtime attrs >=21", "runtime six", "dev pytest"],
  ],
  "setup.py": [
    `from setuptools import setup\nNEEDS = ["idna>=2", "a[b]"]\nsetup(name="c", install_requires=NEEDS)\n`,
    ["runtime idna >=2", "runtime a"],
  ],
  "go.mod": [
    "module example.com/a\n\ngo 1.22\n\nrequire example.com/one v1.0.0\nrequire (\n\texample.com/two v2.1.0 // (why)\n\texample.com/far v0.1.0 // indirect\n)\n",
    ["runtime example.com/one v1.0.0", "runtime example.com/two v2.1.0"],
  ],
  "Cargo.toml": [
    `[package]\nname = "a"\n[dependencies]\nlog = "0.4"\nser = { package = "serde", optional = true }\n[target.'cfg(unix)'.dependencies]\nlibc = "0.2"\n[dev-dependencies]\ninsta = "1"\n`,
    ["runtime log 0.4", "optional serde", "dev insta 1", "runtime libc 0.2"],
  ],
  "pom.xml": [
    `<?xml version="1.0"?>\n<project><artifactId>a</artifactId><properties><v>1.10</v></properties>
<dependencyManagement><dependencies><dependency><groupId>no</groupId><artifactId>no</artifactId></dependency></dependencies></dependencyManagement>
<dependencies><dependency><groupId>g</groupId><artifactId>x</artifactId><version>\${v}</version></dependency>
<dependency><groupId>junit</groupId><artifactId>junit</artifactId><scope>test</scope></dependency></dependencies></project>`,
    ["runtime g:x 1.10", "dev junit:junit"],
  ],
  "build.gradle.kts": [
    `dependencies {\n  implementation("g:x:1.2")\n  // api("no:no")\n  api(project(":core"))\n  testImplementation(group = "j", name = "u")\n}\n`,
    ["runtime g:x 1.2", "dev j:u"],
  ],
  "App.csproj": [
    `<Project><ItemGroup><PackageReference Include="Serilog" Version="3.0" /></ItemGroup>
<ItemGroup><PackageReference Include="Lint" PrivateAssets="All"><Version>1</Version></PackageReference></ItemGroup></Project>`,
    ["runtime Serilog 3.0", "build Lint 1"],
  ],
  "Gemfile": [
    `gem "rails", "~> 7.1"\ngroup :development, :test do\n  if ENV["CI"]\n    gem "ci"\n  end\n  gem 'rspec'\nend\n# gem "no"\ngem "pg"\n`,
    ["runtime rails ~> 7.1", "dev ci", "dev rspec", "runtime pg"],
  ],
  "a.gemspec": [
    `Gem::Specification.new do |s|\n  s.add_dependency "rack", ">= 3"\n  s.add_development_dependency("rake")\nend\n`,
    ["runtime rack >= 3", "dev rake"],
  ],
  "composer.json": [
    `{"require": {"php": ">=8.2", "monolog/monolog": "^3"}, "require-dev": {"phpunit/phpunit": "^11"}}`,
    ["runtime monolog/monolog ^3", "dev phpunit/phpunit ^11"],
  ],
  "CMakeLists.txt": [
    "project(a VERSION 1.0)\nFIND_PACKAGE(ZLIB 1.2\n  REQUIRED)\n# find_package(No)\nfind_package(Doxygen)\n",
    ["runtime ZLIB 1.2", "optional Doxygen"],
  ],
};

export const BROKEN: Record<string, string> = {
  "package.json": `{"name": "a",\n "dependencies": {`,
  "composer.json": "[1]",
  "pyproject.toml": "[project\nname = 1",
  "setup.cfg": "<<<<<<< HEAD\n",
  "requirements.txt": "flask\n<<<<<<< HEAD\n",
  "go.mod": "module a\nrequire (\n\tb v1\n",
  "pom.xml": "<project><a></project>",
  "App.csproj": "<Project",
  "Dockerfile": "RUN true\n",
  "compose.yaml": "services: [\n",
  ".github/workflows/ci.yml": "on: push\njobs:\n\ta: b\n",
};
