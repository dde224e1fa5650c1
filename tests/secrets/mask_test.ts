import assert from "node:assert/strict";
import * as fc from "fast-check";
import { createHash } from "../../lib/base/hashing.ts";
import { countOf } from "../../lib/base/text.ts";
import { MASK, MASK_NOTICE, maskFile, maskJson, maskSecrets } from "../../lib/secrets/mask.ts";
import { maskPatch } from "../../lib/secrets/patch.ts";
import { ENCODINGS } from "../support/encodings.ts";
import { Harness } from "../support/harness.ts";
import { Scratch } from "../support/scratch.ts";
import { runCommand } from "../support/server.ts";

// Built at run time, so that no scanner takes this file for a leak.
const TOKEN = `ghp_${"a1B2".repeat(9)}`;
const KEY_LINES = [0, 1, 2, 3, 4, 5].map((i) => createHash("sha384").update(`${i}`).digest("base64")).concat(
  "Zm9vYg==",
);
const pem = (
  lines = KEY_LINES,
) => ["-----BEGIN RSA PRIVATE KEY-----", ...lines, "-----END RSA PRIVATE KEY-----"];
const SECRET = "Tr0ub$3.xq!9z";

/** `§` stands for the secret. */
const SETTINGS = {
  "prod.tfvars": 'region = "eu"\ndb_password   = "§"\n',
  "secrets.prod.yaml": 'password: "§"\nstripe: §\nhost: db1.example.test\n',
  "config/secrets.yml": "production:\n  secret_key_base: §\n",
  "application.properties":
    "spring.datasource.password=§\nurl=jdbc:mysql://db/x?user=app&password=§&ssl=true\n",
  "config/database.yml": "production:\n  password: § # rotated\n  url: postgres://app:§@db/x\n",
  "terraform.tfstate.backup": '{"attributes": {"id": "db", "password": "§"}}\n',
  ".dev.vars": "ANYTHING=§\n",
  ".kube/config": "users:\n- user:\n    token: §\n    client-key-data: §\n",
  "compose.yml": "environment:\n  - POSTGRES_PASSWORD=§\nflow: {user: app, password: §}\n",
  "k8s/app.yaml": "env:\n  - name: DB_PASSWORD\n    value: §\nprivateKey: |\n  §\n  §\nnext: 1\n",
  "k8s/keys.yaml": "kind: Secret\ndata:\n  stripe: §\n",
  "appsettings.json": '{"Default": "Server=db;User Id=sa;Password=§;", "ApiKey": "§"}\n',
  "web.config": '<add key="SmtpPassword" value="§"/>\n<password>§</password>\n',
  "Dockerfile": "ENV DB_PASSWORD §\nARG API_TOKEN=§\n",
  "redis.conf": "requirepass §\n",
  ".npmrc": "//registry.example.test/:_authToken=§\n",
  "site/settings.py": "SECRET_KEY = '§'\nDATABASE = {'PASSWORD': '§'}\nOTHER_PASSWORD = read_password\n",
  "app/settings.py":
    'api_token: str = "§"\nMAIL = os.environ.get("EMAIL_PASSWORD", "§")\nA = env("DB_PASSWORD", default="§")\n',
  "src/login.ts": 'const password = process.env.PW || "§";\n',
  "src/Login.java": 'class Login { void open() { options.put("password", "§"); } }\n',
  "src/login.go": 'package login\nvar address = "root:§@tcp(db:3306)/app"\n',
  "src/login.py": 'get(url, auth=("admin", "§"))\n',
  "setup.sql": "CREATE USER app WITH PASSWORD '§';\n",
  "config/db.js": 'const a = process.env.DB_PASSWORD || "§";\n',
  "db.py": 'URL = "postgresql+psycopg2://bob:§@db/x"\n# TODO rotate amqp://bob:§@mq/x\n',
  "variables.tf": 'variable "db_password" {\n  type = string\n  default = "§"\n}\n',
  "mail.properties": "mail.password=${MAIL_PW:§}\nargs=${DB_PASSWORD:-§}\n",
  "appsettings.Production.json": '{"Jwt":{"Issuer":"me","Key":"§"}}\n',
  "redis.yml":
    'command: redis-server --requirepass § --port 1\nargs: ["--password", "§"]\npasswords:\n  - §\n  - "§"\n',
  "services/messages/application.properties": "db.password = §\n# old.password=§\n",
  "forms.yml":
    `a: {password: '§'}\n"b.password":\n  §\nc: &pw §\nd:\n  password: *pw\nenv:\n- value: §\n  name: DB_PASS\n# password: §\n`,
  "chart.yaml": "{{- if .on }}\nname: {{ .name }}-db\npassword: >-\n  §\n{{- end }}\n",
  "map.yaml": "kind: ConfigMap\ndata:\n  app.ini: |\n    password = §\n    user = app\n",
  "broken.yml": "a: [\n\tb\npassword: §\n",
  "secret.json": '{"data": {"a":\n"§"}, "kind": "Secret"}',
  "app.toml": `db = { user = "a", password = '§' }\n[mail]\n"password" = """\n§\n"""\n`,
  "beans.xml":
    `<a>\n<p value='§'\n name="password"/><db user="u" password="§"/><password>\n<![CDATA[§]]>\n</password>\n<entry key="db.password">§</entry><key>Password</key><string>§</string></a>`,
  "wrapped.py": 'SECRET_KEY = (\n    "§"\n    "§"\n)\nDB_PASSWORD = r"§"\n',
  "Db.java": 'String password = "§";\nds.setPassword("§");\nurl = "Server=db;Password=§;";\n',
  "run.sh":
    "mysql -u root -p§ shop\nsshpass -p '§' ssh h\nPGPASSWORD=§ psql\napp --password=§ up\ncurl -u me:§ h\n",
  "Containerfile": 'CMD ["app","--password","§"]\n',
  "Makefile": 'DB_PASSWORD ?= §\nuser:\n\techo "root:§" | chpasswd\n',
  "spaced.properties": "db.password §\nmail.password =\n  §\n",
  "pod.yaml": "args:\n  - --password\n  - §\n",
  "wp-config.php": "<?php define('DB_PASSWORD', '§');\n",
};

