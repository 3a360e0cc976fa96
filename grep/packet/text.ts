import { printable } from "../../lib/text/printable.ts";

/** Source whose controls are made visible, and whose lines keep their numbers. */
export function visible(source: string): string {
  return printable(source.replaceAll("\r", "␍"));
}
