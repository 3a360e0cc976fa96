import type { Passage } from "./passages.ts";
import { renderPassages } from "./render.ts";
import { Basket } from "./basket.ts";
import { folded } from "./sections.ts";
import { plural, type Reading, referencesNote, type Selection } from "./selection.ts";

/** Of a longer block, `--find` prints only the parts that match. */
const LONGEST_WHOLE_MATCH = 3000;

/** `--full`: the main content. */
export function listMain(reading: Reading): Selection {
  const { blocks } = reading.page.document;
  const main = reading.passages.filter((passage) => !blocks[passage.first].peripheral);
  const listed = list(reading, main.length > 0 ? main : reading.passages, "the page's main content", true);
  const aside = main.length > 0 ? reading.passages.length - main.length : 0;
  if (aside > 0) {
    listed.notes?.push(`left out ${plural(aside, "block")} beside the main content; a question or --find reaches them`);
  }
  return listed;
}

/** `--find`: every block with some text in it or in its heading. */
export function listMatches(reading: Reading, text: string): Selection {
  const { blocks, sections } = reading.page.document;
  const wanted = folded(text) || text;
  const found: Passage[] = [];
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
    ...list(reading, shown, `${times} of ${JSON.stringify(text)} in ${plural(matchingBlocks.size, "block")}`),
    matches,
  };
}

/** Passages in page order, from `options.from` on and as far as the budget goes. */
export function list(reading: Reading, passages: Passage[], explanation: string, whole = false): Selection {
  const { page: { document }, budget, count, options } = reading;
  const from = Math.max(1, Math.floor(options.from ?? 1));
  const rest = passages.slice(from - 1);
  if (rest.length === 0) {
    return {
      status: "no_match",
      explanation: `--from ${from} is past the last of ${plural(passages.length, "block")}`,
    };
  }

  const basket = new Basket(document, count);
  // Slices that join up print shorter than they count one by one, so more is offered than may fit.
  const offered = whole ? 2 * budget : budget;
  for (const passage of rest) if (!basket.add(passage, offered)) break;
  const referencesLeft = whole ? 0 : basket.addReferences(budget);
  const text = basket.render(budget, whole);
  const kept = basket.passages.size;
  const notes = referencesNote(referencesLeft);
  if (kept === rest.length) return { status: "passthrough", explanation, text, blocks_kept: kept, notes };

  const next = from + kept;
  notes.push(
    kept > 0
      ? `cut at --max-tokens ${budget}; for the other ${plural(rest.length - kept, "block")}, add --from ${next}`
      : `the next block needs --max-tokens ${count(renderPassages(document, [rest[0]])) + 10}; to skip it, add --from ${
        next + 1
      }`,
  );
  return { status: "passthrough", explanation: `${explanation}, in part`, text, blocks_kept: kept, next, notes };
}

/** Whether the text lies across the cut between two parts of one block. */
function spansCut(before: string, after: string, wanted: string): boolean {
  const reach = wanted.length - 1;
  return reach > 0 && [" ", ""].some((gap) => (before.slice(-reach) + gap + after.slice(0, reach)).includes(wanted));
}
