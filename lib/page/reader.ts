// What a command needs to read pages and print them, behind one import so that `--help` loads none of it.
export { printableJson } from "../text/printable.ts";
export { renderPage } from "./render_page.ts";
export { readPages } from "./read_page.ts";
export { sourceOf, sourcesAndQuestions } from "./source.ts";