Deno.test("a secret in a config file is masked, and nothing around it", async () => {
  for (const [path, text] of Object.entries(SETTINGS)) {
    assert.equal(await maskFile(path, text.replaceAll("§", () => SECRET)), text.replaceAll("§", MASK), path);
  }
});

Deno.test("no tool prints such a secret or confirms a guess, but a named file is read as it is", async () => {
  const files = Object.entries(SETTINGS).map(([path, text]) => [path, text.replaceAll("§", () => SECRET)]);
  using repo = Scratch.repo(Object.fromEntries(files));
  await using tools = new Harness(repo);
  for (const format of ["markdown", "json"]) {
    for (
      const [tool, args] of [["project_overview", {}], ["project_search", { query: "pass", context: 3 }], [
        "project_diff",
        { commit: "HEAD" },
      ]]
    ) {
      const text = await tools.text(tool, { ...args, format });
      assert.deepEqual([text.includes("Tr0ub"), text.includes(MASK)], [false, true], tool);
    }
  }
  for (const query of ["Tr0ub", "masked"]) {
    assert.match(await tools.text("project_search", { query }), /^No match.*Masked secrets, in \d+ of them/);
  }
  assert.ok((await tools.text("project_get_file", { file_path: "prod.tfvars" })).includes(SECRET));
});

Deno.test("what only looks like a secret comes through untouched", async () => {
  const ordinary = {
    "ci.yml":
      "password: ${{ secrets.PASSWORD }}\nid-token: write\nsecrets: inherit\nsecretName: tls-2024\npassword_file: /run/x\n",
    "database.yml":
      "password: <%= ENV['X'] %>\npassword:\n  type: string\nurl: postgres://app:${PASSWORD}@db/x\n",
    "package.json": '{"jsonwebtoken": "^9.0.0", "generate-password": "1.7.1", "bypass": "cache1234"}',
    "locales/fr.json": '{"password": "Mot de passe"}',
    "form.json": '{"password": "Enter your password"}',
    "main.tf": "password = var.db_password\nsecret = random_password.main.result\n",
    "values.yaml":
      "existingSecret: my-db\nsecrets:\n  - db_password_v2\nhelp: pass --password to log in\nimage: docker://app:release12@sha256:ab\n",
    "serverless.yml": "password: ${env:DB_PW}\nsecret: ${DB_SECRET:?required}\n",
    "cache.json": '{"cache": {"key": "deps-2024-v1"}, "secret": {"name": "db", "key": "user"}}',
    "other.tf": 'variable "db_password" {\n}\nvariable "region" {\n  default = "eu-west-1"\n}\n',
    "settings.py": 'a = parser.get("secrets", "user")\n',
    "login.py": 'password = "hunter" + suffix\ntoken = make_token(user)\n',
    "db.go": 'var dsn = "postgres://app:"+p+"@localhost/db"\nvar b = "mysql://%s:%s@tcp(h)/db"\n',
    "Db.kt": 'val url = "postgresql://app:$dbPassword@localhost/db"\nval password = "v2$stored1"\n',
    "Db.swift": 'let url = "postgres://app:\\(password1)@localhost/db"\n',
    "dsn.py": 'url = f"postgres://app:{cfg.password1}@localhost/db"\npassword = "%s1234" % name\n',
    "config/routes.rb": 'get "reset_password" => "passwords#edit"\nget "password" => "v1/passwords#new"\n',
    "config/auth.php": "<?php return ['passwords' => 'users', 'password' => 'required|min:8'];\n",
    "config.ts": 'const type = hide ? "password" : "text1234";\nconst icons = { password: "lock" };\n',
    "names.ts": 'const PASSWORD = "new_password1", SESSION_KEY = "oauth2Client", token = "utf8-string";\n',
    "app/package.json": '{"scripts": {"reset-password": "node reset.js", "db:password": "node x.js"}}',
    "de/common.json": '{"password": "Passwort", "showPassword": "Anzeigen"}',
    "build.sh":
      'mkdir -p out2/x64\ndocker run -p 8080:80 db\nmysql -p shop\nPASSWORD=$(cat f)\nx --password "$1"\n',
    "stack.yml": "password: !Ref DbPassword\n",
    "pem.go": `const begin = "${pem()[0]}"\nconst end = "${pem().at(-1)}"\n`,
  };
  for (const [path, text] of Object.entries(ordinary)) assert.equal(await maskFile(path, text), text, path);
});

