import { Failure } from "../io/failure.ts";

/** What must be added to an agent's config file before it runs our commands freely. */
export interface ConfigChange {
  file: string;
  why: string;
  /** What to show the user, given the file's text. */
  snippetFor(text: string): string;
  /** The file's text with the change in it: the same text if it is there. Throws if it cannot be added safely. */
  addTo(text: string): string;
}

export function parsed<Value>(parse: (text: string) => Value, text: string): Value {
  try {
    return parse(text);
  } catch {
    // A parser's own message quotes the file, which may hold keys.
    throw unsafe("it does not parse");
  }
}

export function unsafe(cause: string): Failure {
  return new Failure("BadSettings", cause);
}
