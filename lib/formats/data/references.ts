import type { Block } from "../document.ts";

/** One step of the JSON Pointers that a source uses. */
export interface Pointer {
  below: Map<string, Pointer>;
  /** Where the value is in the source, once it has been read. */
  target?: { start: number; end: number };
  /** Where the value lists its required fields. */
  required?: number;
}

/** The local `$ref`s of an OpenAPI or JSON Schema file. */
export interface References {
  root: Pointer;
  uses: { offset: number; pointer: Pointer }[];
}

/** A reference brings at most this many blocks from the start of its target. */
const LARGEST_TARGET = 24;
const LOCAL_REFERENCE = /\$ref["']?\s*:\s*(?:"#(\\?\/[^"\n]*)"|'#(\/[^'\n]*)')/g;

/** Finds references before the source is scanned, so that each target can be given blocks of its own. */
export function findReferences(text: string): References | undefined {
  const root: Pointer = { below: new Map() };
  const uses = Array.from(text.matchAll(LOCAL_REFERENCE), (match) => {
    let pointer = root;
    for (const step of (match[1] ?? match[2]).replaceAll("\\/", "/").split("/", 64).slice(1)) {
      const key = percentDecoded(step).replaceAll("~1", "/").replaceAll("~0", "~");
      if (!pointer.below.has(key)) pointer.below.set(key, { below: new Map() });
      pointer = pointer.below.get(key)!;
    }
    return { offset: match.index, pointer };
  });
  return uses.length > 0 ? { root, uses } : undefined;
}

/** Makes each block need the targets of its references. `starts` are the blocks' offsets in the source. */
export function linkReferences({ uses }: References, blocks: Block[], starts: number[]): void {
  for (const { offset, pointer } of uses) {
    const { target } = pointer, user = blocks[blockAt(starts, offset)];
    if (!target || (target.start <= offset && offset < target.end)) continue;
    user.needs = [...new Set([...user.needs ?? [], ...targetBlocks(pointer, starts)])];
  }
}

/** The block with a target's required fields, which many schemas list last, then its first blocks. */
export function targetBlocks({ target, required }: Pointer, starts: number[]): number[] {
  if (!target) return [];
  const first = blockAt(starts, target.start),
    count = Math.min(blockAt(starts, target.end - 1) - first + 1, LARGEST_TARGET);
  return [
    ...required === undefined ? [] : [blockAt(starts, required)],
    ...Array.from({ length: count }, (_, at) => first + at),
  ];
}

/** The last of some rising offsets that is not past `offset`. */
export function blockAt(starts: number[], offset: number): number {
  let low = 0, high = starts.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (starts[middle] <= offset) low = middle;
    else high = middle - 1;
  }
  return low;
}

function percentDecoded(step: string): string {
  return step.replace(/(?:%[\da-f]{2})+/gi, (run) => {
    return new TextDecoder().decode(Uint8Array.from(run.slice(1).split("%"), (hex) => parseInt(hex, 16)));
  });
}