Deno.test("a quoted password is masked whatever it holds, and a plain word where a service logs in", async () => {
  for (
    const value of ["!Zq2xK9", "Zq3x(K9", "*Zq4", "&Zq5", "a #b", "[x]y", "hunter", "correct horse battery"]
  ) {
    for (
      const [path, form] of [["a.yml", 'password: "§"'], ["a.json", '{"password": "§"}'], [
        "a.toml",
        'password = "§"',
      ], ["a.ini", 'password = "§"']]
    ) {
      assert.equal(
        await maskFile(path, form.replace("§", value)),
        form.replace("§", MASK),
        `${path} ${value}`,
      );
    }
  }
  assert.equal(await maskFile("a.yml", "user: app\npassword: Grüne Wiese"), `user: app\npassword: ${MASK}`);
  assert.equal(
    await maskFile("a_test.py", 'password = "test1234"\napi_key = "Zq1xK9vLm2Pw"'),
    `password = "test1234"\napi_key = "${MASK}"`,
  );
  for (const form of ['DB_PASSWORD = "§"', 'connect({ host: "db", password: "§" })']) {
    assert.equal(await maskFile("a.js", form.replace("§", "hunter")), form.replace("§", MASK));
  }
});

Deno.test("a file is masked alike from any folder and in an outline, and the answer says so once", async () => {
  using repo = Scratch.repo({
    "config/database.js": `export const DB = { password: "${SECRET}" };\n`,
    "config/compose.yml": `environment:\n  DB_PASSWORD: ${SECRET}\n`,
    "config/credentials/production.key": "0123456789abcdef".repeat(2),
    "settings.py": `API_TOKEN = "${SECRET}"\n`,
    "plain/a.py": "a = 1\n",
  });
  await using tools = new Harness(repo);
  for (const format of ["markdown", "json"]) {
    for (
      const [tool, args] of [
        ["project_overview", {}],
        ["project_overview", { path: repo.path("config") }],
        ["project_diff", { commit: "HEAD" }],
        ["project_search", { query: "password" }],
        ["find_symbol", { name: "API_TOKEN", include_body: true }],
        ["project_get_file", { file_path: "settings.py", outline: true }],
      ]
    ) {
      const text = await tools.text(tool, { ...args, format });
      assert.doesNotMatch(text, /Tr0ub|0123456789abcdef/);
      assert.equal(countOf(MASK_NOTICE, text), 1, text);
    }
  }
  assert.doesNotMatch(await tools.text("project_overview", { path: repo.path("plain") }), /masked/);
});

Deno.test("a private key is masked however code quotes it", () => {
  const quotings = [
    (lines) => `KEY = """${lines.join("\n")}"""`,
    (lines) => `{"private_key": "${lines.join("\\n")}\\n"}`,
    (lines) => lines.map((line) => `  "${line}\\n"`).join(" +\n"),
    (lines) => lines.map((line) => `sb.append("${line}");`).join("\n"),
  ];
  for (const quote of quotings) {
    assert.equal(
      maskSecrets(quote(pem())),
      quote(pem(KEY_LINES.map(() => MASK))),
    );
  }
});

