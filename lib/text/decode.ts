export interface Decoded {
  /** Without its byte order mark. */
  text: string;
  /** The character set, if it was guessed. */
  guessed?: string;
}

/** How far into a file its character set may be declared, and how much of it a guess looks at. */
const REACH = 65_536;
const SAMPLE_BYTES = 8192;
/** Python's, Ruby's and editors' comment in the first two lines, and CSS's rule. */
const CODE_DECLARATION = /^(?:.*\n)?[ \t]*(?:#|\/[/*]|;|--|%).*?coding[:=][ \t]*([\w-]+)|^@charset "([\w-]+)"/;

/**
 * The text of a page or file. A byte order mark decides, then `label` (the server's charset); else it is UTF-8 if it
 * reads as that, else what it declares itself to be, else chardet's guess.
 */
export async function decode(bytes: Uint8Array, label?: string): Promise<Decoded> {
  const labelled = knownEncoding(label), as = (encoding: string) => new TextDecoder(encoding).decode(bytes);
  if (markedEncoding(bytes)) return { text: decodeText(bytes) };
  // Servers put these two labels on anything.
  if (labelled && labelled !== "utf-8" && labelled !== "windows-1252") return { text: as(labelled) };
  const text = as("utf-8");
  if (bytes.subarray(0, 64).includes(0)) {
    const wide = await guessUtf16(bytes.subarray(0, 30));
    return wide ? { text: as(wide), guessed: wide } : { text };
  }
  // ISO-2022 is written in ASCII, with escape sequences.
  if (readsAsUtf8(bytes, text) && !text.includes("\x1b$B")) return { text };
  const declared = labelled === "windows-1252" ? labelled : await declaredEncoding(bytes, text);
  if (declared && declared !== "utf-8") return { text: as(declared) };
  const guessed = await guessEncoding(bytes);
  return { text: as(guessed), guessed };
}

/** The text of a settings file, key or question: UTF-8, unless a byte order mark says otherwise. */
export function decodeText(bytes: Uint8Array): string {
  return new TextDecoder(markedEncoding(bytes)).decode(bytes);
}

/** The sentence that tells a user of a guess. */
export function guessNote(guessed: string): string {
  return `The character set is undeclared or mislabelled; it was guessed to be ${guessed}.`;
}

function markedEncoding([first, second, third]: Uint8Array): string | undefined {
  if (first === 0xef && second === 0xbb && third === 0xbf) return "utf-8";
  if (first === 0xff && second === 0xfe) return "utf-16le";
  if (first === 0xfe && second === 0xff) return "utf-16be";
}

function knownEncoding(label: string | undefined): string | undefined {
  try {
    return label && new TextDecoder(label).encoding;
  } catch {
    // The Encoding standard ignores a label that it does not know.
    return undefined;
  }
}

/** A few damaged bytes do not make a UTF-8 file a legacy one: most of what is beyond ASCII has to fail. */
function readsAsUtf8(bytes: Uint8Array, text: string): boolean {
  if (!text.includes("\ufffd") || isUtf8(bytes)) return true;
  let balance = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code > 0x7f) balance += code === 0xfffd ? -1 : 1;
  }
  return balance > 0;
}

function isUtf8(bytes: Uint8Array): boolean {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes) !== undefined;
  } catch {
    return false;
  }
}

async function declaredEncoding(bytes: Uint8Array, text: string): Promise<string | undefined> {
  const inCode = CODE_DECLARATION.exec(text.slice(0, 1000));
  if (inCode || !/^\s*</.test(text)) return knownEncoding(inCode?.[1] ?? inCode?.[2]);
  const { getEncoding } = await import("encoding-sniffer/sniffer");
  return knownEncoding(getEncoding(bytes, { maxBytes: REACH, defaultEncoding: "utf-8" }));
}

async function guessesFor(sample: Uint8Array): Promise<{ name: string; confidence: number }[]> {
  // Once bundled, a CommonJS package has only its default export.
  return (await import("chardet")).default.analyse(sample);
}

/** Undefined for binary data. chardet gives ten points for each Latin character. */
async function guessUtf16(head: Uint8Array): Promise<string | undefined> {
  const enough = Math.min(100, head.length * 5);
  return (await guessesFor(head)).find(({ name, confidence }) => name.startsWith("UTF-16") && confidence >= enough)
    ?.name;
}

/** Only lines that go beyond ASCII are shown to the library, or code and markup would outvote their comments. */
async function guessEncoding(bytes: Uint8Array): Promise<string> {
  const sample: number[] = [];
  for (let at = 0, taken = 0; at < bytes.length && sample.length < SAMPLE_BYTES; at++) {
    if (bytes[at] < 0x80 && bytes[at] !== 0x1b) continue;
    const before = bytes.subarray(Math.max(taken, at - 40), at), after = bytes.subarray(at, at + 200);
    const rest = after.subarray(0, after.indexOf(10) + 1 || undefined);
    sample.push(...before.subarray(before.lastIndexOf(10) + 1), ...rest);
    taken = at + rest.length;
    at = taken - 1;
  }
  // A word or two with an accent is too little to go by.
  const isSlight = sample.length < 32 && !/[\x80-\xff]{3}|\p{Cc}\$/u.test(String.fromCharCode(...sample));
  const guesses = isSlight ? [] : await guessesFor(Uint8Array.from(sample));
  const usable = guesses.filter(({ name, confidence }) =>
    confidence > 0 && !name.startsWith("UTF") && knownEncoding(name)
  );
  // A short line fits several East Asian sets equally, and the library's order among those is by chance.
  const tied = usable.filter(({ confidence }) => confidence === usable[0].confidence).map(({ name }) => name);
  return ["Shift_JIS", "GB18030"].find((name) => tied.includes(name)) ?? tied[0] ?? "windows-1252";
}
