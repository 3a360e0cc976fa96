import type { Grammar } from "./grammars.ts";

export function withoutMacros(text: string, _grammar: Grammar): string {
  return text;
}
