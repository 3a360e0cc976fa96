import { lineFinder } from "../../lib/text/lines.ts";
import { BODY_REACH, handlerName, isTestGroup } from "./handlers.ts";
import { type LineRange, MAX_NESTING, type OutlineNode, type Outliner } from "./outline.ts";
import { Code, type Span, type Statement, type Syntax } from "./statements.ts";

/** What a statement declares. A `namespace` is only looked into, and a `field` counts only under a focus. */
export interface Declared {
  name: string;
  kind: "function" | "class" | "type" | "variable" | "field" | "namespace";
  /** True for a variable that holds members, as a JavaScript object does. The value of any other is code. */
  isObject?: boolean;
  /** True for a signature that the next declaration of its name completes. */
  isOverload?: boolean;
}

/** All that is particular to a language. */
export interface Rules extends Syntax {
  name: string;
  /** Its extensions, and its interpreters as `#!name`, with spaces between. */
  files: string;
  /** Blanks what would mislead the scan. Lines keep their numbers. */
  prepare?(text: string): string;
  /** Annotations and modifiers, which are cut from a shape. Alone, they belong to the next statement. */
  noise?: RegExp;
  /** For each kind, in turn, the shape that declares it, with a group `name` and perhaps one for its `owner`. */
  shapes?: Partial<Record<Declared["kind"], RegExp>>;
  /** For what shapes cannot say. It is given what they found. */
  describe?(statement: Statement, code: Code, byShape: Declared | undefined): Declared | undefined;
  /** What follows a title, on its line, when a call registers a handler: the start of a function or a block. */
  handlerBody?: RegExp;
  /** True where only a decorator registers a handler, and no call does. */
  registersByDecorator?: boolean;
  /** What the body of a function must hold to register a handler. It saves looking into all the others. */
  handlerSign?: RegExp;
  /** True where a long function is often a module, made of other functions. */
  nestsFunctions?: boolean;
}

/** Where a statement stands: at the top of a file, in a type, or in other code. */
type Place = "top" | "type" | "code";

/** A function this long is split at its handlers, and one twice as long at the functions that fill a third of it. */
const LONG_FUNCTION_LINES = 60;
const GENERICS = / ?(?<!operator ?<?)<(?:[^<>]|[=-]>)*(?<![=-])>/g;

