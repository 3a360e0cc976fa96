import { collapse, type Element, type Node } from "../parse/element.ts";
import { texOfDrawing } from "./katex_drawing.ts";

/** The TeX of a formula in MathML, KaTeX or MathJax. Empty for a drawing whose source follows; undefined if it is none. */
export function formulaOf(element: Element): string | undefined {
  if (element.tag === "script") return isTexScript(element) ? collapse(element.rawText) : undefined;
  // MathJax 2 names its drawing after the script that holds the source.
  if (element.className.includes("MathJax_Preview")) return sourceFollows(element) ? "" : undefined;
  if (element.className.includes("MathJax") && element.tag !== "mjx-container" && sourceFollows(element)) return "";
  const math = element.tag === "math" ? element : element.find(({ tag }) => tag === "math");
  if (!math) {
    return collapse(
      element.find(({ tag }) => tag === "img")?.get("alt") ?? element.get("aria-label") ?? texOfDrawing(element),
    );
  }
  const annotation = math.find((inner) => inner.tag.endsWith("annotation") && /tex/i.test(inner.get("encoding") ?? ""));
  return collapse(annotation?.rawText ?? math.get("alttext") ?? math.get("data-latex") ?? texOf(math));
}

function isTexScript(node: Node): boolean {
  return typeof node !== "string" && node.tag === "script" && /^math\/(?:tex|asciimath)/.test(node.get("type") ?? "");
}

function sourceFollows(element: Element): boolean {
  return element.next !== undefined &&
    (isTexScript(element.next) || (!!element.next.next && isTexScript(element.next.next)));
}

/** MathML that carries no source, written as TeX. */
function texOf(element: Element): string {
  if (element.tag.includes("annotation") || element.tag === "mphantom") return "";
  const parts = element.elements.map(texOf);
  if (parts.length === 0) {
    return element.tag === "mspace" ? " " : element.rawText.trim().replace(/[\u2061-\u2064]/g, "");
  }
  const [first, second = "", third = ""] = parts;
  const base = element.elements[0].elements.length > 1 && !/[)\]]$/.test(first) ? `{${first}}` : first;
  switch (element.tag.replace(/^\w+:/, "")) {
    case "msup":
    case "mover":
      return `${base}^{${second}}`;
    case "msub":
    case "munder":
      return `${base}_{${second}}`;
    case "msubsup":
    case "munderover":
      return `${base}_{${second}}^{${third}}`;
    case "mfrac":
      return `\\frac{${first}}{${second}}`;
    case "msqrt":
      return `\\sqrt{${parts.join("")}}`;
    case "mroot":
      return `\\sqrt[${second}]{${first}}`;
    case "mfenced":
      return (element.get("open") ?? "(") + parts.join(",") + (element.get("close") ?? ")");
    case "mtable":
      return `\\begin{matrix}${parts.join(" \\\\ ")}\\end{matrix}`;
    case "mtr":
      return parts.join(" & ");
    default:
      return parts.join("");
  }
}
