import { pack } from "../pack/pack.ts";
import { DEFAULT_OUTPUT_BYTES } from "../select/printer.ts";
import { byteLength } from "../text/size.ts";
import { renderSearch } from "./render_search.ts";
import type { Search } from "./search.ts";
import type { SearchOutcome } from "./types.ts";

/** How much of the default limit in bytes an outcome takes as it is printed; 0 if the caller chose a limit. */
export function shareOfBytes(outcome: SearchOutcome, { settings, print }: Search): number {
  return settings.limitsBytes ? byteLength(print(outcome)) / DEFAULT_OUTPUT_BYTES : 0;
}

/** How much of the tighter of the two limits an outcome takes. It fits at 1 or less. */
export function shareOfBudget(outcome: SearchOutcome, search: Search): number {
  return Math.max(
    renderSearch(outcome).length / (search.settings.maxOutput || Infinity),
    shareOfBytes(outcome, search),
  );
}

/** How many results can be listed before `share` passes 1. */
export function mostListed(outcome: SearchOutcome, share: (outcome: SearchOutcome) => number): number {
  const measure = ({ length }: unknown[]): number => share({ ...outcome, listed: length });
  return pack(outcome.results, { measure, budget: 1, guess: outcome.results.length }).length;
}
