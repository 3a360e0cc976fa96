import { SLICE_SIZE } from "../slices.ts";
import type { Pointer, References } from "./references.ts";

/** Values nested deeper than this get no path of their own; they are read as the text of their ancestor. */
export const DEEPEST_PATH = 32;

/** A value of a JSON, YAML or XML source, or a run of small neighbours. */
export interface DataNode {
  /** A member's key or an item's index. */
  key: string | number;
  /** For a run, the key of its last value. */
  lastKey?: string | number;
  /** Where its text starts, key included. */
  start: number;
  end: number;
  /** What it calls itself, in a `name` or `title`. */
  label?: string;
  /** Kept only where the value is cut further. */
  children?: DataNode[];
  /** Set if a `$ref` leads to it or into it. Such a value shares no block with its neighbours. */
  pointer?: Pointer;
  /** Its part in an OpenAPI file. Such a value shares no block either. */
  role?: "paths" | "path" | "operation";
  /** Where a path or an operation has its parameters and its request body. */
  inputs?: { start: number; end: number }[];
}

const OPEN_API = /(?:openapi|swagger)["']?\s*:\s*["']?\d/;
const METHOD = /^(?:get|put|post|delete|options|head|patch|trace|query)$/;

const LABEL_KEYS = new Set<string | number>(["name", "title", "id", "operationId", "key", "label", "artifactId"]);

/** Builds the tree of a source from a scanner's calls. Small values merge as they close, so the tree stays small. */
export class DataTree {
  readonly root: DataNode;
  readonly #open: DataNode[];
  /** How many values are open below the deepest path. */
  #buried = 0;
  readonly #isOpenApi: boolean;

  constructor(source: string, references?: References) {
    this.#isOpenApi = OPEN_API.test(source);
    this.root = { key: "", start: 0, end: source.length, pointer: references?.root };
    this.#open = [this.root];
  }

  /** Opens a value inside the innermost open one. Each top-level value is a document, to which pointers are relative. */
  open(key: string | number, start: number): void {
    if (this.#open.length > DEEPEST_PATH) return void this.#buried++;
    const parent = this.#open.at(-1)!;
    const isFirstDocument = parent === this.root && !parent.children;
    const pointer = parent === this.root
      ? isFirstDocument ? parent.pointer : undefined
      : parent.pointer?.below.get(String(key));
    this.#open.push({ key, start, end: start, pointer, role: this.#isOpenApi ? this.#roleOf(key, parent) : undefined });
  }

  #roleOf(key: string | number, parent: DataNode): DataNode["role"] {
    if (this.#open.length === 2) return key === "paths" || key === "webhooks" ? "paths" : undefined;
    if (parent.role === "paths") return "path";
    return parent.role === "path" && METHOD.test(String(key)) ? "operation" : undefined;
  }

  /** Tells the values around one that has just closed where their inputs and required fields are. */
  #noteParts({ key, start, end }: DataNode): void {
    const parent = this.#open.at(-1)!;
    if (parent.role && (key === "parameters" || key === "requestBody")) (parent.inputs ??= []).push({ start, end });
    const schema = key === "required" && this.#open.at(this.#open.at(-2)?.key === "allOf" ? -3 : -1)?.pointer;
    if (schema) schema.required = start;
  }

  /** Whether the innermost open value is one by which its parent is known. */
  get atLabel(): boolean {
    return this.#buried === 0 && LABEL_KEYS.has(this.#open.at(-1)!.key);
  }

  /** Names the innermost open value, or an ancestor `up` levels above it. */
  label(text: string, up = 0): void {
    const node = this.#open.at(-1 - up);
    if (node && this.#buried === 0 && text.length <= 80) node.label ??= text;
  }

  close(end: number): void {
    if (this.#buried > 0) return void this.#buried--;
    if (this.#open.length === 1) return;
    const node = this.#open.pop()!, siblings = this.#open.at(-1)!.children ??= [], previous = siblings.at(-1);
    node.end = end;
    if (node.pointer) node.pointer.target = node;
    this.#noteParts(node);
    const hasParts = node.pointer?.below.size || (node.role !== "operation" && node.children?.some(({ role }) => role));
    if (end - node.start <= SLICE_SIZE && !hasParts) node.children = undefined;
    const standsAlone = ({ pointer, role }: DataNode) => pointer ?? role;
    if (previous && !standsAlone(previous) && !standsAlone(node) && end - previous.start <= SLICE_SIZE) {
      previous.end = end;
      previous.lastKey = node.key;
    } else siblings.push(node);
  }

  /** Closes what a source that was cut short left open. */
  finish(): DataNode {
    this.#buried = 0;
    while (this.#open.length > 1) this.close(this.root.end);
    return this.root;
  }
}
