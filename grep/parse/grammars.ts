import type { OutlineNode } from "./outline.ts";

/** What each kind of syntax node is to us. A `namespace` is looked into, and so is a `class`. */
export type NodeKinds = Record<string, OutlineNode["kind"]>;

function kinds(lists: Partial<Record<OutlineNode["kind"], string>>): NodeKinds {
  return Object.fromEntries(
    Object.entries(lists).flatMap(([kind, types]) => types.split(" ").map((type) => [type, kind])),
  ) as NodeKinds;
}

/** The tree-sitter grammars in use, by the name of their file. C is read by the C++ grammar. */
export const GRAMMARS = {
  go: kinds({
    function: "function_declaration method_declaration",
    type: "type_spec type_alias",
    variable: "const_declaration var_declaration",
    namespace: "type_declaration",
  }),
  rust: kinds({
    function: "function_item function_signature_item macro_definition",
    class: "impl_item trait_item",
    type: "struct_item enum_item union_item type_item",
    variable: "const_item static_item",
    namespace: "mod_item foreign_mod_item",
  }),
  java: kinds({
    function: "method_declaration constructor_declaration compact_constructor_declaration",
    class: "class_declaration interface_declaration enum_declaration record_declaration annotation_type_declaration",
    namespace: "enum_body_declarations",
  }),
  cpp: kinds({
    function: "function_definition preproc_function_def",
    class: "class_specifier struct_specifier union_specifier",
    type: "enum_specifier type_definition alias_declaration concept_definition",
    namespace:
      "namespace_definition linkage_specification template_declaration declaration field_declaration friend_declaration",
  }),
  "c-sharp": kinds({
    function: "method_declaration constructor_declaration destructor_declaration operator_declaration " +
      "conversion_operator_declaration indexer_declaration property_declaration local_function_statement",
    class: "class_declaration struct_declaration interface_declaration record_declaration",
    type: "enum_declaration delegate_declaration",
    namespace: "namespace_declaration file_scoped_namespace_declaration global_statement",
  }),
  ruby: kinds({
    function: "method singleton_method",
    class: "class module",
    namespace: "singleton_class if unless then else call argument_list do_block body_statement",
  }),
  php: kinds({
    function: "function_definition method_declaration",
    class: "class_declaration interface_declaration trait_declaration enum_declaration",
    namespace: "namespace_definition if_statement",
  }),
  bash: kinds({ function: "function_definition", namespace: "if_statement else_clause" }),
} satisfies Record<string, NodeKinds>;

export type Grammar = keyof typeof GRAMMARS;
