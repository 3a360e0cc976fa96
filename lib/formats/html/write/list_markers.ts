import type { Element } from "../parse/element.ts";

const ROMAN = Object.entries({
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
});
const TYPE_OF_STYLE: Record<string, string> = {
  loweralpha: "a",
  lowerlatin: "a",
  upperalpha: "A",
  upperlatin: "A",
  lowerroman: "i",
  upperroman: "I",
};

/** Gives the marker of each item of a list in turn: `- `, or the number or letter that a browser shows. */
export function listMarkers(list: Element): (item: Element) => string {
  if (list.tag !== "ol") return () => "- ";
  const step = list.has("reversed") ? -1 : 1;
  const style = /(?:lower|upper)-?(?:alpha|latin|roman)/.exec(`${list.className} ${list.get("style")}`)?.[0];
  const type = style ? TYPE_OF_STYLE[style.replace("-", "")] : list.get("type");
  let next = numberIn(list, "start") ?? (step < 0 ? list.elements.filter(({ tag }) => tag === "li").length : 1);
  return (item) => {
    const number = numberIn(item, "value") ?? next;
    next = number + step;
    return numeral(number, type) + ". ";
  };
}

function numberIn(element: Element, attribute: string): number | undefined {
  const number = parseInt(element.get(attribute) ?? "");
  return Number.isSafeInteger(number) ? number : undefined;
}

function numeral(number: number, type: string | undefined): string {
  if (!type || !/^[ai]$/i.test(type) || number < 1 || number > 3999) return String(number);
  let text = "";
  if (type.toLowerCase() === "a") {
    for (let rest = number; rest > 0; rest = Math.floor((rest - 1) / 26)) {
      text = String.fromCharCode(97 + (rest - 1) % 26) + text;
    }
  } else {
    for (const [letters, value] of ROMAN) for (; number >= value; number -= value) text += letters;
  }
  return type === "A" || type === "I" ? text.toUpperCase() : text;
}
