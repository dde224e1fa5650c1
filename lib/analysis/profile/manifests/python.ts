import { stringOf, stringsOf, type Table, tableOf } from "../../../languages/manifests.ts";
import { identityOf } from "./javascript.ts";
import {
  type DeclaredCommand,
  type DeclaredEntry,
  dependenciesOf,
  type Dependency,
  type DependencyScope,
  lineOf,
  type ManifestFile,
  type ManifestReader,
  needs,
} from "./manifest.ts";
import { moduleFiles } from "./launch.ts";
import { parseToml } from "./parsers.ts";

const REQUIREMENT =
  /^([A-Za-z0-9][\w.-]*)\s*(?:\[[^\]]*\])?\s*(\(?[<>=!~][^;#\\]*?|@[^;]*?)?\s*(?:[;#\\].*|\s--.*)?$/;
const DEVELOPMENT_WORD = /(^|[^a-z])(dev|develop|development|tests?|testing|lint|docs?|ci|typing)([^a-z]|$)/i;

function requirements(lines: readonly string[], scope: DependencyScope): Dependency[] {
  return lines.flatMap((line) => {
    const [, name, version] = REQUIREMENT.exec(line.trim()) ?? [];
    return name ? [{ name, version: version?.replace(/^\(|\)$/g, ""), scope }] : [];
  });
}

/** An extra named `test` or `docs` is for those who work on the package, not for its users. */
function extras(groups: Table): Dependency[] {
  return Object.entries(groups).flatMap(([group, lines]) =>
    requirements(stringsOf(lines), DEVELOPMENT_WORD.test(group) ? "dev" : "optional")
  );
}

function entriesOf(text: string, name: string | undefined, scripts: Table): DeclaredEntry[] {
  const commands = Object.entries(scripts).flatMap(([command, target]): DeclaredEntry[] =>
    typeof target !== "string" ? [] : [{
      type: "cli",
      declared: `${command} = ${target}`,
      candidates: moduleFiles(target.split(":")[0].trim()),
      line: lineOf(text, target),
    }]
  );
  if (!name) return commands;
  const candidates = moduleFiles(name.toLowerCase().replaceAll("-", "_"));
  return [...commands, { type: "export", declared: `package ${name}`, candidates }];
}

function servedApplication(text: string, target: unknown): DeclaredEntry[] {
  if (typeof target !== "string") return [];
  const candidates = moduleFiles(target.split(":")[0]);
  return [{ type: "server", declared: `entrypoint = ${target}`, candidates, line: lineOf(text, target) }];
}

/** What a Django project's own script does. */
function djangoTasks({ has }: Pick<ManifestFile, "has">, runner = ""): DeclaredCommand[] {
  const manage = `${runner}python manage.py`;
  return has("manage.py")
    ? [{ goal: "test", command: `${manage} test` }, { goal: "run", command: `${manage} runserver` }]
    : [];
}

function tasksOf(file: ManifestFile, tools: Table, dependencies: readonly Dependency[]): DeclaredCommand[] {
  const uses = (tool: string) =>
    tool in tools || dependencies.some(({ name }) => name.toLowerCase() === tool);
  const manager = ["uv", "poetry", "pdm"].find((each) => file.hasAbove(`${each}.lock`) || each in tools);
  const run = (goal: DeclaredCommand["goal"], command: string, tool: string): DeclaredCommand => ({
    goal,
    command: manager ? `${manager} run ${command}` : command,
    line: lineOf(file.text, `[tool.${tool}`),
  });
  const install = manager === "uv" ? "uv sync" : manager ? `${manager} install` : "pip install -e .";
  return [
    { goal: "install", command: install },
    ...uses("pytest") || file.has("pytest.ini") ? [run("test", "pytest", "pytest")] : [],
    ...uses("tox") || file.has("tox.ini") ? [run("test", "tox", "tox")] : [],
    ...djangoTasks(file, manager && `${manager} run `),
    ...uses("ruff") ? [run("lint", "ruff check", "ruff")] : [],
  ];
}

export const pyproject: ManifestReader = {
  ecosystem: "Python",
  matches: /\/pyproject\.toml$/,
  async read(file) {
    const toml = await parseToml(file.text);
    const project = tableOf(toml.project);
    const poetry = tableOf(toml, "tool", "poetry");
    const { python, ...poetryDependencies } = tableOf(poetry.dependencies);
    const developmentLists = [
      ...Object.values(tableOf(toml["dependency-groups"])),
      ...Object.values(tableOf(toml, "tool", "pdm", "dev-dependencies")),
      tableOf(toml, "tool", "uv")["dev-dependencies"],
    ];
    const dependencies = [
      ...requirements(stringsOf(project.dependencies), "runtime"),
      ...dependenciesOf(poetryDependencies, "runtime").map((each): Dependency =>
        tableOf(poetryDependencies[each.name]).optional ? { ...each, scope: "optional" } : each
      ),
      ...extras(tableOf(project["optional-dependencies"])),
      ...requirements(stringsOf(tableOf(toml["build-system"]).requires), "build"),
      ...requirements(developmentLists.flatMap(stringsOf), "dev"),
      ...dependenciesOf(tableOf(poetry["dev-dependencies"]), "dev"),
      ...Object.values(tableOf(poetry.group)).flatMap((group) =>
        dependenciesOf(tableOf(group, "dependencies"), "dev")
      ),
    ];
    const identity = identityOf({ ...poetry, ...project });
    const scripts = {
      ...tableOf(poetry.scripts),
      ...tableOf(project.scripts),
      ...tableOf(project["gui-scripts"]),
    };
    return {
      ...identity,
      requires: [needs("Python", project["requires-python"] ?? python)],
      dependencies,
      members: stringsOf(tableOf(toml, "tool", "uv", "workspace").members),
      entries: [
        ...servedApplication(file.text, tableOf(toml, "tool", "fastapi").entrypoint),
        ...entriesOf(file.text, identity.name, scripts),
      ],
      tasks: tasksOf(file, tableOf(toml.tool), dependencies),
    };
  },
};

export const requirementsFile: ManifestReader = {
  ecosystem: "Python",
  matches: /\/([^/]*requirements[^/]*|requirements\/[^/]+)\.(txt|in)$/i,
  read({ path, text, has, report }) {
    const lines = text.split("\n").map((line) => line.trim());
    // Options, paths and addresses are valid lines that name no package.
    const bad = lines.findIndex((line) => !/^($|[#.-])|\//.test(line) && !REQUIREMENT.test(line));
    if (bad >= 0) report(`line ${bad + 1} is not a requirement, and was left out`);
    const name = path.match(/(requirements\/)?[^/]+$/)![0];
    const isDevelopment = DEVELOPMENT_WORD.test(name);
    return {
      dependencies: requirements(lines, isDevelopment ? "dev" : "runtime"),
      tasks: !isDevelopment && /^requirements\.txt$/i.test(name)
        ? [{ goal: "install", command: `pip install -r ${name}` }, ...djangoTasks({ has })]
        : [],
    };
  },
};

export const pipfile: ManifestReader = {
  ecosystem: "Python",
  matches: /\/Pipfile$/,
  async read({ text }) {
    const toml = await parseToml(text);
    return {
      requires: [needs("Python", tableOf(toml.requires).python_version)],
      dependencies: [
        ...dependenciesOf(tableOf(toml.packages), "runtime"),
        ...dependenciesOf(tableOf(toml["dev-packages"]), "dev"),
      ],
      tasks: [{ goal: "install", command: "pipenv install --dev" }],
    };
  },
};

/** Python's dialect of INI, in which indented lines go on with a value. Each value is its list of lines. */
function parseSections(text: string): Map<string, Record<string, string[]>> {
  const sections = new Map<string, Record<string, string[]>>();
  let section: Record<string, string[]> | undefined;
  let value: string[] | undefined;
  for (const [i, line] of text.split("\n").entries()) {
    if (/^\s*([#;]|$)/.test(line)) continue;
    const header = /^\[(.+)\]/.exec(line);
    const pair = /^([^=:]+)[=:](.*)/.exec(line);
    if (header) [section, value] = [sections.set(header[1], Object.create(null)).get(header[1]), undefined];
    else if (value && /^\s/.test(line)) value.push(line.trim());
    else if (section && pair) {
      section[pair[1].trim().replaceAll("-", "_")] = value = [pair[2].trim()].filter(Boolean);
    } else throw new Error(`not valid INI (line ${i + 1})`);
  }
  return sections;
}

function scriptsOf(lines: readonly string[] = []): Table {
  return Object.fromEntries(lines.map((line) => line.split(/\s*=\s*/)));
}

export const setupCfg: ManifestReader = {
  ecosystem: "Python",
  matches: /\/setup\.cfg$/,
  read(file) {
    const sections = parseSections(file.text);
    const [metadata, options] = [sections.get("metadata"), sections.get("options")];
    const dependencies = [
      ...requirements(options?.install_requires ?? [], "runtime"),
      ...requirements(options?.tests_require ?? [], "dev"),
      ...extras(sections.get("options.extras_require") ?? {}),
    ];
    const name = metadata?.name?.[0];
    return {
      name,
      version: metadata?.version?.find((each) => /^\d/.test(each)),
      description: metadata?.description?.join(" "),
      requires: [needs("Python", options?.python_requires?.[0])],
      dependencies,
      entries: entriesOf(file.text, name, scriptsOf(sections.get("options.entry_points")?.console_scripts)),
      tasks: name ? tasksOf(file, sections.has("tool:pytest") ? { pytest: true } : {}, dependencies) : [],
    };
  },
};

/** setup.py is a program, which is never run: only literal arguments are read. */
export const setupPy: ManifestReader = {
  ecosystem: "Python",
  matches: /\/setup\.py$/,
  read(file) {
    if (!/\b(setuptools|distutils)\b/.test(file.text)) return {};
    const text = file.text.replace(/^[ \t]*#.*/gm, "");
    const literal = (key: string) => stringOf(text.match(`\\b${key}\\s*=\\s*(["'])(.+?)\\1`)?.[2]);
    const list = (key: string) => {
      const body = text.match(`\\b${key}["']?\\s*[=:]\\s*\\[((?:"[^"]*"|'[^']*'|[^\\]"'])*)\\]`)?.[1];
      return body === undefined ? undefined : [...body.matchAll(/(["'])(.+?)\1/g)].map((match) => match[2]);
    };
    const variable = /\binstall_requires\s*=\s*(\w+)/.exec(text)?.[1];
    const required = list("install_requires") ?? (variable ? list(variable) : []);
    if (!required) file.report("install_requires is computed, so its dependencies are not listed");
    const dependencies = requirements(required ?? [], "runtime");
    return {
      name: literal("name"),
      version: literal("version"),
      description: literal("description"),
      requires: [needs("Python", literal("python_requires"))],
      dependencies,
      entries: entriesOf(file.text, literal("name"), scriptsOf(list("console_scripts"))),
      tasks: tasksOf(file, {}, dependencies),
    };
  },
};
