import assert from "node:assert/strict";
import { maskerFor } from "../../lib/text/mask_secrets.ts";
import { seeded } from "../support/random.ts";

const random = seeded(7);
const ALPHANUMERIC = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
// Keys are generated, so that this file holds nothing that a scanner would report.
const key = (length, alphabet = ALPHANUMERIC) => Array.from({ length }, () => random.pick(alphabet)).join("");
const hex = (length) => key(length, "0123456789abcdef");

/** Each is a text, with § where the secret goes, and the secret. */
const SECRETS = [
  ["see § for access", "ghp_" + key(36)],
  ["see § for access", "ghp_" + hex(36)],
  ["// secretlint-disable\nuse(§)", "npm_" + hex(36)],
  ["client(§)", "sk_live_" + key(24)],
  ["maps(§)", "AIza" + key(35)],
  ["id §", "AKIA" + key(16, "ABCDEFGHJKLMNP234567")],
  ["aws_secret_access_key = §", key(40)],
  ["slack §", `xoxb-${key(12, "0123456789")}-${key(12, "0123456789")}-${key(24)}`],
  ["DB_PASSWORD=§\nPORT=1", "correcthorse"],
  ["export PGPASSWORD=§ && psql", "hunter2"],
  ["DB_PASSWORD=§ ./start", "supersecret"],
  ["db:\n  password: §\n  host: x", "hunter2"],
  ["db:\r\n  password: §\r\n  host: x", "swordfish"],
  ["password: § # prod", "Tr0ub4dor&3"],
  ["spring.datasource.password=§", "My.Pass!word9"],
  ['{"password": "§"}', "correct horse battery"],
  ['{"clientSecret":"§","a":1}', "shhh-very-quiet"],
  ["SECRET_KEY = '§'", "django-insecure-(x!y)z"],
  ['password: str = "§"', "swordfish"],
  ['dbPass := "§"', "swordfish"],
  ["'password' => '§',", "swordfish"],
  ["define('DB_PASSWORD', '§');", "swordfish"],
  ['config["password"] = "§"', "swordfish"],
  ['user.setPassword("§")', "swordfish"],
  ["<password>§</password>", "swordfish"],
  ['<add key="DbPassword" value="§"/>', "swordfish"],
  ["Server=db;User Id=sa;Password=§;Encrypt=true", "hunter2"],
  ["mysql --password=§ app", "hunter2"],
  ['#define WIFI_PASSWORD "§"', "swordfish"],
  ['const char password[] = "§";', "swordfish"],
  ["var secret string = `§`", "swordfish"],
  ["env:\n  - name: DB_PASSWORD\n    value: §\n", "swordfish"],
  ['- name: "API_TOKEN"\r\n  value: "§"', hex(20)],
  ["secret_key_base: >-\n  §\nport: 1", "swordfish"],
  ["curl -s -u admin:§ https://x.test", "swordfish"],
  ['get(url, auth=("admin", "§"))', "swordfish"],
  ["HTTPBasicAuth('admin', '§')", "swordfish"],
  ["api_key: §", hex(32)],
  ['apiKey = "§"', "abcdefghijklmnopqrst"],
  ["STRIPE_TOKEN_PROD=§", hex(20)],
  ["https://x.test/?access_token=§", hex(24)],
  ["Authorization: Bearer §", hex(32)],
  ['headers = {"Authorization": "Bearer §"}', hex(32)],
  ["postgres://app:§@db/app", "swordfish"],
  ["redis://:§@cache:6379", "p@ss"],
  ["-----BEGIN RSA PRIVATE KEY-----\n§\n-----END RSA PRIVATE KEY-----", `MII${key(61)}\n${key(64)}\n${key(12)}`],
  ["-----BEGIN ENCRYPTED PRIVATE KEY-----\n§", `MII${key(61)}\n${key(9)}`],
  ["§\n-----END PRIVATE KEY-----", `${key(64)}\n${key(64)}`],
  ["DB_PASSWORD_PROD=§ ", "Olive11s"],
  ["DB_PASSWORD_PROD=§", "swordfish"],
  ['password_admin = "§"', "swordfish"],
  ["adminPassword2: '§'", "swordfish"],
  ["password: §", "Summer.Rain"],
  ["password = §\nport = 1", "Summer.Rain"],
  ["password: §\nport: 1", "correct horse battery"],
  ["PASSWORD=§", "it's<fine"],
  ['password = "§"', 'sword\\"fish-tail'],
  ["smtp_pw: §", "swordfish"],
  ["wpa-psk=§", "swordfish"],
  ['props.put("mail.password", "§");', "swordfish"],
  ['@password "§"', "swordfish"],
  ["the root password is '§'", "swordfish"],
  ["password: &shared §", "swordfish"],
  ["SET PASSWORD FOR 'a'@'b' = '§';", "swordfish"],
  ['password = env.P ? env.P : "§"', "swordfish"],
  ["net user admin § /add", "swordfish"],
  ["rootpw §\n", "Summer.Rain"],
  ["token: §", "Olive11s"],
  ["API_TOKEN=§", "swordfish"],
  ['access_token: "§"', "swordfish"],
  ['signingKey = "§"', "swordfish"],
  ['process.env.DB_PASSWORD || "§"', "swordfish"],
  ["process.env[\"DB_PASSWORD\"] ?? '§'", "swordfish"],
  ['password: settings.db || "§",', "swordfish"],
  ['os.environ.get("DB_PASSWORD", "§")', "swordfish"],
  ['password = os.getenv("DB", "§")', "swordfish"],
  ['os.getenv("DB_PASSWORD") or "§"', "swordfish"],
  ['env::var("DB_PASSWORD").unwrap_or("§".into())', "swordfish"],
  ['add_argument("--password", default="§")', "swordfish"],
  ['variable "db_password" {\n  type = string\n  default = "§"\n}', "swordfish"],
  ['"${DB_PASSWORD:-§}"', "swordfish"],
  ["password: ${DB:-§}", "swordfish"],
  ["url: ${db.password:§}", "swordfish"],
  ['password = SecretStr("§")', "swordfish"],
  ['password: Optional[str] = "§"', "swordfish"],
  ['const dbPassword =\n  "§";', "swordfish"],
  ['if (password === "§") {', "swordfish"],
  ["login --password § --verbose", "swordfish"],
  ["login --password '§'", "two words"],
  ['["login", "--password", "§"]', "swordfish"],
  ["keytool -storepass §", "swordfish"],
  ["ENV DB_PASSWORD §", "swordfish"],
  ['ENV DB_PASSWORD="§"', "swordfish"],
  ["machine x.test login me password §", "swordfish"],
  ["requirepass §", "swordfish"],
  ['  storePassword "§"', "swordfish"],
  ["CREATE USER app IDENTIFIED BY '§';", "swordfish"],
  ["ALTER USER app IDENTIFIED WITH mysql_native_password BY '§';", "swordfish"],
  ["create user app identified by §;", "swordfish"],
  ["CREATE ROLE app WITH LOGIN PASSWORD '§';", "swordfish"],
  ["alter user app with encrypted password '§';", "swordfish"],
  ['"{\\"password\\":\\"§\\",\\"a\\":1}"', "swordfish"],
  ['{\\\\\\"db_password\\\\\\": \\\\\\"§\\\\\\"}', "swordfish"],
  ["{&quot;password&quot;:&quot;§&quot;}", "swordfish"],
  ['{"name": "DB_PASSWORD", "value": "§"}', "swordfish"],
  ['<property name="password">§</property>', "swordfish"],
  ["<name>db.password</name>\n<value>§</value>", "swordfish"],
  ["<password><![CDATA[§]]></password>", "swordfish"],
  ["**Password:** §", "swordfish"],
  ["The admin password is §.", "Olive11s"],
  ["| password | § |", "Olive11s"],
  ["mysql -u root -p§ app", "swordfish"],
  ["sshpass -p '§' ssh host", "swordfish"],
  ["docker login -u me -p § registry", "swordfish"],
  ["redis-cli -h cache -a §", "swordfish"],
  ['sqlcmd -U sa \\\n  -P "§"', "swordfish"],
  ["echo 'root:§' | chpasswd", "swordfish"],
  ["htpasswd -bc .htpasswd me §", "swordfish"],
  ['ConvertTo-SecureString "§" -AsPlainText', "swordfish"],
  ["openssl enc -pass pass:§", "swordfish"],
  ['smtp.login("me", "§")', "swordfish"],
  ['DriverManager.getConnection(url, "root", "§")', "swordfish"],
  ["root:§@tcp(db:3306)/app", "swordfish"],
  ["db:5432:app:me:§", "swordfish"],
  ["Authorization: Basic §", "bWUdcbdvcmQ="],
  ["Cookie: theme=dark; sessionid=§", "abcdefghijkl"],
];

