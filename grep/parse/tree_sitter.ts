import { Language, type Node, Parser, type Tree } from "web-tree-sitter";
import { packageFile } from "../../lib/io/assets.ts";
import { type Grammar, GRAMMARS } from "./grammars.ts";
import { MAX_NESTING, type OutlineNode, type Outliner } from "./outline.ts";
import { preprocessC, withoutConditions } from "./preprocess.ts";
import { RationedMemory } from "./rationed_memory.ts";

/** Error recovery can take quadratic time, so a parse is given up after this many reads and progress reports. */
const STEPS_PER_KILOBYTE = 100;
/** Some nonsense makes a grammar try every reading within one step, until memory runs out. */
const MEMORY_BYTES = { perFile: 8 * 2 ** 20, perCharacter: 170 };
const READ_CHARACTERS = 1024;
/** What a grammar could not read, an ERROR, often holds whole declarations that it could. */
const LOOKED_INTO = ["ERROR", "declaration_list", "compound_statement"];
const MINOR = ["property_declaration", "alias_declaration"];
const RUST_ITEM = /\b(fn|struct|enum|impl|trait)\b/;
const RUBY_TEST = /^(RSpec\.)?(describe|context|it|test|specify)\b/;

let runtime: Promise<RationedMemory> | undefined;

async function startRuntime(): Promise<RationedMemory> {
  const wasmMemory = new RationedMemory();
  await Parser.init({
    wasmBinary: await packageFile("web-tree-sitter", "web-tree-sitter.wasm"),
    wasmMemory,
    locateFile: (name: string) => name,
    // What it would print, it also throws.
    printErr: () => {},
  });
  return wasmMemory;
}

export async function loadTreeSitter(grammar: Grammar): Promise<Outliner> {
  const memory = await (runtime ??= startRuntime());
  const wasm = await packageFile("@vscode/tree-sitter-wasm", `wasm/tree-sitter-${grammar}.wasm`);
  const language = await Language.load(wasm);
  const kinds = GRAMMARS[grammar];

  /** `firstLine` is where the text starts in its file. */
  function read(text: string, firstLine: number, depth: number): OutlineNode[] | undefined {
    let stepsLeft = (text.length / 1000 + 10) * STEPS_PER_KILOBYTE;
    const input = (at: number): string => --stepsLeft < 0 ? "" : text.slice(at, at + READ_CHARACTERS);
    const parser = new Parser().setLanguage(language);
    let tree: Tree | null = null;
    try {
      tree = parser.parse(input, null, { progressCallback: () => --stepsLeft < 0 });
      if (!tree || stepsLeft < 0) return undefined;
      // Nodes get their text from the same input.
      stepsLeft = Infinity;
      return outline(tree.rootNode, firstLine, depth);
    } finally {
      tree?.delete();
      parser.delete();
    }
  }

  function outline(parent: Node, firstLine: number, depth: number): OutlineNode[] {
    if (depth > MAX_NESTING * 2) return [];
    let attributeRow: number | undefined;
    return parent.namedChildren.flatMap((node): OutlineNode | OutlineNode[] => {
      const { type } = node;
      // Rust's attributes stand before their item, not inside it.
      const firstRow = attributeRow ?? node.startPosition.row;
      if (!type.endsWith("comment")) attributeRow = type === "attribute_item" ? firstRow : undefined;
      // Rust often wraps whole items in a macro, whose inside the grammar leaves as tokens.
      if (type === "macro_invocation") {
        const inside = node.lastNamedChild!;
        const text = inside.text.slice(1, -1);
        return RUST_ITEM.test(text) && read(text, firstLine + inside.startPosition.row, depth + 4) || [];
      }
      // C's bodies were emptied, so one with something in it is a misreading that swallowed its neighbours.
      const isMisread = grammar === "cpp" && type === "function_definition" &&
        node.childForFieldName("body")?.namedChildCount;
      const kind = isMisread || LOOKED_INTO.includes(type) ? "namespace" : kinds[type];
      if (!kind) return [];
      const { row, column } = node.endPosition;
      const range = { start: firstLine + firstRow, end: firstLine + row - (column ? 0 : 1) };
      if (kind === "namespace") {
        const members = outline(node, firstLine, depth + 1);
        const title = type === "call" && rubyTestTitle(node);
        if (title) return { name: title, kind: members.length ? "code" : "function", ...range, members };
        if (type === "template_declaration" && members.length === 1) members[0].start = range.start;
        return members;
      }
      const body = node.childForFieldName("body");
      const name = (body || !type.endsWith("_specifier")) && nameOf(node);
      // Properties and aliases of one line are fields in all but name, and stay with their class.
      if (!name || MINOR.includes(type) && range.start === range.end) return [];
      if (kind === "function") return { name, kind: name.includes(".") ? "method" : kind, ...range };
      const members = kind === "class" && body ? outline(body, firstLine, depth + 1) : [];
      return type === "impl_item" && !members.length ? [] : { name, kind, ...range, members };
    });
  }

  const prepare = grammar === "cpp" ? preprocessC : grammar === "c-sharp" ? withoutConditions : String;
  return (text) =>
    memory.within(MEMORY_BYTES.perFile + MEMORY_BYTES.perCharacter * text.length, () => read(prepare(text), 1, 0));
}

function nameOf(node: Node): string | undefined {
  const receiver = node.childForFieldName("receiver");
  if (receiver) {
    const owner = receiver.descendantsOfType("type_identifier")[0]?.text;
    return [owner, node.childForFieldName("name")?.text].filter(Boolean).join(".");
  }
  let named = node.childForFieldName("name") ?? node.childForFieldName("declarator");
  while (named?.type.endsWith("declarator")) named = named.childForFieldName("declarator") ?? named.lastNamedChild;
  if (node.type === "impl_item") named = node.childForFieldName("type");
  if (/^(const|var)_declaration$/.test(node.type)) named = node.descendantsOfType("identifier")[0];
  if (/(operator|indexer)_declaration$/.test(node.type)) return node.type.startsWith("indexer") ? "this[]" : "operator";
  const written = named?.text.slice(0, 300);
  if (!written) return undefined;
  // A definition made by a macro, such as `TEST(suite, name) { ... }`, is known by the macro's arguments.
  if (node.type === "function_definition" && /^[A-Z][A-Z\d_]+$/.test(written) && !node.childForFieldName("type")) {
    return written + (named!.parent?.childForFieldName("parameters")?.text ?? "");
  }
  const plain = written.includes("operator") ? written.replace(/\(.+/s, "") : written.replace(/<.*>/s, "");
  return plain.replace(/^&('\w+ )?(mut )?/, "").replaceAll("::", ".");
}

function rubyTestTitle(call: Node): string | undefined {
  const method = call.childForFieldName("method")?.text ?? "";
  const title = call.childForFieldName("arguments")?.firstNamedChild;
  if (!RUBY_TEST.test(method) || !title || !call.childForFieldName("block")) return undefined;
  return `${method}(${title.text.replace(/^["']|["']$/g, "")})`;
}
