import { identityOf, listOf, parseToml, stringsByKey, stringsOf, type Table, tableOf } from "./values.ts";
import {
  type DeclaredCommand,
  type DeclaredEntry,
  dependenciesOf,
  type Dependency,
  type DependencyScope,
  type EntryType,
  lineOf,
  type ManifestContents,
  type ManifestFile,
  type ManifestReader,
  needs,
} from "./manifest.ts";
import { fileNameOf } from "../base/paths.ts";
import { moduleFiles } from "./launch.ts";
import { readRequirement, requirementLines } from "./requirements.ts";

const DEVELOPMENT_WORD = /(^|[^a-z])(dev|develop|development|tests?|testing|lint|docs?|ci|typing)([^a-z]|$)/i;

function requirements(lines: readonly string[], scope: DependencyScope): Dependency[] {
  return lines.flatMap((line) => readRequirement(line) ?? []).map((each) => ({ ...each, scope }));
}

/** An extra named `test` or `docs` is for those who work on the package, not for its users. */
function extras(groups: Table): Dependency[] {
  return Object.entries(groups).flatMap(([group, lines]) =>
    requirements(stringsOf(lines), DEVELOPMENT_WORD.test(group) ? "dev" : "optional")
  );
}

/** What pyproject.toml, setup.cfg and setup.py each say in their own way. */
export interface PythonProject extends ManifestContents {
  readonly dependencies: readonly Dependency[];
  /** Commands, each with its `module:function`. */
  readonly scripts: Table;
  /** Settings, by the tool's name. */
  readonly tools: Table;
  /** Folders, each with the dotted name of the package that it is; "" for one that holds packages. */
  readonly packageFolders: readonly (readonly [name: string, folder: string])[];
}

function entriesOf(text: string, { name, scripts, tools }: PythonProject): DeclaredEntry[] {
  const callable = (type: EntryType, key: string, target: unknown): DeclaredEntry[] =>
    typeof target !== "string" ? [] : [{
      type,
      declared: `${key} = ${target}`,
      candidates: moduleFiles(target.split(":")[0].trim()),
      line: lineOf(text, target),
    }];
  const candidates = moduleFiles(name?.toLowerCase().replaceAll("-", "_") ?? "");
  return [
    ...callable("server", "entrypoint", tableOf(tools.fastapi).entrypoint),
    ...Object.entries(scripts).flatMap(([command, target]) => callable("cli", command, target)),
    ...name ? [{ type: "export" as const, declared: `package ${name}`, candidates }] : [],
  ];
}

/** What a Django project's own script does. */
function djangoTasks({ has }: Pick<ManifestFile, "has">, runner = ""): DeclaredCommand[] {
  const manage = `${runner}python manage.py`;
  return has("manage.py")
    ? [{ goal: "test", command: `${manage} test` }, { goal: "run", command: `${manage} runserver` }]
    : [];
}

