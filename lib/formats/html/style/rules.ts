import type { Element } from "../parse/element.ts";
import { type Declared, parseCss, readDeclarations, type Weighed } from "./declarations.ts";
import { readSelector } from "./selectors.ts";
import type { CssNode } from "./stylis.d.ts";

/** Counts the open elements that have some name, so that most rules are ruled out without a look at any ancestor. */
export interface Scope {
  open: number;
}

export interface Rule extends Weighed {
  matches: (element: Element) => boolean;
  scope: Scope;
  /** It holds only in some state, or at some screen width. */
  conditional: boolean;
  /** It shows elements of a class or id, so a script may make it match, as `.panel.open` does. */
  mayReveal: boolean;
}

/** The rules that an element may match, and the scopes that it opens. */
export interface Applicable {
  rules: Rule[];
  scopes: Scope[];
}

/** Bounds the time and memory that a page's sheets can take. */
const MOST_CHARACTERS = 2_000_000;
const EVERY_SCREEN = /^(?:|(?:only )?(?:screen|all)|(?:(?:only )?(?:screen|all) and )?\(min-width: ?\d\d?(?:px)?\))$/i;
const NOTHING: Applicable = { rules: [], scopes: [] };
const EVERYWHERE: Scope = { open: 1 }, NOWHERE: Scope = { open: 0 };

/** The rules of a page's `style` elements, by the names that they select. */
export class StyleRules {
  /** Whether the page has styles that were not read, as in a linked sheet. */
  partial = false;
  #byKey = new Map<string, Rule[]>();
  #scopes = new Map<string, Scope>();
  #known = new Map<string, Map<string, Applicable>>();
  #classes = new Set<string>();
  #count = 0;

  /** `sheets` are the page's `style` elements and links to sheets. */
  constructor(root: Element, sheets: Element[]) {
    if (sheets.some(({ tag }) => tag === "style")) this.#collectClasses(root, new Set());
    let characters = 0;
    for (const sheet of sheets) {
      // Embedded fonts and pictures are most of some sheets.
      const css = sheet.rawText.replace(/base64,[\w+/=]+|<!--|-->/g, "");
      if (sheet.tag === "link" || (characters += css.length) > MOST_CHARACTERS) this.partial = true;
      else {
        const inert = sheet.closest(({ tag }) => tag === "noscript" || tag === "template") !== undefined;
        this.#add(parseCss(css), inert || !EVERY_SCREEN.test(sheet.get("media") ?? ""));
      }
    }
  }

  forElement({ tag, id, className }: Element): Applicable {
    if (this.#count === 0) return NOTHING;
    if (id !== "" && (this.#byKey.has("#" + id) || this.#scopes.has("#" + id))) className += " #" + id;
    let byClass = this.#known.get(tag);
    if (!byClass) this.#known.set(tag, byClass = new Map());
    let applicable = byClass.get(className);
    if (!applicable) {
      applicable = { rules: [], scopes: [] };
      for (const key of ["*", tag, ...className.split(/\s+/).map((name) => name[0] === "#" ? name : "." + name)]) {
        for (const rule of this.#byKey.get(key) ?? NOTHING.rules) applicable.rules.push(rule);
        if (this.#scopes.has(key)) applicable.scopes.push(this.#scopes.get(key)!);
      }
      byClass.set(className, applicable);
    }
    return applicable;
  }

  #collectClasses({ className, children }: Element, seen: Set<string>): void {
    if (className !== "" && !seen.has(className)) {
      seen.add(className);
      for (const name of className.split(/\s+/)) this.#classes.add("." + name);
    }
    for (const child of children) if (typeof child !== "string") this.#collectClasses(child, seen);
  }

  #add(nodes: CssNode[], conditional: boolean): void {
    for (const { type, props, children } of nodes) {
      if (type === "@import") this.partial = true;
      if (typeof children === "string" || typeof props === "string") continue;
      if (type === "@layer" || type === "@supports") this.#add(children, conditional);
      else if (type === "@media" || type === "@container") {
        this.#add(children, conditional || !props.some((query) => EVERY_SCREEN.test(query.trim())));
      } else if (type === "rule") {
        const used = props.filter((written) => this.#mayBeUsed(written));
        const weighed = used.length > 0 ? readDeclarations(children, 0) : [];
        if (weighed.length > 0) { for (const written of used) this.#addRule(written, weighed, conditional); }
      }
    }
  }

  /** Most of a site's rules are for other pages, and name no class of this one. */
  #mayBeUsed(selector: string): boolean {
    const classes = /[\\[(#]|[^ -~]/.test(selector) ? null : selector.match(/\.[\w-]+/g);
    return !classes || classes.some((name) => this.#classes.has(name));
  }

  #addRule(written: string, weighed: Weighed[], underCondition: boolean): void {
    const selector = readSelector(written);
    if (!selector) return;
    const { keys, outerKeys, specificity, stateful, generated, matches } = selector;
    const conditional = underCondition || stateful;
    const absent = [...keys, ...outerKeys].some((key) => key[0] === "." && !this.#classes.has(key));
    for (const { declared, weight } of weighed) {
      // Of generated content only the text matters, and `content` means nothing on an element itself.
      const { content } = declared;
      if (generated ? !content || content.length < 3 || conditional : content) continue;
      const mayReveal = !generated && shows(declared) && /^[.#]/.test(keys[0]);
      if (!mayReveal && (absent || (conditional && !shows(declared) && !changesInk(declared)))) {
        continue;
      }
      const rule = {
        declared: generated ? { content } : declared,
        // Of rules that weigh the same, the later wins.
        weight: weight + specificity + this.#count++ / 1e7,
        scope: absent ? NOWHERE : this.#scopeOf(outerKeys.at(-1)),
        matches,
        conditional,
        mayReveal,
      };
      for (const key of mayReveal ? keys : keys.slice(-1)) {
        this.#byKey.get(key)?.push(rule) ?? this.#byKey.set(key, [rule]);
      }
    }
  }

  #scopeOf(key: string | undefined): Scope {
    if (key === undefined) return EVERYWHERE;
    if (!this.#scopes.has(key)) this.#scopes.set(key, { open: 0 });
    return this.#scopes.get(key)!;
  }
}

function changesInk({ color, background, tiny }: Declared): boolean {
  return color !== undefined || background !== undefined || tiny === false;
}

/** Whether declarations undo some way of hiding text. */
function shows(declared: Declared): boolean {
  const { display, invisible, transparent, offscreen, scaledAway, noWidth, noHeight } = declared;
  return (display !== undefined && display !== "none") ||
    [invisible, transparent, offscreen, scaledAway, noWidth, noHeight].includes(false) ||
    declared.animated === "always";
}
