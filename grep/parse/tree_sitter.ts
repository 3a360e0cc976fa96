import { Language, type Node, Parser } from "web-tree-sitter";
import { packageFile } from "../../lib/io/assets.ts";
import { type Grammar, GRAMMARS, type NodeKinds } from "./grammars.ts";
import { MAX_NESTING, type OutlineNode, type Outliner } from "./outline.ts";
import { withoutMacros } from "./without_macros.ts";

/** Error recovery can take quadratic time, so a parse is given up after this many progress reports a kilobyte. */
const REPORTS_PER_KILOBYTE = 60;
const RUBY_TEST = /^(RSpec\.)?(describe|context|it|test|specify)\b/;

let runtime: Promise<void> | undefined;

export async function loadTreeSitter(grammar: Grammar): Promise<Outliner> {
  await (runtime ??= packageFile("web-tree-sitter", "web-tree-sitter.wasm")
    .then((wasmBinary) => Parser.init({ wasmBinary, locateFile: (name: string) => name })));
  const wasm = await packageFile("@vscode/tree-sitter-wasm", `wasm/tree-sitter-${grammar}.wasm`);
  const parser = new Parser().setLanguage(await Language.load(wasm));
  return (text) => {
    let reportsLeft = (text.length / 1000 + 10) * REPORTS_PER_KILOBYTE;
    parser.reset();
    const tree = parser.parse(withoutMacros(text, grammar), null, { progressCallback: () => --reportsLeft < 0 });
    if (!tree) return undefined;
    try {
      return outline(tree.rootNode, GRAMMARS[grammar], 0);
    } finally {
      tree.delete();
    }
  };
}

function outline(parent: Node, kinds: NodeKinds, depth: number): OutlineNode[] {
  if (depth > MAX_NESTING * 2) return [];
  return parent.namedChildren.flatMap((node): OutlineNode | OutlineNode[] => {
    const { type } = node;
    // What the grammar could not read often holds whole declarations that it could.
    const kind = type === "ERROR" || /^(declaration_list|compound_statement)$/.test(type) ? "namespace" : kinds[type];
    if (!kind) return [];
    const range = { start: node.startPosition.row + 1, end: node.endPosition.row + (node.endPosition.column ? 1 : 0) };
    if (kind === "namespace") {
      const members = outline(node, kinds, depth + 1);
      const title = type === "call" && rubyTestTitle(node);
      if (title) return { name: title, kind: members.length ? "code" : "function", ...range, members };
      // `template <...>` and `private def` belong to the one declaration that follows.
      if (type === "template_declaration" && members.length === 1) members[0].start = range.start;
      return members;
    }
    const body = node.childForFieldName("body");
    if (type.endsWith("_specifier") && !body) return [];
    const name = nameOf(node);
    if (!name) return [];
    if (kind === "function") return { name, kind: name.includes(".") ? "method" : kind, ...range };
    return { name, kind, ...range, members: kind === "class" && body ? outline(body, kinds, depth + 1) : [] };
  });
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
