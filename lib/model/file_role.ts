/** What a file is for, judged by its path alone. */
import { extensionOf, fileNameOf, folderOf } from "../base/paths.ts";

export type FileRole =
  | "source"
  | "test"
  | "example"
  | "benchmark"
  | "doc"
  | "config"
  | "lock"
  | "changelog"
  | "script"
  | "vendored"
  | "generated"
  | "data";

const words = (list: string) => list.trim().split(/\s+/);
const extensions = (list: string) => words(list).map((extension) => `.${extension}`);
const table = (rows: Partial<Record<FileRole, string[]>>) =>
  new Map(
    Object.entries(rows).flatMap(([role, keys]) => keys.map((key) => [key, role as FileRole] as const)),
  );

const BINARY_EXTENSIONS = new Set(extensions(`
  png jpg jpeg gif bmp ico icns webp avif heic tif tiff psd xcf mp3 mp4 m4a mov avi mkv webm wav ogg flac
  woff woff2 ttf otf eot pdf doc docx xls xlsx ppt pptx odt ods odg odp zip gz tgz bz2 xz zst lz4 br 7z rar
  tar jar war ear aar apk whl egg nupkg deb rpm dmg iso exe dll so dylib a o lib pdb class pyc pyo wasm node
  rlib beam bin db sqlite sqlite3 rdb parquet npy npz pkl pt onnx safetensors h5 jks p12 pfx der lockb`));

/** Folder names that mean the same at any depth. */
const FOLDER_ROLES = table({
  vendored: words(`vendor vendored _vendor third_party third-party thirdparty 3rdparty node_modules
    bower_components site-packages .venv .yarn`),
  generated: words("generated __generated__ generated-sources __pycache__ .next .nuxt .svelte-kit"),
  test: words(`test tests __tests__ __test__ __mocks__ __snapshots__ __fixtures__ testdata test-data test_data
    fixtures e2e cypress unittests testsuite testfixtures androidtest`),
  example: words("example examples _examples samples demos"),
  benchmark: words("bench benches benchmark benchmarks benchsuite jmh"),
  config: words(".github .gitlab .circleci .devcontainer .vscode .idea .husky .mvn"),
});

/** Folder names that, below a source folder, are ordinary modules. */
const OUTER_FOLDER_ROLES = table({
  vendored: words("deps pods"),
  generated: words("dist"),
  test: words("spec specs"),
  example: words("demo sample tutorial tutorials playground"),
  benchmark: words("perf"),
  doc: words("doc docs documentation man"),
  changelog: words(".changeset changelog.d changelogs newsfragments release-notes releasenotes"),
  script: words("scripts script hack ci .ci buildsrc"),
});

const SOURCE_FOLDERS = new Set(words("src lib pkg internal app source sources"));
const PACKAGE_ROOTS = new Set(words("java kotlin scala groovy"));
const TEST_FOLDER = /[._-]([Tt]ests?|[Ss]pecs)$|^[Tt]ests?[_-]|[a-z]Tests?$/;

const NAME_ROLES = table({
  lock: words(`package-lock.json npm-shrinkwrap.json pnpm-lock.yaml packages.lock.json go.sum go.work.sum
    package.resolved .terraform.lock.hcl`),
  config: words(`makefile gnumakefile justfile cmakelists.txt meson.build build build.bazel workspace gemfile
    rakefile podfile procfile jenkinsfile vagrantfile pipfile codeowners go.mod go.work setup.py noxfile.py
    manifest.in package.json deno.json jsr.json composer.json renovate.json vercel.json biome.json turbo.json
    nx.json lerna.json angular.json global.json pom.xml package.swift mix.exs`),
  script: words("gradlew mvnw configure"),
  test: words("conftest.py tests.py tests.rs"),
});

const EXTENSION_ROLES = table({
  lock: extensions("lock lockb lockfile"),
  doc: extensions("md mdx markdown rst adoc asciidoc txt org rdoc pod tex 1"),
  config: extensions(
    `toml yaml yml ini cfg conf config properties jsonc json5 gradle cmake mk bazel bzl csproj
    fsproj vbproj vcxproj sln props targets gemspec plist env`,
  ),
  script: extensions("sh bash zsh fish ps1 bat cmd"),
  data: extensions("json jsonl ndjson csv tsv xml xsd dtd svg po pot snap log dat pem crt key geojson"),
});

const GENERATED_NAME =
  /[.-]min\.(js|mjs|css)$|\.(js|mjs|css|ts)\.map$|\.bundle\.js$|\.pb(\.gw)?\.(go|cc|h|c|swift|dart)$|_pb2(_grpc)?\.pyi?$|_pb\.(js|ts|d\.ts|rb)$|[._](generated|gen)\.\w+$|^zz_generated|\.(g|freezed)\.dart$|\.(g|designer)\.cs$|\.y\.go$/;
const CHANGELOG_NAME =
  /^(\d+-)?(change_?log|changes|history|news|releases|release[-_]?notes)([-_.]v?[\d.x]+)?(\.(md|rst|txt|adoc))?$/;
const TEST_NAME =
  /[._-](test|spec|tst)\.\w+$|[._](tests|unittest|cy|e2e|test-d)\.\w+$|^test_.*\.\w+$|\.\w+test$/;
