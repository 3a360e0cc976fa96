import assert from "node:assert/strict";
import { declarationsIn } from "../../grep/parse/declarations.ts";
import { linesOf } from "../../lib/text/lines.ts";
import { seeded } from "../support/random.ts";
import { LANGUAGES } from "./languages.ts";

function named(units) {
  return units.filter(({ kind }) => kind !== "code").map((one) => `${one.kind} ${one.name} ${one.start}-${one.end}`);
}

/** Units are in order, within the file and apart, and leave out no line that says anything. */
function assertCovers(units, text) {
  const lines = linesOf(text);
  let last = 0;
  const covered = new Set();
  for (const { commentStart, start, end } of units) {
    assert.ok(last < commentStart && commentStart <= start && start <= end && end <= lines.length, text);
    for (let line = commentStart; line <= end; line++) covered.add(line);
    last = end;
  }
  lines.forEach((line, at) =>
    assert.ok(covered.has(at + 1) || !/\w/.test(line.trim().replace(/^(end|#\s*endif.*)$/, "")), line)
  );
}

for (const [path, { text, expected }] of Object.entries(LANGUAGES)) {
  Deno.test(`${path}: declarations, their comments, and the code between`, () => {
    const units = declarationsIn(path, text);
    assert.deepEqual(named(units), expected);
    assertCovers(units, text);
    if (!text.includes("Holds")) return;
    const { commentStart, start } = units.find(({ name }) => name === "Cart");
    assert.match(linesOf(text).slice(commentStart - 1, start - 1).join(), /Holds items/);
  });

  Deno.test(`${path}: line ends make no difference`, () => {
    for (const saved of [text.replaceAll("\n", "\r\n"), text.replaceAll("\n", "\r"), text.trimEnd()]) {
      assert.deepEqual(named(declarationsIn(path, saved)), expected);
    }
  });

  Deno.test(`${path}: damaged files are still covered whole`, () => {
    const random = seeded(path.length);
    const marks = [
      "{",
      "}",
      "(",
      ")",
      '"',
      "'''",
      "/*",
      "*/",
      "\\",
      "\n",
      "#if",
      "\r",
      "\f",
      "\u2028",
      "é",
      "\ud800",
      "`",
    ];
    for (let round = 0; round < 40; round++) {
      let damaged = text;
      random.some(4, () => {
        const at = random.below(damaged.length);
        damaged = damaged.slice(0, at) + random.pick(marks) + damaged.slice(at + random.below(20));
      });
      assertCovers(declarationsIn(path, damaged), damaged);
    }
  });

  Deno.test(`${path}: endless nesting and repeats give units`, () => {
    for (
      const piece of [
        "(",
        "class A { ",
        "-",
        "/* ",
        "ABC(",
        "ABC ",
        "@Abc def ",
        "a<",
        "`${",
        '"${',
        "\nif a {",
        "<<A ",
      ]
    ) {
      const nested = `${text}${" ".repeat(9000)}x = ${piece.repeat(5000)}\n`;
      assertCovers(declarationsIn(path, nested, ""), nested);
    }
  });
}

Deno.test("prose, and files without blocks, are cut by lines", () => {
  const text = Array.from({ length: 400 }, (_, at) => at % 9 ? `setting ${at} = (` : "").join("\n");
  for (const path of ["settings.conf", "notes.txt"]) {
    const units = declarationsIn(path, text);
    assert.ok(units.length > 2 && units.every(({ kind }) => kind === "lines"));
    assertCovers(units, text);
  }
});

Deno.test("a syntax error costs no other declaration", () => {
  const python = "def broken(a:\n    print 'old\n\ndef whole():\n    pass\n";
  assert.deepEqual(named(declarationsIn("a.py", python)), ["function broken 1-2", "function whole 4-5"]);
  const script = "function broken() {\n  call(;\n}\nfunction whole() {\n}\n";
  assert.deepEqual(named(declarationsIn("a.js", script)), ["function broken 1-3", "function whole 4-5"]);
});

Deno.test("brackets in regular expressions, templates and JSX do not count", () => {
  const text = "function a() {\nif (/[{(]/.test(`}${b({ c: `{` })}`)) return 1 / 2;\n" +
    "return <p>It's at https://x.test {d ? (\n<b/>) : '}'} :)</p>;\n}\nfunction e() {}\n";
  assert.deepEqual(named(declarationsIn("a.jsx", text)), ["function a 1-5", "function e 6-6"]);
});

Deno.test("a method knows its class's header, and a class its last line", () => {
  const units = declarationsIn("shop.py", LANGUAGES["shop.py"].text);
  assert.deepEqual(units.find(({ name }) => name === "Cart.clear").header, { start: 9, end: 15 });
  assert.equal(units.find(({ name }) => name === "Cart").wholeEnd, 29);
});

Deno.test("handlers registered inside a long function are declarations", () => {
  const filler = "  step()\n".repeat(60);
  const files = {
    "a.js": [
      "function start() {",
      '  if (on) {\n    socket.on("edit", async (id) => {\n    });\n  }',
      "}",
      "socket.on(edit)",
    ],
    "a.go": ["func start() {", '  r.Get("/cart", func(c *Context) {\n  })', "}", "r.Get(/cart)"],
    "a.kt": ["fun start() {", '  routing {\n    get("/cart") {\n    }\n  }', "}", "get(/cart)"],
    "a.rb": ["def start", "  get '/cart' do\n  end", "end", "get(/cart)"],
    "a.dart": [
      "void start() {",
      "  state = update(\n    1,\n  );\n  test('adds', () {\n    go();\n  });",
      "}",
      "test('adds', ()",
    ],
    "a.py": ["def start():", '  @app.route("/cart")\n  def cart():\n    pass', "", "start.cart"],
  };
  for (const [path, [head, handler, tail, name]] of Object.entries(files)) {
    const own = path === "a.dart" ? "void start()" : "start";
    const names = (text) => declarationsIn(path, text).filter(({ kind }) => kind !== "code").map((one) => one.name);
    assert.deepEqual(names(`${head}\n${filler}${handler}\n${tail}\n`), [own, name]);
    assert.deepEqual(names(`${head}\n${handler}\n${tail}\n`), [own]);
  }
});

Deno.test("a notebook's units are its cells and the functions in them", () => {
  const text = "\n# %% [markdown]\ndef is a keyword\n\n\n# %%\nx = 1\ndef f():\n    pass\n\n# %%\nf()\n";
  const units = declarationsIn("a.ipynb", text).map(({ name, start, end }) => `${name} ${start}-${end}`);
  assert.deepEqual(units, ["cell 1 3-3", "cell 2 7-7", "f 8-9", "cell 3 12-12"]);
});

Deno.test("a long block of settings is split at the blocks inside it", () => {
  const service = (name) => `  ${name}:\n    image: ${name}\n    ports:\n${"      - 80\n".repeat(20)}`;
  const units = declarationsIn("compose.yml", `services:\n${service("web")}${service("db")}`);
  assert.deepEqual(units.map(({ symbol, start, end }) => `${symbol} ${start}-${end}`), [
    "services 1-1",
    "services.web 2-24",
    "services.db 25-47",
  ]);
});

Deno.test("a method may be named by a keyword, and Ruby's `private` may stand out", () => {
  assert.equal(named(declarationsIn("a.ts", "class A {\n  async import(id) {\n  }\n}\n"))[1], "method A.import 2-3");
  const ruby = "class A\n  def a\n  end\nprivate\n  def b\n  end\nend\n";
  for (const text of [ruby, ruby.replace("private\n  def b\n  end", "  private\n    def b\n    end")]) {
    assert.deepEqual(named(declarationsIn("a.rb", text)).slice(1), ["method A.a 2-3", "method A.b 5-6"]);
  }
  assert.deepEqual(
    named(declarationsIn("a.js", "try {\n}\ncatch (error) {\n}\n")).filter((one) => /catch/.test(one)),
    [],
  );
});

Deno.test("a line that starts with a closing bracket names no block", () => {
  const text = `Future<void> save({\n  int size,\n}) async {\n  try {\n${
    "    step();\n".repeat(200)
  }  } on Full catch (e) {\n    undo();\n  }\n}\n`;
  assert.deepEqual(named(declarationsIn("a.dart", text)), ["block Future<void> save 1-208"]);
});
