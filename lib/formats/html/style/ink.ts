import { colord, extend } from "colord";
import names from "colord/plugins/names";
import type { Element } from "../parse/element.ts";
import type { Cascaded } from "./cascade.ts";
import { UNDECLARED } from "./declarations.ts";
import { words } from "../parse/tags.ts";

extend([names]);

/** What an element's text is drawn with and on. A colour that cannot be known is undefined. */
export interface Ink {
  color?: string;
  background?: string;
  tiny?: boolean;
  outlined?: boolean;
  /** Its letters cannot be made out. */
  unreadable?: boolean;
}

const PLAIN_BOXES = words("article b body div em font i li main p section span strong ul");
/** Two colours look the same if no channel differs by more than this, of 255. */
const SAME_COLOUR = 10;

/** Follows colours and font sizes down the tree. Where a page leaves any doubt, its text counts as readable. */
export class InkReader {
  #blends = new Map<string, boolean>();

  /** `partial` says that the page has sheets that were not read. */
  constructor(private partial: boolean, private variables: Map<string, string>) {}

  /** A browser's defaults. */
  get initial(): Ink {
    return this.partial ? UNKNOWN : { ...UNKNOWN, color: "black", background: "white" };
  }

  read(element: Element, cascaded: Cascaded | undefined, outer: Ink): Ink {
    const { tag } = element;
    if (outer === UNKNOWN && !cascaded && tag !== "font" && !element.has("bgcolor")) return outer;
    const unknown = this.#mayBeRestyled(element, cascaded, outer);
    const color = cascaded?.now.color ?? element.get(tag === "body" ? "text" : "color");
    const painted = element.has("background") ? "url()" : element.get("bgcolor");
    if (!cascaded && !color && !painted) return unknown ? UNKNOWN : outer;

    if (outer === UNKNOWN && !color && !painted && !cascaded!.now.background && !cascaded!.now.tiny) return outer;
    const { now, possible } = cascaded ?? { now: UNDECLARED, possible: [] };
    const ink: Ink = { ...unknown ? UNKNOWN : outer };
    // A positioned element may lie over a picture.
    const layered = now.position !== undefined && now.position !== "static";
    ink.color = color ?? ink.color;
    ink.background = now.background ?? painted ?? (layered ? undefined : ink.background);
    ink.tiny = now.tiny ?? ink.tiny;
    ink.outlined ||= now.outlined || now.position === "absolute";
    for (const other of possible) {
      if (other.color || other.background) ink.color = undefined;
      if (other.tiny === false) ink.tiny = false;
    }
    // Gradient text is transparent, and gets its gradient from a class.
    const mayBeGradient = unknown && ink.color === "transparent";
    ink.unreadable = ink.tiny || (!ink.outlined && !mayBeGradient && this.#blendsIn(ink.color, ink.background));
    // No page hides all of its text, so its background must come from something that was not read.
    return tag === "body" && ink.unreadable ? UNKNOWN : ink;
  }

  /** Whether something that was not read may give the element its own colours and size. */
  #mayBeRestyled({ tag, className, id }: Element, cascaded: Cascaded | undefined, outer: Ink): boolean {
    if (tag === "a" && outer.unreadable && !outer.tiny) return true;
    if (!this.partial) return className.includes("bg-");
    const isColouredParagraph = tag === "p" && cascaded?.now.color && !className.includes("bg-");
    return !PLAIN_BOXES.has(tag) || ((className !== "" || id !== "") && !isColouredParagraph);
  }

  #blendsIn(color: string | undefined, background: string | undefined): boolean {
    if (color === undefined) return false;
    const key = `${color} on ${background}`;
    let blends = this.#blends.get(key);
    if (blends === undefined) {
      this.#blends.set(
        key,
        blends = blendsIn(
          this.variables.get(color) || color,
          this.variables.get(background ?? "") || (background ?? ""),
        ),
      );
    }
    return blends;
  }
}

const UNKNOWN: Ink = { color: undefined, background: undefined, tiny: false, outlined: false, unreadable: false };

function blendsIn(color: string, background: string): boolean {
  const [front, back] = [colord(color), colord(background)];
  if (!front.isValid()) return color === background && color.startsWith("var(");
  if (front.alpha() <= 0.05) return true;
  const [a, b] = [front.toRgb(), back.toRgb()];
  return back.isValid() && b.a === 1 &&
    Math.max(Math.abs(a.r - b.r), Math.abs(a.g - b.g), Math.abs(a.b - b.b)) <= SAME_COLOUR;
}
