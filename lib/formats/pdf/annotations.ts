import { AnnotationType } from "unpdf/pdfjs";
import { linkTarget } from "../link.ts";
import type { Pdf, PdfPage } from "./open_pdf.ts";
import type { Annotation } from "./page_text.ts";

/** What is used of PDF.js's data on an annotation. */
interface AnnotationData {
  pageIndex: number;
  subtype: string;
  annotationFlags: number;
  rect: number[];
  /** Null if they lie outside `rect`, which voids the annotation. */
  quadPoints?: number[] | null;
  url?: string;
  fieldValue?: string | string[];
  contentsObj?: { str: string };
}

const TYPES = [AnnotationType.LINK, AnnotationType.STRIKEOUT, AnnotationType.FREETEXT, AnnotationType.WIDGET];
/** The flags Invisible and NoView. */
const NOT_SHOWN = 1 | 32;

/** Gives the links, strike-outs, typed notes and form fields of a page. */
export type AnnotationReader = (page: PdfPage) => Promise<Annotation[]>;

/**
 * Asked page by page, PDF.js parses each page with a link a second time. So it is asked for all at once, unless a
 * damaged page fails that.
 */
export async function annotationReader(pdf: Pdf): Promise<AnnotationReader> {
  const all = await pdf.getAnnotationsByType(new Set(TYPES), new Set()).catch(() => null) as AnnotationData[] | null;
  const byPage = all && Map.groupBy(all.filter(isShown), ({ pageIndex }) => pageIndex + 1);
  return async (page) => {
    const own: AnnotationData[] = byPage
      ? byPage.get(page.pageNumber) ?? []
      : await page.getAnnotations().catch(() => []);
    return own.flatMap(annotationsOf);
  };
}

function isShown({ subtype, annotationFlags, quadPoints }: AnnotationData): boolean {
  return quadPoints !== null && (subtype === "Widget" || (annotationFlags & NOT_SHOWN) === 0);
}

function annotationsOf({ url, rect, quadPoints, fieldValue, contentsObj, subtype }: AnnotationData): Annotation[] {
  const target = url && linkTarget(url, undefined), link = target && /^https?:/.test(target) ? target : undefined;
  const typed = (subtype === "FreeText" ? contentsObj?.str ?? "" : [fieldValue ?? []].flat().join(", ")).trim();
  const annotations: Annotation[] = typed ? [{ rectangle: rect, typed: typed.replace(/\s+/g, " ") }] : [];
  // Marked text that wraps has four corners for each line.
  const corners = Array.from(quadPoints ?? [rect[0], rect[3], 0, 0, 0, 0, rect[2], rect[1]]);
  for (let at = 0; at < corners.length && (link || subtype === "StrikeOut"); at += 8) {
    annotations.push({ rectangle: [0, 1, 6, 7].map((corner) => corners[at + corner]), link, struck: !link });
  }
  return annotations;
}
