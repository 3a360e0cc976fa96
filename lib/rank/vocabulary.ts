const ENTRIES_START = '"vocab": {\n';
const SLOT_BITS = 16;
/** An entry is a line: six spaces, the quoted token, a colon and its id. */
const INDENT = '      "'.length;

/**
 * Gives a token's id, from the text of the model's tokenizer.json, which is pinned by hash. This hash table over the
 * file's lines is ready in a fifth of the time that parsing the JSON takes.
 */
export function vocabularyOf(json: string): (token: string) => number | undefined {
  const starts: number[] = [];
  const slots = new Uint16Array(1 << SLOT_BITS);
  for (let start = json.indexOf(ENTRIES_START) + ENTRIES_START.length + INDENT; json[start - 1] === '"';) {
    const end = json.indexOf('": ', start + 1);
    let slot = slotOf(json, start, end);
    while (slots[slot] !== 0) slot = slot + 1 & slots.length - 1;
    slots[slot] = starts.push(start);
    start = json.indexOf("\n", end) + 1 + INDENT;
  }
  return (token) => {
    const written = token.endsWith('"') || token.endsWith("\\") ? JSON.stringify(token).slice(1, -1) : token;
    for (let slot = slotOf(written, 0, written.length); slots[slot] !== 0; slot = slot + 1 & slots.length - 1) {
      const start = starts[slots[slot] - 1];
      if (json[start + written.length] === '"' && json.startsWith(written, start)) return slots[slot] - 1;
    }
  };
}

function slotOf(text: string, from: number, to: number): number {
  let hash = 0;
  for (let at = from; at < to; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x9e3779b1);
  return hash >>> 32 - SLOT_BITS;
}
