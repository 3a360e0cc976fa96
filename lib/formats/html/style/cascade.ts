import type { Element } from "../parse/element.ts";
import { Declared, parseCss, readDeclarations, UNDECLARED, type Weighed } from "./declarations.ts";
import type { Applicable } from "./rules.ts";

/** An element's style as the page loads, and what it may become. */
export interface Cascaded {
  now: Declared;
  possible: Declared[];
}

const INLINE = 1e6;

/** Weighs the rules that match an element, and its `style` attribute, against each other. */
export class Cascade {
  #inline = new Map<string, Weighed[]>();

  /** Undefined if nothing that matters is declared for the element. */
  of(element: Element, { rules }: Applicable): Cascaded | undefined {
    const style = element.get("style");
    if (!style && rules.length === 0) return undefined;
    const holding = style ? this.#ofAttribute(style).slice() : [];
    const possible: Declared[] = [];
    for (let at = 0; at < rules.length; at++) {
      const rule = rules[at];
      const matches = rule.scope.open > 0 && rule.matches(element);
      if (matches && !rule.conditional) holding.push(rule);
      else if (matches || rule.mayReveal) possible.push(rule.declared);
    }
    if (holding.length + possible.length === 0) return undefined;
    if (holding.length <= 1) return { now: holding.at(0)?.declared ?? UNDECLARED, possible };
    const now = new Declared();
    for (const { declared } of holding.sort((a, b) => a.weight - b.weight)) now.assign(declared);
    return { now, possible };
  }

  #ofAttribute(style: string): Weighed[] {
    let weighed = this.#inline.get(style);
    if (!weighed) this.#inline.set(style, weighed = readDeclarations(parseCss(style), INLINE));
    return weighed;
  }
}
