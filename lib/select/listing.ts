import { counted } from "../text/counted.ts";
import { estimateTokens } from "../text/tokens.ts";
import { packPassages } from "./pack_passages.ts";
import type { PagePassage } from "./page_passages.ts";
import { folded } from "./sections.ts";
import type { Reading, Selection } from "./selection.ts";

/** Of a longer block, `--find` prints only the parts that match. */
const LONGEST_WHOLE_MATCH = 3000;

/** `--full`: the main content. */
export function listMain(reading: Reading): Selection {
  const main = reading.passages.filter(({ page, first }) => !page.document.blocks[first].peripheral);
  const listed = list(reading, main.length > 0 ? main : reading.passages, "the page's main content", true);
  const aside = main.length > 0 ? reading.passages.length - main.length : 0;
  if (aside > 0) {
    listed.notes?.push(
      `left out ${counted(aside, "block")} beside the main content; a question or --find reaches them`,
    );
  }
  return listed;
}

/** `--find`: every block with some text in it or in its heading. */
export function listMatches(reading: Reading, text: string): Selection {
  const { blocks, sections } = reading.pages[0].document;
  const wanted = folded(text) || text;
  const found: PagePassage[] = [];
  let matches = 0;
  const titled = new Set<number | undefined>();
  reading.passages.forEach((passage, at) => {
    const own = folded(passage.text);
    let count = own.split(wanted).length - 1;
    for (
      let section = passage.section;
      section !== undefined && !titled.has(section);
      section = sections[section].parent
    ) {
      titled.add(section);
      // A slice of a source holds its heading or key itself.
      const isInText = count > 0 && ["code", "slice"].includes(blocks[passage.first].kind) &&
        own.includes(folded(sections[section].title));
      if (!isInText) count += folded(sections[section].title).split(wanted).length - 1;
    }
    const before = reading.passages[at - 1];
    if (passage.part && before?.first === passage.first && spansCut(folded(before.text), own, wanted)) {
      if (found.at(-1) !== before) found.push(before);
      count++;
    }
    if (count > 0) found.push(passage);
    matches += count;
  });
  if (matches === 0) {
    return { status: "no_match", explanation: `the page does not have the text ${JSON.stringify(text)}` };
  }
  const times = matches === 1 ? "1 match" : `${matches} matches`;
  const matching = new Set(found), matchingBlocks = new Set(found.map(({ first }) => first));
  const shown = reading.passages.filter((passage) =>
    matching.has(passage) ||
    (matchingBlocks.has(passage.first) && blocks[passage.first].text.length <= LONGEST_WHOLE_MATCH)
  );
  return {
    ...list(reading, shown, `${times} of ${JSON.stringify(text)} in ${counted(matchingBlocks.size, "block")}`),
    matches,
  };
}

/** Passages in reading order, from `options.from` on and as far as the budget goes. */
export function list(reading: Reading, passages: PagePassage[], explanation: string, whole = false): Selection {
  const { budget, print, sizeOf, options: { from = 1 } } = reading;
  const rest = passages.slice(Math.max(1, from) - 1);
  if (rest.length === 0) {
    return {
      status: "no_match",
      explanation: `--from ${from} is past the last of ${counted(passages.length, "block")}`,
    };
  }
  let room = budget;
  const { chosen, references, notes } = packPassages(rest, {
    measure: (some) => sizeOf(print(some, whole)),
    budget,
    guess: rest.findIndex(({ text }) => (room -= estimateTokens(text)) < 0) + 1 || rest.length,
    referenceCharacters: whole ? 0 : Infinity,
  });
  const listing = {
    status: "passthrough",
    text: print(chosen.concat(references), whole),
    printed: chosen,
    notes,
  } as const;
  if (chosen.length === rest.length) return { ...listing, explanation };

  const next = Math.max(1, from) + chosen.length;
  notes.push(
    chosen.length > 0
      ? `cut at --max-tokens ${budget}; for the other ${
        counted(rest.length - chosen.length, "block")
      }, add --from ${next}`
      : `the next block needs --max-tokens ${reading.count(print([rest[0]])) + 10}; to skip it, add --from ${next + 1}`,
  );
  return { ...listing, explanation: `${explanation}, in part`, next };
}

/** Whether the text lies across the cut between two parts of one block. */
function spansCut(before: string, after: string, wanted: string): boolean {
  const reach = wanted.length - 1;
  return reach > 0 && [" ", ""].some((gap) => (before.slice(-reach) + gap + after.slice(0, reach)).includes(wanted));
}
