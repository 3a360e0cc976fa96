import type { Block } from "../formats/document.ts";
import type { PagePassage } from "./page_passages.ts";

/** What a passage cannot be understood without, as indexes of passages in reading order. */
export interface Thought {
  /** The list, table or sample that it announces, or the sentence that announces it. */
  needed: number[];
  /** What makes it whole, each by itself: the rest of its paragraph, sample or list, its signature, its definition. */
  wholes: number[][];
}

/** Nothing longer than this many passages is one thought. */
const LONGEST_RUN = 12;
const LONGEST_SIGNATURE = 300;
const ANNOUNCES = /[:：][*_\s]*$|\b(the following|as follows|shown below|like this|for example)\b[^.]{0,120}\.$/i;
const SIGNATURE = /^(?!\$ )[^=;{]*\w\s?\([^]*\)[^(){}]*$|^(usage|syntax)\b/i;

/** The thought that `passages[at]` is a part of. The passages are in reading order. */
export function thoughtAround(passages: PagePassage[], at: number): Thought {
  const { page, section, first } = passages[at], { blocks, sections } = page.document;
  const opening = (place: number): Block => blocks[passages[place].first];
  const closing = (place: number): Block => blocks[passages[place].last];
  const isNear = (place: number): boolean =>
    passages[place]?.page === page && passages[place].section === section && !opening(place).hidden &&
    !opening(place).peripheral === !blocks[first].peripheral;
  /** The passages after or before `from`, nearest first, for as long as they belong. */
  const run = (from: number, step: number, belongs: (place: number) => boolean): number[] => {
    const found = [];
    for (let place = from + step; isNear(place) && belongs(place) && found.length < LONGEST_RUN; place += step) {
      found.push(place);
    }
    return found;
  };
  /** Whether a passage carries on the block, list or table of the one before. */
  const carriesOn = (place: number): boolean =>
    passages[place].first === passages[place - 1].last ||
    (isListed(opening(place)) && opening(place).kind === closing(place - 1).kind);
  const announces = (place: number): boolean =>
    isNear(place) && isNear(place + 1) && closing(place).kind !== "code" &&
    (ANNOUNCES.test(passages[place].text.slice(-200)) && !isListed(closing(place)) ||
      /[:：]$/.test(passages[place].text) && opening(place + 1).kind !== "row");
  const around = (before: number[], after: number[]): number[] => [...before.toReversed(), ...after];

  const [before, after] = [run(at, -1, (place) => carriesOn(place + 1)), run(at, 1, carriesOn)];
  const start = before.at(-1) ?? at;
  // A short announcement is joined to the first entries of its list, which then runs on.
  const holdsAnnouncement = isListed(closing(at)) && !isListed(opening(at));
  const announced = announces(at) ? [at + 1, ...run(at + 1, 1, carriesOn)] : holdsAnnouncement ? after : [];
  const isAnnounced = opening(at).kind !== "prose" && announces(start - 1);
  const inBlock = (place: number): boolean => passages[place].first === first;
  const inSection = [run(at, -1, () => true), run(at, 1, () => true)];
  const head = inSection[0].at(-1) ?? at;
  const isSigned = head < at && !isNear(head - 1) && opening(head).kind === "code" &&
    passages[head].text.length < LONGEST_SIGNATURE && SIGNATURE.test(passages[head].text);
  const isDefinition = section !== undefined &&
    (sections[section].minor || /^`?-|\w\(|^`.*`$/.test(sections[section].title));
  const isSample = (place: number): boolean => isNear(place) && opening(place).kind === "code";
  return {
    needed: announced,
    wholes: [
      isSigned ? [head] : [],
      isAnnounced ? [start - 1] : [],
      around(run(at, -1, inBlock), run(at, 1, inBlock)),
      isAnnounced ? around(before, after) : [],
      isDefinition ? around(inSection[0], inSection[1]) : [],
      !isSample(at) && isSample(at + 1) ? [at + 1] : [],
    ].filter(({ length }) => length > 0),
  };
}

function isListed({ kind }: Block): boolean {
  return kind === "item" || kind === "row";
}
