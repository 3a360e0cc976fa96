/** What a stream of drawing operators holds. */
export interface ContentSurvey {
  /** Sound content is ASCII but for its strings, names and comments, and closes every string. */
  damaged: boolean;
  /** Its operators and their arguments. */
  tokens: number;
  /** The bytes of its strings, at the least. */
  textBytes: number;
}

const [OPEN, CLOSE, BACKSLASH, PERCENT, SLASH, LESS, GREATER, E, I, D] = Array.from(
  "()\\%/<>EID",
  (mark) => mark.charCodeAt(0),
);

export function surveyContent(data: Uint8Array): ContentSurvey {
  let damaged = false, tokens = 0, textBytes = 0, depth = 0, inName = false, inHex = false;
  for (let at = 0; at < data.length; at++) {
    const byte = data[at];
    if (depth > 0) {
      textBytes++;
      if (byte === BACKSLASH) at++;
      else depth += Number(byte === OPEN) - Number(byte === CLOSE);
      continue;
    }
    if (byte === OPEN) depth++;
    else if (byte === PERCENT) { while (at < data.length && data[at] !== 10 && data[at] !== 13) at++; }
    else if (byte === I && data[at + 1] === D && data[at + 2] <= 0x20 && !inName) at = endOfImage(data, at);
    else if (byte === LESS || byte === GREATER) inHex = byte === LESS && data[at - 1] !== LESS;
    else if (inHex) textBytes += 0.5;
    // One NUL is white space, and some files are padded with them. A run of them before more content is a hole.
    else if (byte === 0) damaged ||= data[at - 1] === 0 && data[at + 1] > 0;
    else damaged ||= byte === CLOSE || byte < 9 || (byte > 0x7e && !inName);
    if (byte > 0x20 && (data[at - 1] <= 0x20 || byte === SLASH || byte === 0x2d)) tokens++;
    inName = byte === SLASH || (inName && byte > 0x20);
  }
  return { damaged: damaged || depth > 0, tokens, textBytes };
}

/** An inline image ends at an `EI` that plain text follows. */
function endOfImage(data: Uint8Array, from: number): number {
  for (let at = from; (at = data.indexOf(E, at + 1)) >= 0;) {
    const isPlain = (byte: number) => byte >= 9 && byte < 0x7f;
    if (data[at + 1] === I && !(data[at + 2] > 0x20) && data.subarray(at + 2, at + 12).every(isPlain)) return at + 1;
  }
  return data.length;
}