const TEST_CLASS = /[a-z\d](Tests?|IT|TestCase)\.(java|kt|scala|groovy|cs|fs|vb|php|swift|m)$/;
const BENCHMARK_NAME = /[._](bench|benchmark)\.\w+$/;
const CONFIG_NAME =
  /^\.|\.(config|conf)\.[cm]?[jt]s$|^[jt]sconfig.*\.json$|^(docker|container)file(\.(?!go$|py$|rs$|[jt]s$).*)?$|^(requirements|constraints).*\.(txt|in)$|\.gradle\.kts$/;
const DOC_NAME =
  /^(readme|licen[cs]e|copying|notice|authors|contributors|contributing|maintainers|install)([-_][\w-]*)?$/;

export function isMigration(path: string): boolean {
  return /(^|\/)(migrations?|migrate|alembic\/versions)\/(.*\/)?(V?\d|[\da-f]{12}_)/i.test(path);
}

/** A file of one locale's texts. */
export function isTranslation(path: string): boolean {
  return /(^|\/)(langs?|locales?|i18n|l10n|translations?|messages)\/(.*\/)?[a-z]{2,3}([-_][a-z]{2,8})?(\/|\.(json|ya?ml|po|arb|toml)$)/i
    .test(path);
}

const NOT_KEPT_UP: readonly FileRole[] = ["doc", "changelog", "lock", "vendored", "generated"];

/** Whether people keep the file in step with the code. A past migration and a translation have their own time. */
export function isKeptUp({ path, role }: { readonly path: string; readonly role: FileRole }): boolean {
  return !NOT_KEPT_UP.includes(role) && !isMigration(path) && !isTranslation(path);
}

export function hasBinaryExtension(path: string): boolean {
  return BINARY_EXTENSIONS.has(extensionOf(path));
}

export function roleOfPath(path: string): FileRole {
  const { role: folderRole, inPackage } = describeFolder(folderOf(path));
  if (folderRole === "vendored" || folderRole === "generated") return folderRole;
  const written = fileNameOf(path), name = written.toLowerCase(), extension = extensionOf(name);
  const byName = NAME_ROLES.get(name), byExtension = EXTENSION_ROLES.get(extension);
  if (byName === "lock" || byExtension === "lock") return "lock";
  if (GENERATED_NAME.test(name)) return "generated";
  if (CHANGELOG_NAME.test(name) && folderRole !== "test") return "changelog";
  if (folderRole === "test" || folderRole === "example" || folderRole === "benchmark") return folderRole;
  if (byName) return byName;
  if (CONFIG_NAME.test(name)) return "config";
  if (byExtension === undefined || byExtension === "script") {
    // A library about testing has files such as `lib/test_helpers.rb`.
    const isAboutTests = /(^|\/)lib\/(.*\/)?test_[^/]*$/.test(path) && extension !== "py";
    if ((TEST_NAME.test(name) && !isAboutTests) || (!inPackage && TEST_CLASS.test(written))) return "test";
    if (BENCHMARK_NAME.test(name)) return "benchmark";
  }
  if (DOC_NAME.test(name)) return "doc";
  if (folderRole === "doc" || folderRole === "changelog") return folderRole;
  return byExtension ?? (BINARY_EXTENSIONS.has(extension) ? "data" : folderRole ?? "source");
}

interface FolderTraits {
  readonly role?: FileRole;
  /** Below `src/main/java` and its like, where folders spell a package's name and mean nothing else. */
  readonly inPackage: boolean;
}

// Paths mostly come sorted, so the last folder is the one worth remembering.
let last: { folder: string; traits: FolderTraits } = { folder: "", traits: { inPackage: false } };

function describeFolder(folder: string): FolderTraits {
  if (last.folder !== folder) last = { folder, traits: judgeFolder(folder.split("/")) };
  return last.traits;
}

function judgeFolder(segments: readonly string[]): FolderTraits {
  let role: FileRole | undefined;
  let inSource = false;
  for (const [depth, written] of segments.entries()) {
    const name = written.toLowerCase();
    if (PACKAGE_ROOTS.has(name) && segments[depth - 2] === "src") return { role, inPackage: true };
    // A module such as `spring-test` keeps its product code in `src/main`.
    const isModule = segments[depth + 1] === "src" && segments[depth + 2] === "main";
    const here: FileRole | undefined = FOLDER_ROLES.get(name) ??
      (inSource ? undefined : OUTER_FOLDER_ROLES.get(name)) ??
      // Deeper down, `testing` is more often a part of the product, as in `numpy/testing`.
      (depth === 0 && !isModule && name === "testing" ? "test" : undefined) ??
      (!isModule && TEST_FOLDER.test(written) ? "test" : undefined);
    if (here === "vendored" || here === "generated") return { role: here, inPackage: false };
    if (role === undefined || (here !== undefined && (role === "doc" || role === "script"))) role = here;
    inSource ||= SOURCE_FOLDERS.has(name);
  }
  return { role, inPackage: false };
}

/** Of a translation: whether it is the one that the others are made from. */
export function isEnglish(path: string): boolean {
  return /\/en([-_]US)?[./]/.test(path);
}
