import type { Element, Node } from "../parse/element.ts";

/** The TeX of a formula that KaTeX drew with no MathML beside it. Only position tells a power from an index there. */
export function texOfDrawing(node: Node): string {
  if (typeof node === "string") return node.replaceAll("\u200b", "");
  const isA = (name: string): boolean => node.className.split(" ").includes(name);
  // A stack lists its layers from the bottom up.
  const layers = (): Element[] => node.find(({ className }) => className === "vlist")?.elements ?? [];
  if (isA("msupsub")) return layers().map((layer) => `${isRaised(layer) ? "^" : "_"}{${texOfDrawing(layer)}}`).join("");
  if (isA("mfrac")) {
    const [bottom, ...above] = layers().map(texOfDrawing);
    return `\\frac{${above.join("")}}{${bottom ?? ""}}`;
  }
  const inner = node.children.map(texOfDrawing).join("");
  return isA("sqrt") ? `\\sqrt{${inner}}` : inner;
}

/** A layer is moved up by its strut's height to stand on the line, and by more to stand above it. */
function isRaised(layer: Element): boolean {
  const ems = (element?: Element): number =>
    Number(/(?:top|height):\s*-?([\d.]+)em/.exec(element?.get("style") ?? "")?.[1]);
  return ems(layer) > ems(layer.elements[0]);
}
