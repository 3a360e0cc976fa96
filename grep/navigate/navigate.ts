export type { DeclarationKind } from "../parse/outline.ts";
export type { NavigateOptions } from "./options.ts";
export { outlineCode } from "./outline.ts";
export { findReferences } from "./references.ts";
export { renderNavigation } from "./render.ts";
export type {
  Definition,
  FileOutline,
  FolderMap,
  Located,
  Navigation,
  Noted,
  OutlineEntry,
  Part,
  References,
  Shown,
  ShownDeclaration,
} from "./result.ts";
export { showDeclaration } from "./show.ts";
