import type { Element } from "../parse/element.ts";
import { Declared, parseCss, readDeclarations, type Weighed } from "./declarations.ts";
import { readSelector } from "./selectors.ts";
import type { CssNode } from "./stylis.d.ts";
import type { ParsedHtml } from "../parse/parse_html.ts";
import { pruned } from "./prune.ts";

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

/** Bounds the time and memory that a page's sheets can take. Past them, only `style` attributes are read. */
const MOST_CHARACTERS = 2_000_000, MOST_TRIES = 5_000_000;
/** Sheets this short are read for all their colours, even beside linked ones. */
const SHORT_SHEETS = 5000;
const EVERY_SCREEN = /^(?:|(?:only )?(?:screen|all)|(?:(?:only )?(?:screen|all) and )?\(min-width: ?\d\d?(?:px)?\))$/i;
const NOTHING: Applicable = { rules: [], scopes: [] };
const EVERYWHERE: Scope = { open: 1 }, NOWHERE: Scope = { open: 0 };

/** The rules of a page's `style` elements, by the names that they select. */
export class StyleRules {
  /** Whether the page has styles that were not read, as in a linked sheet. */
  partial = false;
  /** The custom properties that have one value in all of a page's sheets. */
  readonly variables: Map<string, string> = new Map();
  #loneColours: boolean;
  #byKey = new Map<string, Applicable>();
  /** For each list of classes, what applies to it, and what did with the tag that it last had. */
  #known = new Map<readonly string[], { byClass: Applicable; tag: string; withTag: Applicable }>();
  #page: ParsedHtml;
  #count = 0;
  #tries = 0;
  #tooLong = false;

  constructor(page: ParsedHtml) {
    const own = page.sheets.filter(({ tag }) => tag === "style");
    // Scripts fill an empty `style` element in ways that leave no text.
    this.partial = own.length < page.sheets.length ||
      own.some(({ rawText }) => rawText.includes("@import") || (page.scripted && rawText === ""));
    this.#page = page;
    const size = own.reduce((sum, { rawText }) => sum + rawText.length, 0);
    this.#loneColours = !this.partial || size < SHORT_SHEETS;
    for (const { rawText } of size < SHORT_SHEETS && !this.partial ? own : []) {
      for (const [, name, value] of rawText.toLowerCase().matchAll(/(--[\w-]+)\s*:\s*([^;}]*)/g)) {
        this.variables.set(`var(${name})`, this.variables.has(`var(${name})`) ? "" : value.trim());
      }
    }
    let characters = 0;
    for (const sheet of own) {
      const css = pruned(sheet.rawText, page, !this.#loneColours);
      if ((characters += css.length) > MOST_CHARACTERS) this.partial = this.#tooLong = true;
      else {
        const inert = sheet.closest(({ tag }) => tag === "noscript" || tag === "template") !== undefined;
        this.#add(parseCss(css), inert || !EVERY_SCREEN.test(sheet.get("media") ?? ""));
      }
    }
  }

  /** Whether a limit kept some rules from being applied. */
  get cutShort(): boolean {
    return this.#tooLong || this.#tries > MOST_TRIES;
  }

  forElement({ tag, id, classes }: Element): Applicable {
    if (this.#count === 0 || this.#tries > MOST_TRIES) return NOTHING;
    let known = this.#known.get(classes);
    if (!known) {
      let byClass = this.#with(NOTHING, "*");
      for (const name of classes) byClass = this.#with(byClass, "." + name);
      this.#known.set(classes, known = { byClass, tag: "", withTag: byClass });
    }
    if (known.tag !== tag) {
      known.tag = tag;
      known.withTag = this.#with(known.byClass, tag);
    }
    this.#tries += known.withTag.rules.length;
    return id === "" ? known.withTag : this.#with(known.withTag, "#" + id);
  }

  #with(known: Applicable, key: string): Applicable {
    const more = this.#byKey.get(key);
    if (!more || (this.#tries += known.rules.length + more.rules.length) > MOST_TRIES) return known;
    if (known === NOTHING) return more;
    return { rules: known.rules.concat(more.rules), scopes: known.scopes.concat(more.scopes) };
  }

  #add(nodes: CssNode[], conditional: boolean): void {
    for (const { type, props, children } of nodes) {
      if (typeof children === "string" || typeof props === "string") continue;
      if (type === "@layer" || type === "@supports") this.#add(children, conditional);
      else if (type === "@media" || type === "@container") {
        this.#add(children, conditional || !props.some((query) => EVERY_SCREEN.test(query.trim())));
      } else if (type === "rule") {
        const weighed = readDeclarations(children, 0).map((one) => this.#loneColours ? one : withoutLoneColours(one));
        if (weighed.length > 0) { for (const written of props) this.#addRule(written, weighed, conditional); }
      }
    }
  }

  #addRule(written: string, weighed: Weighed[], underCondition: boolean): void {
    const selector = readSelector(written);
    if (!selector) return;
    const { keys, outerKeys, attributes, specificity, stateful, generated, matches } = selector;
    const conditional = underCondition || stateful;
    const { classNames, names } = this.#page;
    const lacks = (key: string) => key[0] === "." && !classNames.has(key.slice(1));
    const absent = keys.some(lacks) || outerKeys.some(lacks) || attributes.some((name) => !names.has(name));
    for (const { declared, weight } of weighed) {
      // Of generated content only the text matters, and `content` means nothing on an element itself.
      const { content } = declared;
      if (generated ? !content || content.length < 3 || conditional : content) continue;
      const mayReveal = !generated && shows(declared) && /^[.#]/.test(keys[0]);
      if (!mayReveal && (absent || (conditional && !shows(declared) && !changesInk(declared)))) {
        continue;
      }
      const rule = {
        declared: generated ? Object.assign(new Declared(), { content }) : declared,
        // Of rules that weigh the same, the later wins.
        weight: weight + specificity + this.#count++ / 1e7,
        scope: absent ? NOWHERE : this.#scopeOf(outerKeys.at(-1)),
        matches,
        conditional,
        mayReveal,
      };
      for (const key of mayReveal ? keys : keys.slice(-1)) this.#at(key).rules.push(rule);
    }
  }

  #scopeOf(key: string | undefined): Scope {
    if (key === undefined) return EVERYWHERE;
    return this.#at(key).scopes[0] ??= { open: 0 };
  }

  #at(key: string): Applicable {
    if (!this.#byKey.has(key)) this.#byKey.set(key, { rules: [], scopes: [] });
    return this.#byKey.get(key)!;
  }
}

/** Where some rules are not known, a colour counts only beside the same background, or if it is transparent. */
function withoutLoneColours({ declared, weight }: Weighed): Weighed {
  const { color, background } = declared;
  if (color === background || color === "transparent") return { declared, weight };
  // An empty value overrides a weaker rule's, and is no colour.
  if (color) declared.color = "";
  if (background) declared.background = "";
  return { declared, weight };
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
