/** The part of Stylis that is used; the package has no types of its own. */
export interface CssNode {
  /** `rule`, `decl`, `comm`, or an at-rule's name such as `@media`. */
  type: string;
  /** A rule's selectors, an at-rule's conditions, or a declaration's property. */
  props: string[] | string;
  /** The nodes inside, or a declaration's value. */
  children: CssNode[] | string;
}
export function compile(css: string): CssNode[];
