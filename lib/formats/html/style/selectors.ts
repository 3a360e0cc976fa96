// deno.json holds this library's domutils and dom-serializer at versions that share our `entities`. Later ones load a
// second table of entities, which adds 4 ms to every first read.
import { compile, type Options } from "css-select";
import { AttributeAction, isTraversal, parse, type Selector, SelectorType } from "css-what";
import type { Element, Node } from "../parse/element.ts";

/** One selector of a rule. */
export interface ReadSelector {
  /** The `.class`, `#id` or tag names that an element must have to match, or `*`. */
  keys: string[];
  /** The classes and ids that its ancestors must have. */
  outerKeys: string[];
  /** The attributes that it or the elements around it must have, other than `class` and `id`. */
  attributes: string[];
  specificity: number;
  /** It depends on a state that the reader can change, such as `:hover` or `:not(.open)`. */
  stateful: boolean;
  /** It selects `::before` or `::after`. */
  generated: boolean;
  matches: (element: Element) => boolean;
}

const STATES = /^(?:hover|focus.*|active|checked|target|open|popover-open|not|has)$/;
/** Sibling selectors search the siblings, which would take quadratic time in a long list. */
const MOST_SIBLINGS = 200;

/** Stands for a class selector, for which the library would compile a regular expression. */
const HAS_CLASS = "has class";

/** It keeps a selector's names, which are not interned, away from `Element.get`. */
function attribute({ className, id, attributes }: Element, name: string): string | undefined {
  if (name === "class") return className;
  if (name === "id") return id || undefined;
  for (let at = 0; at < attributes.length; at += 2) if (attributes[at] === name) return attributes[at + 1];
}

const OPTIONS: Options<Node, Element> = {
  relativeSelector: false,
  pseudos: { [HAS_CLASS]: ({ classes }, name) => classes.includes(name!) },
  adapter: {
    isTag: (node): node is Element => typeof node !== "string",
    getAttributeValue: attribute,
    hasAttrib: (element, name) => name === "class" ? element.className !== "" : attribute(element, name) !== undefined,
    getChildren: (node) => typeof node === "string" ? [] : node.children,
    getName: ({ tag }) => tag,
    getParent: ({ parent }) => parent ?? null,
    getSiblings(node) {
      const siblings = (node as Element).parent?.children;
      return siblings && siblings.length <= MOST_SIBLINGS ? siblings : [node];
    },
    getText: (node) => typeof node === "string" ? node : node.textStart(100),
    removeSubsets: (nodes) => nodes,
  },
};

/** Undefined for a selector that is invalid, or selects a part such as `::selection`. */
export function readSelector(written: string): ReadSelector | undefined {
  if (/^\.[\w-]+$/.test(written)) {
    return {
      keys: [written],
      outerKeys: [],
      attributes: [],
      specificity: 100,
      stateful: false,
      generated: false,
      matches: () => true,
    };
  }
  // The tree has one root for `html` and `body`.
  const source = written.replace(/^(?:html|:root)(?![\w-])(?:[ >]+body)?/, "body");
  const parsed = orUndefined(() => parse(source)[0]);
  const part = parsed?.find((token) => token.type === SelectorType.PseudoElement);
  if (!parsed || (part && part.name !== "before" && part.name !== "after")) return undefined;
  const isState = (token: Selector) => token.type === SelectorType.Pseudo && STATES.test(token.name);
  const tokens = parsed.map((token): Selector =>
    token === part || isState(token) ? { type: SelectorType.Universal, namespace: null } : token
  );
  const subject = tokens.slice(tokens.findLastIndex(isTraversal) + 1);
  const names = subject.map(keyOf).filter((key) => key !== undefined);
  const tag = subject.find((token) => token.type === SelectorType.Tag)?.name.toLowerCase();
  let test: ((element: Element) => boolean) | undefined = tokens.length === 1 && (tag || names[0])
    ? () => true
    : undefined;
  return {
    keys: names.length > 0 ? names : [tag ?? "*"],
    outerKeys: tokens.some(isSiblingStep)
      ? []
      : tokens.slice(0, -subject.length).flatMap((token) => keyOf(token) ?? []),
    attributes: tokens.flatMap((token) => requiredAttribute(token) ?? []),
    specificity: parsed.reduce((sum, token) => sum + specificityOf(token), 0),
    stateful: parsed.some(isState),
    generated: part !== undefined,
    // Most selectors are never tried, so each is compiled when it first is.
    matches: (element) =>
      (test ??= orUndefined(() => compile([tokens.map(withClassTest)], OPTIONS)) ?? (() => false))(element),
  };
}

function withClassTest(token: Selector): Selector {
  const key = keyOf(token);
  return key?.[0] === "." ? { type: SelectorType.Pseudo, name: HAS_CLASS, data: key.slice(1) } : token;
}

function isSiblingStep({ type }: Selector): boolean {
  return type === SelectorType.Adjacent || type === SelectorType.Sibling;
}

function keyOf(token: Selector): string | undefined {
  if (token.type !== SelectorType.Attribute || token.ignoreCase !== "quirks") return undefined;
  return (token.name === "id" ? "#" : ".") + token.value;
}

function requiredAttribute(token: Selector): string | undefined {
  if (token.type !== SelectorType.Attribute || token.action === AttributeAction.Not) return undefined;
  const name = token.name.toLowerCase();
  return name === "class" || name === "id" ? undefined : name;
}

function specificityOf(token: Selector): number {
  if (token.type === SelectorType.Attribute) return keyOf(token)?.[0] === "#" ? 10_000 : 100;
  if (token.type === SelectorType.Pseudo) return token.name === "where" ? 0 : 100;
  return token.type === SelectorType.Tag ? 1 : 0;
}

/** A browser skips a selector that it does not understand. */
function orUndefined<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