/** An outliner for a language whose statements say by their shape what they declare. */
export function byRules(rules: Rules): Outliner {
  const shapes = Object.entries(rules.shapes ?? {}).map(([kind, pattern]) => ({
    kind: kind as Declared["kind"],
    pattern,
  }));

  function byShape(shape: string): Declared | undefined {
    for (const { kind, pattern } of shapes) {
      const match = pattern.exec(shape);
      if (!match) continue;
      const { owner, name = "" } = match.groups ?? {};
      return { kind, name: (owner ? `${owner}.${name}` : name).replace(/ ?::? ?/g, ".").replace(/[`"]/g, "") };
    }
  }

  return (written, focus) => {
    const detailed = focus !== undefined;
    const text = rules.prepare?.(written) ?? written;
    const code = new Code(text, rules);
    const lineAt = lineFinder(text);
    const handlers = new Set<OutlineNode>();
    /** What was found inside other code, such as a branch or a call's arguments. */
    const buried = new Set<OutlineNode>();

    const holdsFocus = ({ from, to }: Span): boolean => !detailed || text.slice(from, to).includes(focus);
    const spansLines = ({ from, to }: Span): boolean => lineAt(from) < lineAt(to);

    function outline(spans: Span[], place: Place, depth: number): OutlineNode[] {
      const nodes: OutlineNode[] = [];
      if (depth > MAX_NESTING || !spans.length) return nodes;
      let annotation: Statement | undefined;
      let overloaded: OutlineNode | undefined;
      for (const statement of spans.flatMap((span) => code.statements(span))) {
        const first = annotation ?? statement;
        statement.shape = withoutGenerics(statement.shape);
        if (rules.noise) statement.shape = statement.shape.replace(rules.noise, "");
        annotation = statement.shape ? undefined : first;
        if (!statement.shape) continue;
        const found = byShape(statement.shape);
        const declared = rules.describe ? rules.describe(statement, code, found) : found;
        const made = nodesOf(statement, first, declared, place, depth + 1);
        if (overloaded && overloaded.name === made[0]?.name) made[0].start = nodes.pop()!.start;
        for (const node of made) nodes.push(node);
        overloaded = declared?.isOverload ? made[0] : undefined;
      }
      return nodes;
    }

    /** `first` is the statement's first annotation, or else the statement itself. */
    function nodesOf(
      statement: Statement,
      first: Statement,
      declared: Declared | undefined,
      place: Place,
      depth: number,
    ) {
      const range = { start: lineAt(first.from), end: lineAt(statement.to - 1) };
      const isOpen = !declared?.name || declared.kind === "namespace" || holdsFocus(statement);
      const inside = (place: Place): OutlineNode[] =>
        isOpen ? outline(statement.parts.filter(spansLines), place, depth) : [];
      if (declared?.kind === "namespace") return inside(place);
      const title = rules.handlerBody && (declared?.kind === "function" || !rules.registersByDecorator) &&
        handlerName(text, declared?.kind === "function" ? first : statement, rules.handlerBody);
      if (title && declared?.kind !== "function") {
        const tests = isTestGroup(title)
          ? inside("code").filter((node) => handlers.has(node) || !buried.has(node))
          : [];
        const members = tests.length ? tests : membersOfFunction(statement, range, inside);
        const node: OutlineNode = { name: title, kind: tests.length ? "code" : "function", ...range, members };
        handlers.add(Object.assign(node, { isTitle: true }));
        return [node];
      }
      const isValue = declared?.kind === "variable" || declared?.kind === "field";
      // A local variable declares nothing, and in code even `if ready {` may have the shape of a field.
      if (!declared?.name || detailed && isValue && place === "code" && !declared.isObject) {
        return inside("code").map((node) => (buried.add(node), node));
      }
      const { name, kind, isObject } = declared;
      const node: OutlineNode = { name, kind: kind === "field" ? "variable" : kind, ...range };
      // A decorator has registered it, as in `@app.route("/")`.
      if (title) handlers.add(node);
      if (kind === "function") node.members = membersOfFunction(statement, range, inside);
      else if (kind === "class" || isObject || detailed) {
        node.members = inside(!isValue || isObject && place !== "code" ? "type" : "code");
      }
      if (node.kind !== "variable" || node.members?.length) return [node];
      return (detailed ? place !== "code" : place === "top" && kind === "variable") ? [node] : [];
    }

    function membersOfFunction(
      { from, to }: Span,
      range: LineRange,
      inside: (place: Place) => OutlineNode[],
    ): OutlineNode[] {
      const lines = lengthOf([range]);
      const mayBeModule = rules.nestsFunctions && lines > LONG_FUNCTION_LINES * 2;
      const mayRegister = rules.handlerBody && lines >= (rules.nestsFunctions ? 15 : LONG_FUNCTION_LINES / 2) &&
        (rules.handlerSign?.test(text.slice(from, to + BODY_REACH)) ?? true);
      if (!detailed && !mayBeModule && !mayRegister) return [];
      const members = inside("code");
      if (detailed) return members;
      const registered = members.filter((node) => handlers.has(node) && node.end > node.start);
      const own = members.filter((node) => handlers.has(node) ? node.end > node.start : !buried.has(node));
      if (mayBeModule && lengthOf(own) > lines / 3) return own;
      const isMostlyHandlers = registered.length > 1 && lengthOf(registered) > lines / 2;
      return lines >= LONG_FUNCTION_LINES || isMostlyHandlers ? registered : [];
    }

    return outline([{ from: 0, to: text.length }], "top", 0);
  };
}

function lengthOf(ranges: LineRange[]): number {
  return ranges.reduce((sum, { start, end }) => sum + end - start + 1, 0);
}

/** `Map<K, List<V>> get()` as `Map get()`. */
function withoutGenerics(shape: string): string {
  for (let round = 0; round < 6 && shape.includes("<") && shape.includes(">"); round++) {
    shape = shape.replace(GENERICS, "");
  }
  return shape.trimStart();
}
