import type { Element } from "../parse/element.ts";
import { BLOCKS, words } from "../parse/tags.ts";
import { Style } from "../style/style.ts";
import { Holds } from "../survey/measure.ts";

const ALWAYS_APART = words("button label");
const BOXES = words("a b code data em i small span strong time");
const LONGEST_BOX = 60;

/** Whether a reader sees space around an inline element, though none may be written. */
export function standsApart(element: Element): boolean {
  const { tag } = element, parent = element.parent!;
  if (ALWAYS_APART.has(tag)) return true;
  if (tag === "sup" || tag === "sub" || tag === "br" || tag === "wbr") return false;
  if (element.looks(Style.Block) || parent.looks(Style.Flex)) return true;
  // Inline code and links are padded within a sentence, and still belong to the word beside them.
  if (parent.holds & Holds.OwnText) return element.looks(Style.Apart | Style.Flex) && tag === "span";
  return element.looks(Style.Apart | Style.Flex) || (tag === "a" && element.next?.tag === "a") || wouldRunOn(element);
}

/**
 * Two boxes in a row whose texts would join into one word or number, such as a parameter's name and its type. A sheet
 * that was not read sets them apart. In a paragraph, though, editors split words between elements at random.
 */
function wouldRunOn(box: Element): boolean {
  const { next } = box;
  const isBox = ({ tag, size }: Element) => BOXES.has(tag) && size > 0 && size < LONGEST_BOX;
  if (!next || !isBox(box) || !isBox(next) || box.size + next.size < 4) return false;
  const [before, after] = [box.shownText, next.shownText];
  const joint = before.slice(-1) + after.slice(0, 1);
  if (!/^[\p{Script=Latin}\p{Script=Cyrillic}\d]{2}$/u.test(joint) || /^\p{L}$/u.test(before)) return false;
  const around = box.parent!.closest(({ tag }) => BLOCKS.has(tag) || tag === "code")!;
  if (around.tag === "code") return false;
  const differ = box.className !== next.className;
  const changesCase = /\p{Ll}\p{Lu}/u.test(joint);
  if (around.tag === "p") return differ && changesCase;
  return changesCase || /\d/.test(joint) ||
    (differ && box.tag === next.tag && box.size > 1 && next.size > 2 &&
      !/mark|highlight|match/.test(box.className + next.className));
}
