import type { DocumentBuilder } from "../builder.ts";

/** A line that opens or closes a tab or a group of tabs: in MDX, Hugo, Liquid, MyST or MkDocs. */
export const TAB_MARK =
  /^(?:(?:<|\{\{[<%] ?|\{%-? ?)(\/ ?|end)?((?:[A-Z][\w.]*)?Tab(?:s|Item|Pane|Panel)?|Accordion|(?:code-?)?tab(?:s|pane)?)(?![\w.-])|:{3,} ?\{?(?:tab|tab-item)\}? +(.+)|===[!+]* +"(.+)"$)/;
const LABELS = ["label", "title", "name", "header", "heading", "tabName", "value", "tab"];

interface Open {
  /** The line that closes it starts so; absent in MkDocs, where the indentation ends it. */
  name?: string;
  /** The level of its section; absent for a group. */
  level?: number;
  /** In a group, the labels that it gives to the tabs to come. */
  labels?: string[];
}

/** Gives each tab a section of its own, which holds the headings inside it and ends with it. */
export class Tabs {
  readonly #builder: DocumentBuilder;
  readonly #open: Open[] = [];

  constructor(builder: DocumentBuilder) {
    this.#builder = builder;
  }

  /** What to add to a heading's level, so that it lies inside the open tab. */
  get level(): number {
    return this.#open.findLast(({ level }) => level)?.level ?? 0;
  }

  /** Takes a line that matches `TAB_MARK`. `write` adds the line itself to the document. */
  mark(source: string, write: () => void): void {
    const [, closes, tag, colonLabel, indentedLabel] = TAB_MARK.exec(source)!;
    const name = tag ?? (colonLabel && /^:+/.exec(source)![0]);
    if (closes) {
      write();
      return this.#close(name);
    }
    if (/s$|^tabpane$/.test(tag ?? "")) {
      const listed = /\b(?:items|labels)=\{\[([^\]]*)/.exec(source)?.[1] ?? "";
      this.#push({ name, labels: Array.from(listed.matchAll(/["']([^"']+)["']/g), ([, label]) => label) });
      return write();
    }
    if (name && this.#open.at(-1)?.name === name) this.#close(name);
    const written = LABELS.map((key) => new RegExp(`\\s${key}=\\{?(?:"([^"]+)|'([^']+))`).exec(source)).find(Boolean);
    const label = colonLabel ?? indentedLabel ?? written?.[1] ?? written?.[2] ??
      /^\S+ (?:tab )?"([^"]+)"/.exec(source)?.[1] ??
      this.#open.at(-1)?.labels?.shift() ?? "Tab";
    const level = Math.max(this.#builder.level, this.level) + 0.5;
    if (this.#push({ name, level })) this.#builder.heading(level, label, { minor: true });
    write();
    if (tag && (source.includes(`</${tag}>`) || source.endsWith("/>"))) this.#close(name);
  }

  /** Ends the innermost tab if it is one that ends with its indented block. */
  endIndented(): void {
    if (this.#open.length > 0 && this.#open.at(-1)!.name === undefined) this.#close(undefined);
  }

  /** Takes a paragraph, whose last line may be the colons that close a tab. */
  afterParagraph(source: string): void {
    const colons = this.#open.length > 0 && /(?:^|\n) *(:{3,}) *(?:\n *:{4,} *)?$/.exec(source.slice(-40))?.[1];
    if (colons) this.#close(colons);
  }

  #push(open: Open): boolean {
    return this.#open.length < 16 && this.#open.push(open) > 0;
  }

  #close(name: string | undefined): void {
    const at = this.#open.findLastIndex((open) => open.name === name);
    const level = at < 0 ? undefined : this.#open.splice(at).find(({ level }) => level)?.level;
    if (level) this.#builder.close(level);
  }
}
