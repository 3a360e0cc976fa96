import { type Area, type Drawing, encloses, type Inscription, overlaps } from "./drawing.ts";

/** In points. */
const SMALLEST_READABLE = 1;
/** Colours that differ by no more than this in any channel, of 255, look the same. */
const FAINTEST_CONTRAST = 10;

/**
 * The inscriptions that can be read, leaving out those with no size, no opacity or the colour of their background.
 * Those that are covered or offstage stay, with their glyphs marked as hidden.
 */
export function readableInscriptions({ inscriptions, areas }: Drawing): Inscription[] {
  const recognised = recognisedText(inscriptions, areas);
  return inscriptions.filter((inscription) => {
    const { glyphs, box, colour, transparent, offstage, areasBelow } = inscription;
    if (glyphs.every(({ size, left, right }) => Math.max(size, right - left) < SMALLEST_READABLE)) return false;
    if (recognised.has(inscription)) return true;
    if (transparent) return false;
    let isCovered = false, isPictured = false, background: string | undefined;
    for (let at = areas.length - 1; at >= 0 && background === undefined; at--) {
      const area = areas[at];
      if (!overlaps(area, box)) continue;
      if (at < areasBelow) background = encloses(area, box) ? area.colour : "";
      else if (area.colour === "") isPictured = true;
      else isCovered ||= encloses(area, box) && area.bottom - area.top > glyphs[0].size * 0.6;
    }
    if (!offstage && !isPictured && looksSame(colour, background ?? "#ffffff")) return false;
    if (offstage || isCovered) { for (const glyph of glyphs) glyph.hidden = true; }
    return true;
  });
}

/** A scan's text is laid over its picture, unseen. It is told from a trick by being most of the text there. */
function recognisedText(inscriptions: Inscription[], areas: Area[]): Set<Inscription> {
  const unseen = inscriptions.filter(({ transparent }) => transparent);
  if (unseen.length === 0 || unseen.length === inscriptions.length) return new Set(unseen);
  const recognised = new Set<Inscription>();
  const size = ({ left, top, right, bottom }: Area) => (right - left) * (bottom - top);
  for (const picture of areas.filter(({ colour }) => colour === "").sort((a, b) => size(b) - size(a)).slice(0, 100)) {
    const over = inscriptions.filter(({ box }) => overlaps(picture, box));
    const balance = over.reduce((sum, { transparent, glyphs }) => sum + glyphs.length * (transparent ? 1 : -1), 0);
    for (const inscription of balance > 0 ? over : []) if (inscription.transparent) recognised.add(inscription);
  }
  return recognised;
}

function looksSame(first: string, second: string): boolean {
  const channel = (colour: string, at: number) => parseInt(colour.slice(at, at + 2), 16);
  return [1, 3, 5].every((at) => Math.abs(channel(first, at) - channel(second, at)) <= FAINTEST_CONTRAST);
}
