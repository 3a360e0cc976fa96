import { counted } from "../text/counted.ts";
import { estimateTokens } from "../text/tokens.ts";
import { packPassages } from "./pack_passages.ts";
import type { PagePassage } from "./page_passages.ts";
import type { Reading, Selection } from "./selection.ts";
import { leftOutNote } from "./left_out.ts";

/** `--full`: the main content. */
export function listMain(reading: Reading): Selection {
  const main = reading.passages.filter(({ page, first }) => !page.document.blocks[first].peripheral);
  const listed = list(reading, main.length > 0 ? main : reading.passages, "the page's main content", true);
  const note = main.length > 0 && leftOutNote(reading.pages.map(({ document }) => document));
  if (note) listed.notes?.push(note);
  return listed;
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
