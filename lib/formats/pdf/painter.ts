import { OPS } from "unpdf/pdfjs";
import {
  type Box,
  boxOf,
  type Drawing,
  type Font,
  intersection,
  type Matrix,
  MOST_SHAPES,
  multiplied,
  overlaps,
} from "./drawing.ts";
import { subpathsOf } from "./paths.ts";
import { type Shown, type TextState, Typesetter } from "./typesetter.ts";

interface State extends TextState {
  leading: number;
  renderingMode: number;
  /** `#rrggbb`; empty for a pattern. */
  fill: string;
  stroke: string;
  fillOpacity: number;
  /** The opacity of the groups that are being drawn. */
  groupOpacity: number;
  /** A mask, a blend mode or a clip that is no rectangle makes it unknown what colour ends up where. */
  masked: boolean;
  clip: Box;
}

const INVISIBLE_MODE = 3;
const THICKEST_RULE = 2.5;
const FILLS = new Set([
  OPS.fill,
  OPS.eoFill,
  OPS.fillStroke,
  OPS.eoFillStroke,
  OPS.closeFillStroke,
  OPS.closeEOFillStroke,
]);
/** Far deeper than any real page nests. */
const MOST_SAVED = 1000;

/** Runs a page's operators, and notes what they draw. */
export class Painter {
  readonly drawing: Drawing;
  readonly #typesetter: Typesetter;
  readonly #fonts: Map<string, Font>;
  readonly #isLayerShown: (layer: unknown) => boolean;
  readonly #saved: State[] = [];
  #state: State;
  #clipsNext = false;
  /** Nothing has been drawn since the last change of coordinates. */
  #justTransformed = false;
  /** For each open stretch of marked content, whether it or one around it is switched off. */
  readonly #layersOff: boolean[] = [];
  /** A text object is open. At the end of a page, that is a sign of damage. */
  inText = false;
  glyphCount = 0;

  constructor(
    { width, height, transform }: { width: number; height: number; transform: number[] },
    fonts: Map<string, Font>,
    isLayerShown: (layer: unknown) => boolean,
  ) {
    this.drawing = { width, height, inscriptions: [], areas: [], rules: [] };
    this.#typesetter = new Typesetter(this.drawing);
    this.#fonts = fonts;
    this.#isLayerShown = isLayerShown;
    const text = { fontSize: 0, characterSpacing: 0, wordSpacing: 0, horizontalScale: 1, rise: 0, leading: 0 };
    const paint = {
      renderingMode: 0,
      fill: "#000000",
      stroke: "#000000",
      fillOpacity: 1,
      groupOpacity: 1,
      masked: false,
    };
    const clip = { left: 0, top: 0, right: width, bottom: height };
    this.#state = { matrix: transform as Matrix, clip, ...text, ...paint };
  }

  // deno-lint-ignore no-explicit-any
  run(operator: number, args: any): unknown {
    const state = this.#state, typesetter = this.#typesetter;
    // deno-fmt-ignore
    switch (operator) {
      case OPS.showText: return this.#showText(args[0]);
      case OPS.moveText: return typesetter.moveLine(args[0], args[1]);
      case OPS.setLeadingMoveText: return state.leading = -args[1], typesetter.moveLine(args[0], args[1]);
      case OPS.nextLine: return typesetter.moveLine(0, -state.leading);
      case OPS.setTextMatrix: return typesetter.setMatrix(args[0]);
      case OPS.beginText: return this.inText = true, typesetter.setMatrix();
      case OPS.endText: return this.inText = false;
      case OPS.setFont: return state.font = this.#fonts.get(args[0]), state.fontSize = args[1];
      case OPS.setLeading: return state.leading = args[0];
      case OPS.setCharSpacing: return state.characterSpacing = args[0];
      case OPS.setWordSpacing: return state.wordSpacing = args[0];
      case OPS.setHScale: return state.horizontalScale = args[0] / 100;
      case OPS.setTextRise: return state.rise = args[0];
      case OPS.setTextRenderingMode: return state.renderingMode = args[0];
      case OPS.setFillRGBColor: return state.fill = args[0];
      case OPS.setStrokeRGBColor: return state.stroke = args[0];
      case OPS.setFillColorN: case OPS.setFillTransparent: return state.fill = "";
      case OPS.setStrokeColorN: case OPS.setStrokeTransparent: return state.stroke = "";
      case OPS.setGState: return this.#setParameters(args[0]);
      case OPS.transform: return this.#transform(args);
      case OPS.save: return this.#save();
      case OPS.restore: case OPS.paintFormXObjectEnd: case OPS.endGroup: return this.restore();
      case OPS.paintFormXObjectBegin: return this.#beginForm(args[0], args[1]);
      case OPS.beginGroup: return this.#beginGroup(Boolean(args[0].smask));
      case OPS.clip: case OPS.eoClip: return this.#clipsNext = true;
      case OPS.constructPath: return this.#paintPath(args[0], args[1][0] ?? [], args[2] ?? [0, 0, 0, 0]);
      case OPS.shadingFill: return this.#addArea(state.clip, "");
      case OPS.beginMarkedContent: case OPS.beginMarkedContentProps: return this.#beginMarked(args);
      case OPS.endMarkedContent: return this.#layersOff.pop();
    }
  }

