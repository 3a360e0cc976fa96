/** The operations of an OpenAPI or Swagger file. */
import type { Block } from "../document.ts";
import { blockAt, type References, targetBlocks } from "./references.ts";
import type { DataNode } from "./tree.ts";

/** An operation brings at most this many blocks of its parameters and request body. */
const MOST_INPUT_BLOCKS = 24;

/** Each operation under the root of a description, with the path that it belongs to. */
function operationsIn(root: DataNode): { operation: DataNode; path: DataNode }[] {
  return (root.children ?? []).flatMap((group) => group.role === "paths" ? group.children ?? [] : [])
    .flatMap((path) =>
      (path.children ?? []).filter(({ role }) => role === "operation").map((operation) => ({ operation, path }))
    );
}

/** Makes every block of an operation need its parameters, its request body and that body's schema, before all else. */
export function linkOperations(
  root: DataNode,
  references: References | undefined,
  blocks: Block[],
  starts: number[],
): void {
  const blocksOf = ({ start, end }: { start: number; end: number }): number[] => {
    const first = blockAt(starts, start);
    return Array.from({ length: blockAt(starts, end - 1) - first + 1 }, (_, at) => first + at);
  };
  const uses = references?.uses ?? [], offsets = uses.map(({ offset }) => offset);
  for (const { operation, path } of operationsIn(root)) {
    const inputs = [...path.inputs ?? [], ...operation.inputs ?? []];
    const schemas = inputs.flatMap(({ start, end }) =>
      uses.slice(blockAt(offsets, start), blockAt(offsets, end) + 1).filter(({ offset }) =>
        offset >= start && offset < end
      )
    ).slice(0, MOST_INPUT_BLOCKS).map(({ pointer }) => targetBlocks(pointer, starts));
    const needed = [
      ...inputs.flatMap(blocksOf).slice(0, MOST_INPUT_BLOCKS),
      ...schemas.flatMap((own) => own.slice(0, 1)),
      ...schemas.flat(),
    ];
    for (const at of needed.length > 0 ? blocksOf(operation) : []) {
      blocks[at].needs = [...new Set([...needed.slice(0, 3 * MOST_INPUT_BLOCKS), ...blocks[at].needs ?? []])].filter((
        other,
      ) => other !== at);
    }
  }
}