Deno.test("a key in source stays out of bodies and diffs, and the code around it is found", async () => {
  const python = (last) => `def key():\n    text = """\n${pem().join("\n")}\n"""\n    return ${last}\n`;
  using repo = Scratch.repo({
    "keys.py": python("text"),
    "tls_test.go": `package tls\n\nconst key = \`${pem().join("\n")}\`\n\nfunc TestHandshake() {}\n`,
    "server.pem": `${pem().join("\n")}\n`,
  });
  await using tools = new Harness(repo);
  const answers = [
    await tools.text("find_symbol", { name: "key", include_body: true }),
    await tools.text("project_overview"),
    await tools.text("get_repo_map"),
  ];
  for (
    const edited of [
      python("text.strip()"),
      python("text").replace('\n"""\n', '\n""" # test\n'),
      python("text").replace(KEY_LINES[3], "gone"),
    ]
  ) {
    repo.write({ "keys.py": edited });
    answers.push(await tools.text("project_diff"));
  }
  for (const answer of answers) {
    assert.deepEqual(KEY_LINES.filter((line) => answer.includes(line.slice(0, 8))), [], answer);
  }
  assert.match(answers[1], /Left out as likely secrets: server\.pem\.$/m);
  assert.match(
    await tools.text("project_search", { query: "TestHandshake" }),
    /tls_test\.go[^]*13: func TestHandshake/,
  );
});

Deno.test("a diff masks what the whole file gives away, on both sides and in a hunk's heading", async () => {
  const filler = "  # filler\n".repeat(8);
  const files = (age) => ({
    "env.yaml": `env:\n  - name: DB_PASSWORD\n    value: Zq81aa${age}06\n`,
    "k8s.yaml": `kind: Secret\ndata:\n${filler}  conn: Zq81aa${age}07\n`,
    "head.yaml": `kind: Secret\npassword: Zq81aaHeading1\n${filler}  # ${age}\n`,
    "wide.yaml": ENCODINGS["UTF-16LE with BOM and CRLF"](
      `kind: Secret\ndata:\n${filler}  conn: Zq81aa${age}08\n`,
    ),
  });
  using repo = Scratch.repo(files("Old"));
  await using tools = new Harness(repo);
  repo.write(files("New"));
  const answers = [await tools.text("project_diff")];
  repo.git("add", "-A");
  answers.push(await tools.text("project_diff", { staged: true }));
  repo.commit("Rotate");
  answers.push(await tools.text("project_diff", { commit: "HEAD" }));
  for (const answer of answers) {
    assert.deepEqual([answer.includes("Zq81"), countOf(MASK, answer)], [false, 7], answer);
  }
});

Deno.test("without the whole files, the sides of a patch are masked apart", async () => {
  const side = { path: "k.yaml" };
  const patch = (a, b, key) =>
    `@@ -2,3 +2,3 @@ password: ${a}\n - name: DB_PASSWORD\n-  value: ${a}\n+  value: ${b}\n@@ -20 +20 @@\n-${key}\n+gone\n`;
  assert.equal(
    await maskPatch(patch("Zq81aaOld", "Zq81aaNew", KEY_LINES[0]), side, side),
    patch(MASK, MASK, MASK),
  );
});

Deno.test("a token is masked in the summary, the report, history and errors", async () => {
  using repo = Scratch.repo(), out = new Scratch();
  repo.commit(`Deploy with ${TOKEN}`, {
    "package.json": JSON.stringify({ name: "x", scripts: { build: `GH=${TOKEN} make`, test: `t ${TOKEN}` } }),
    "a.js": `export function deploy(token = "${TOKEN}") {}\n`,
  });
  await using tools = new Harness(repo);
  await runCommand(["report", "--output", out.path("r.html")], { cwd: repo.root });
  const answers = [out.read("r.html"), (await tools.call("project_diff", { commit: TOKEN })).text];
  for (const format of ["markdown", "json"]) {
    for (const tool of ["repo_summary", "get_repo_map", "why_is_this_weird"]) {
      answers.push(await tools.text(tool, { format, ...tool.startsWith("why") && { file_path: "a.js" } }));
    }
  }
  for (const answer of answers) {
    assert.deepEqual([answer.includes("ghp_a1"), answer.includes(MASK)], [false, true], answer.slice(0, 400));
  }
});

Deno.test("masking keeps lines, keeps JSON valid, and changes nothing the second time", async () => {
  const piece = fc.constantFrom(
    TOKEN,
    ...pem(),
    "\n",
    "\n",
    " ",
    '"',
    "\\",
    "\\n",
    "password: ",
    "x1",
    "https://u:p4ssw0rd9@h.test/",
  );
  await fc.assert(
    fc.asyncProperty(fc.array(piece, { maxLength: 25, size: "max" }), async (pieces) => {
      const text = pieces.join(""), masked = await maskFile("a.yml", text);
      assert.equal(countOf("\n", masked), countOf("\n", text));
      assert.equal(JSON.parse(maskJson(JSON.stringify({ text }))).text.includes(` ${TOKEN} `), false);
      assert.equal((await maskFile("a.yml", masked)).includes(` ${TOKEN} `), false);
    }),
    { seed: 13, numRuns: 500 },
  );
});
