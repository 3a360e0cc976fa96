// What a command needs to read a page and print it, behind one import so that `--help` loads none of it.
export { printableJson } from "../text/printable.ts";
export { resultText } from "./print_result.ts";
export { readPage } from "./read_page.ts";
export { sourceOf } from "./source.ts";