function tasksOf(file: ManifestFile, { tools, dependencies }: PythonProject): DeclaredCommand[] {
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

export function readPyproject(text: string): PythonProject {
  const toml = parseToml(text), tools = tableOf(toml.tool);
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
  const roots = [
    tableOf(tools, "setuptools", "packages", "find").where,
    ...listOf(poetry.packages).map((entry) => tableOf(entry).from),
    tableOf(tools, "pytest", "ini_options").pythonpath,
    tableOf(tools.maturin)["python-source"],
  ];
  return {
    ...identityOf({ ...poetry, ...project }),
    requires: [needs("Python", project["requires-python"] ?? python)],
    dependencies,
    members: stringsOf(tableOf(tools, "uv", "workspace").members),
    scripts: { ...tableOf(poetry.scripts), ...tableOf(project.scripts), ...tableOf(project["gui-scripts"]) },
    tools,
    packageFolders: [
      ...Object.entries(stringsByKey(tableOf(tools.setuptools)["package-dir"])),
      ...roots.flatMap(stringsOf).map((folder) => ["", folder] as const),
    ],
  };
}

export const requirementsFile: ManifestReader = {
  ecosystem: "Python",
  matches: /\/([^/]*requirements[^/]*|requirements\/[^/]+)\.(txt|in)$/i,
  read({ path, text, has, report }) {
    const lines = [...requirementLines(text)];
    // Options, paths and addresses are valid lines that name no package.
    const bad = lines.find(({ text }) => !/^[.-]|\//.test(text) && !readRequirement(text));
    if (bad) report(`line ${bad.line} is not a requirement, and was left out`);
    const name = path.match(/(requirements\/)?[^/]+$/)![0];
    const isDevelopment = DEVELOPMENT_WORD.test(name);
    return {
      dependencies: requirements(lines.map(({ text }) => text), isDevelopment ? "dev" : "runtime"),
      tasks: !isDevelopment && /^requirements\.txt$/i.test(name)
        ? [{ goal: "install", command: `pip install -r ${name}` }, ...djangoTasks({ has })]
        : [],
    };
  },
};

export function readPipfile(text: string) {
  const toml = parseToml(text);
  return {
    requires: [needs("Python", tableOf(toml.requires).python_version)],
    dependencies: [
      ...dependenciesOf(tableOf(toml.packages), "runtime"),
      ...dependenciesOf(tableOf(toml["dev-packages"]), "dev"),
    ],
  };
}

export const pipfile: ManifestReader = {
  ecosystem: "Python",
  matches: /\/Pipfile$/,
  read: ({ text }) => ({
    ...readPipfile(text),
    tasks: [{ goal: "install", command: "pipenv install --dev" }],
  }),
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

const pairsOf = (lines: readonly string[] = []) =>
  lines.map((line) => line.split(/\s*=\s*/)).map(([key, value = ""]) => [key, value] as const);

function readSetupCfg(text: string): PythonProject {
  const sections = parseSections(text);
  const [metadata, options] = [sections.get("metadata"), sections.get("options")];
  const where = sections.get("options.packages.find")?.where ?? [];
  return {
    name: metadata?.name?.[0],
    version: metadata?.version?.find((each) => /^\d/.test(each)),
    description: metadata?.description?.join(" "),
    requires: [needs("Python", options?.python_requires?.[0])],
    dependencies: [
      ...requirements(options?.install_requires ?? [], "runtime"),
      ...requirements(options?.tests_require ?? [], "dev"),
      ...extras(sections.get("options.extras_require") ?? {}),
    ],
    scripts: Object.fromEntries(pairsOf(sections.get("options.entry_points")?.console_scripts)),
    tools: sections.has("tool:pytest") ? { pytest: true } : {},
    packageFolders: pairsOf([...options?.package_dir ?? [], ...where.map((folder) => `=${folder}`)]),
  };
}

const USES_SETUPTOOLS = /\b(setuptools|distutils)\b/;

/** setup.py is a program, which is never run: only literal arguments are read. */
function readSetupPy(written: string): PythonProject & { isComputed: boolean } {
  const text = USES_SETUPTOOLS.test(written) ? written.replace(/^[ \t]*#.*/gm, "") : "";
  const literal = (key: string) => text.match(`\\b${key}\\s*=\\s*(["'])(.+?)\\1`)?.[2];
  const list = (key: string) => {
    const body = text.match(`\\b${key}["']?\\s*[=:]\\s*\\[((?:"[^"]*"|'[^']*'|[^\\]"'])*)\\]`)?.[1];
    return body === undefined ? undefined : [...body.matchAll(/(["'])(.+?)\1/g)].map((match) => match[2]);
  };
  const variable = /\binstall_requires\s*=\s*(\w+)/.exec(text)?.[1];
  const required = list("install_requires") ?? (variable ? list(variable) : []);
  const folders = /\bpackage_dir\s*=\s*\{([^}]*)/.exec(text)?.[1] ?? "";
  return {
    name: literal("name"),
    version: literal("version"),
    description: literal("description"),
    requires: [needs("Python", literal("python_requires"))],
    dependencies: requirements(required ?? [], "runtime"),
    isComputed: !required,
    scripts: Object.fromEntries(pairsOf(list("console_scripts"))),
    tools: {},
    packageFolders: [...folders.matchAll(/["']([\w.]*)["']\s*:\s*["']([^"']*)["']/g)].map((
      [, a, b],
    ) => [a, b]),
  };
}

export const PYTHON_PROJECTS = {
  "pyproject.toml": readPyproject,
  "setup.py": readSetupPy,
  "setup.cfg": readSetupCfg,
};

export const pythonProject: ManifestReader = {
  ecosystem: "Python",
  matches: /\/(pyproject\.toml|setup\.(cfg|py))$/,
  read(file) {
    const name = fileNameOf(file.path) as keyof typeof PYTHON_PROJECTS,
      project = PYTHON_PROJECTS[name](file.text);
    if ("isComputed" in project && project.isComputed) {
      file.report("install_requires is computed, so its dependencies are not listed");
    }
    // A setup.cfg may only configure tools, and a setup.py may be any script.
    const isInstalled = name === "setup.py"
      ? USES_SETUPTOOLS.test(file.text)
      : name !== "setup.cfg" || project.name;
    return {
      ...project,
      entries: entriesOf(file.text, project),
      tasks: isInstalled ? tasksOf(file, project) : [],
    };
  },
};
