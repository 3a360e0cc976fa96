import type { UnreadReason, WalkPolicy } from "../policy.ts";
import { readSource } from "../read_source.ts";
import { isCode } from "./file_kind.ts";
import { type Landmarks, landmarksOf } from "./landmarks.ts";

/** What is indexed of one file. */
export interface IndexedText {
  text: string;
  /** Why there is no text. */
  reason?: UnreadReason;
  landmarks?: Landmarks;
  /** The lines that are headings. */
  headings?: number[];
  title?: string;
  /** Why a document could not be read, as a sentence. */
  failure?: string;
}

/** A way of reading files, which has an index of its own. */
export interface Corpus {
  /** Changed whenever `read` gives something else. */
  name: string;
  read(root: string, path: string, policy: WalkPolicy): Promise<IndexedText>;
}

/** Every file as it is written, with the definitions in code. */
export const SOURCE_CODE: Corpus = {
  name: "source",
  async read(root, path, policy) {
    const { text = "", reason } = await readSource(root, path, policy);
    return { text, reason, landmarks: isCode(path) ? landmarksOf(path, text) : undefined };
  },
};
