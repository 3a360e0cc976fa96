import { usageError } from "../../lib/io/failure.ts";
import { pack } from "../../lib/pack/pack.ts";
import { checkOptions } from "../../lib/settings/options.ts";
import { printableJson } from "../../lib/text/printable.ts";
import type { WalkPolicy } from "../../lib/tree/policy.ts";
import { byteLength } from "../../lib/text/size.ts";
import { DEFAULTS, type SearchCodeOptions } from "../options.ts";
import { renderNavigation } from "./render.ts";
import type { Navigation } from "./result.ts";

/** The options of `findReferences`, `showDeclaration` and `outlineCode`. */
export interface NavigateOptions
  extends WalkPolicy, Pick<SearchCodeOptions, "root" | "maxOutputBytes" | "cache" | "signal" | "progress"> {
  /** True to fit the result's JSON within `maxOutputBytes`, and not its text. */
  json?: boolean;
}

const MAX_TARGET_CHARACTERS = 1000;

/** `what` is the word for the target in an error. */
export function checkNavigation(what: string, target: string, options: NavigateOptions): void {
  if (typeof target !== "string" || !target.trim()) throw usageError(`The ${what} is blank.`);
  if (target.length > MAX_TARGET_CHARACTERS || /[\r\n]/.test(target)) {
    throw usageError(`The ${what} must be one line of at most ${MAX_TARGET_CHARACTERS} characters.`);
  }
  checkOptions(options, { maxOutputBytes: 0 });
}

export function budgetOf({ maxOutputBytes = DEFAULTS.maxOutputBytes }: NavigateOptions): number {
  return maxOutputBytes || Infinity;
}

export function sizeOf(result: Navigation, { json }: NavigateOptions): number {
  return byteLength(json ? `${printableJson(result)}\n` : renderNavigation(result));
}

/** The result that is made of as many of the items, in their order, as the budget takes. */
export function fitted<Item, Result extends Navigation>(
  items: Item[],
  resultOf: (chosen: Item[]) => Result,
  options: NavigateOptions,
): Result {
  const budget = budgetOf(options);
  const measure = (chosen: Item[]): number => sizeOf(resultOf(chosen), options);
  const result = resultOf(pack(items, { measure, budget, guess: Math.ceil(budget / 60) }));
  const size = sizeOf(result, options);
  if (size > budget) throw usageError((spell) => `This result needs ${spell("maxOutputBytes")} of at least ${size}.`);
  return result;
}