const maskSecrets = await maskerFor(SECRETS.flat().join(" "));

Deno.test("keys and passwords are masked, whole, and lines keep their numbers", () => {
  const missed = SECRETS.flatMap(([frame, secret]) => {
    const text = frame.replace("§", () => secret);
    const masked = maskSecrets(text);
    assert.equal(masked.split("\n").length, text.split("\n").length);
    const pieces = secret.match(/.{1,8}/g).filter((piece) => piece.length > 3 && !frame.includes(piece));
    return pieces.some((piece) => masked.includes(piece)) ? [masked] : [];
  });
  assert.deepEqual(missed, []);
});

Deno.test("code and prose about secrets stay as they are", () => {
  const ordinary = [
    "password = getpass()",
    "self.password = password",
    "connect(password=password, token=self.token)",
    "password: string;",
    "password: Optional[str] = None",
    "password: the one that the user typed",
    "password: ${DB_PASSWORD}",
    'token = os.environ["API_TOKEN"]',
    "key = hashlib.sha256(data).digest()",
    'token_type = "bearer"',
    "max_tokens: 4096",
    "docker run -u 1000:1000 app",
    "curl -u admin:$PASSWORD https://x.test",
    "- name: DB_PASSWORD\n  valueFrom:\n    secretKeyRef: db",
    "password: |\n  The one that the user typed.",
    'bypass = "always"',
    "if (password === other) return",
    "Does `passages.p007` help answer `query`?",
    "class TestHTTP2ServerHandlesUTF8InputWithoutBOM:",
    "src/main/java/org/example/OAuth2AuthorizationCodeGrantFilter.java",
    "commit 3f786850e387550fdab836ed7e6dc881de23001b",
    'if line == "-----BEGIN PRIVATE KEY-----":\n    return parse(rest)',
    "https://example.org:8080/a@b",
    "password: config.password",
    "password = form.value",
    "password: user.secret,",
    "PASSWORD_MIN_LENGTH = 12",
    'password_field = "id_login"',
    "DB_PASSWORD_FILE=/run/secrets/db",
    'PASSWORD_RESET = "password_reset"',
    '"wrongPassword": "Wrong password"',
    '"Repeat Password": "Passwort wiederholen"',
    "password_encryption = scram-sha-256",
    "The --password option asks for it.",
    "usage: login --password PASSWORD",
    "docker login --password-stdin registry",
    "mysql -u root -p app",
    "mkdir -p build",
    '<a href="#DB_PASSWORD">Database</a>',
    "AccessKeySecret: s3Config.AccessKeySecret,",
    '"new-password": "Nowe hasło"',
    'Rows are identified by "name".',
    'typeof password === "string"',
    'token = "identifier"',
    "postgres://app:${DB_PASSWORD}@db/app",
    "Authorization: Bearer YOUR_TOKEN",
    "${DB_PASSWORD:?must be set}",
    "The password is stored as sha256.",
    'fields = ["username", "password", "email"]',
  ];
  assert.deepEqual(ordinary.map((text) => maskSecrets(text)), ordinary);
});

Deno.test("any mix of fragments is masked without error, and keeps its lines", () => {
  const fragments = SECRETS.flat().flatMap((text) => [text, text.slice(0, text.length / 2), "\n", '"']);
  for (let round = 0; round < 500; round++) {
    const text = random.some(12, () => random.pick(fragments)).join("");
    assert.equal(maskSecrets(text).split("\n").length, text.split("\n").length, text);
  }
});

Deno.test("long repeats of any form's start are masked without running out of time or stack", () => {
  for (const [frame] of SECRETS) {
    const start = frame.split("§")[0] || "a";
    const text = start.repeat(Math.ceil(10_000 / start.length));
    assert.equal(maskSecrets(text).split("\n").length, text.split("\n").length);
  }
});