  /** PDF.js is told to skip images. What remains of one is the change of coordinates that would have placed it. */
  restore(): void {
    const image = this.#justTransformed && boxOf(this.#state.matrix, [0, 0, 1, 1]);
    if (image && !isThin(image)) this.#addArea(image, "");
    this.#justTransformed = false;
    this.#state = this.#saved.pop() ?? this.#state;
  }

  #save(): void {
    if (this.#saved.length < MOST_SAVED) this.#saved.push({ ...this.#state });
  }

  #transform(matrix: ArrayLike<number>): void {
    this.#state.matrix = multiplied(this.#state.matrix, matrix);
    this.#justTransformed = true;
  }

  #beginForm(matrix: number[] | null, bounds: number[] | null): void {
    this.#save();
    const state = this.#state;
    if (matrix) state.matrix = multiplied(state.matrix, matrix);
    if (bounds) state.clip = intersection(state.clip, boxOf(state.matrix, bounds));
  }

  #beginGroup(isMask: boolean): void {
    this.#save();
    const state = this.#state;
    state.groupOpacity *= isMask ? 1 : state.fillOpacity;
    state.fillOpacity = 1;
    state.masked ||= isMask;
  }

  #beginMarked([tag, layer]: unknown[]): void {
    this.#layersOff.push(this.#layersOff.at(-1) || (tag === "OC" && Boolean(layer) && !this.#isLayerShown(layer)));
  }

  #setParameters(parameters: [string, unknown][]): void {
    for (const [key, value] of parameters) {
      if (key === "ca") this.#state.fillOpacity = Number(value);
      else if (key === "Font") this.run(OPS.setFont, value);
      else if (key === "SMask" ? value : key === "BM" && value !== "source-over") this.#state.masked = true;
    }
  }

  #showText(shown: Shown[]): void {
    const state = this.#state, { font, renderingMode, fill, stroke } = state;
    this.#justTransformed = false;
    if (!font) return;
    const { glyphs, turns, box } = this.#typesetter.show(shown, state, font);
    if (glyphs.length === 0 || !Number.isFinite(box.left + box.top + glyphs[0].size)) return;
    this.glyphCount += glyphs.length;
    const isOutlined = renderingMode !== 0 && renderingMode !== INVISIBLE_MODE;
    this.drawing.inscriptions.push({
      glyphs,
      turns,
      box,
      colour: state.masked || (isOutlined && (stroke !== fill || renderingMode > INVISIBLE_MODE)) ? "" : fill,
      transparent: renderingMode === INVISIBLE_MODE || state.groupOpacity * (isOutlined ? 1 : state.fillOpacity) < 0.03,
      offstage: !overlaps(state.clip, box) || this.#layersOff.at(-1) === true,
      areasBelow: this.drawing.areas.length,
    });
  }

  #paintPath(operator: number, path: ArrayLike<number>, bounds: ArrayLike<number>): void {
    const state = this.#state, { rules } = this.drawing, box = boxOf(state.matrix, bounds);
    const subpaths = path.length < MOST_SHAPES ? subpathsOf(path, state.matrix) : [];
    const isRectangle = subpaths.length === 1 && subpaths[0].isRectangle;
    const opacity = state.fillOpacity * state.groupOpacity, isFilled = FILLS.has(operator) && opacity > 0;
    const isStroked = operator !== OPS.endPath && operator !== OPS.fill && operator !== OPS.eoFill;
    this.#justTransformed = false;
    if (isFilled && !(subpaths.length > 0 && subpaths.every(({ box }) => isThin(box)))) {
      this.#addArea(box, isRectangle && opacity === 1 && !state.masked ? state.fill : "");
    }
    for (const { box, edges } of rules.length < MOST_SHAPES && !this.#layersOff.at(-1) ? subpaths : []) {
      const lines = isStroked ? edges : isFilled && edges.length > 1 && isThin(box) ? [box] : [];
      for (const line of lines) if (overlaps(state.clip, line)) rules.push(line);
    }
    if (!this.#clipsNext) return;
    this.#clipsNext = false;
    state.clip = intersection(state.clip, box);
    state.masked ||= !isRectangle;
  }

  #addArea(box: Box, colour: string): void {
    const { areas } = this.drawing;
    this.#justTransformed = false;
    if (areas.length >= MOST_SHAPES || this.#layersOff.at(-1)) return;
    // The last area stands for all that are not kept.
    if (areas.length === MOST_SHAPES - 1) {
      areas.push({ left: 0, top: 0, right: Infinity, bottom: Infinity, colour: "" });
    } else areas.push({ ...intersection(box, this.#state.clip), colour });
  }
}

function isThin({ left, top, right, bottom }: Box): boolean {
  return Math.min(right - left, bottom - top) <= THICKEST_RULE;
}
