export const UNKNOWN_TOKEN = 100;
const LONGEST_WORD = 100;
/** A mark or a Chinese character stands alone; anything else runs to the next space. */
const ALONE = "\\p{P}!-/:-@\\[-`{-~\\u3400-\\u4dbf\\u4e00-\\u9fff\\uf900-\\ufaff\\u{20000}-\\u{2fa1f}";
const WORD = new RegExp(`[${ALONE}]|[^\\s${ALONE}]+`, "gu");

/**
 * BERT's uncased WordPiece. Hugging Face's tokenizer takes as long to set up as the model does, so only its vocabulary
 * is used; a test holds the two to the same pieces.
 */
export function wordPieces(idOf: (token: string) => number | undefined, text: string): number[] {
  const plain = /\P{ASCII}/u.test(text) ? text.normalize("NFD").replace(/[\p{Mn}\p{Cf}]/gu, "") : text;
  return (plain.toLowerCase().match(WORD) ?? []).flatMap((word) => {
    const pieces: number[] = [];
    for (let start = 0, end = word.length; start < word.length; end--) {
      if (end === start || word.length > LONGEST_WORD) return [UNKNOWN_TOKEN];
      const piece = idOf(start > 0 ? `##${word.slice(start, end)}` : word.slice(0, end));
      if (piece === undefined) continue;
      pieces.push(piece);
      [start, end] = [end, word.length + 1];
    }
    return pieces;
  });
}
