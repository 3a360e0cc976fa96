import { collapse, type Element } from "../parse/element.ts";
import { Hint } from "./hints.ts";
import { Holds } from "./measure.ts";
import type { Survey } from "./survey.ts";
import { Style } from "../style/style.ts";

const LONGEST_LABEL = 100;
const TABS = /(?:\b|_)tab(?:s|bed|set)?(?:\b|_)|Tabs|code-?group/;
const MOST_NAMED = 8;
const LABEL_ATTRIBUTES = [
  "data-title",
  "data-label",
  "data-tab-title",
  "data-tab",
  "label",
  "aria-label",
  "title",
  "data-lang",
];

/** Shows every tab's panel and every folded part, and returns each panel's label. The row of tabs is dropped. */
export function openTabs(survey: Survey): { labels: Map<Element, string>; emptyTabsNote: string | undefined } {
  const switchOf = new Map<Element, Element>();
  for (const control of survey.switches) {
    const target = survey.ids.get(targetOf(control));
    if (!target) continue;
    if (control.is(Hint.Tab) && !target.contains(control)) {
      if (!target.is(Hint.Panel)) survey.panels.push(target);
      target.hints |= Hint.Panel;
    }
    target.hints |= Hint.Folded;
    if (!switchOf.has(target)) switchOf.set(target, control);
  }
  const labels = new Map<Element, string>();
  for (const panels of groupsOf(survey)) {
    let row: Element[] | undefined;
    for (const [at, panel] of panels.entries()) {
      panel.hints |= Hint.Folded | Hint.Panel;
      const tab = switchOf.get(panel) ?? survey.ids.get(panel.get("aria-labelledby") ?? "") ??
        (row ??= tabsFor(panels))[at];
      const usable = tab && !panel.contains(tab) && !tab.contains(panel) && !/^h\d$/.test(tab.parent?.tag + "") &&
        !/^h\d$/.test(tab.tag);
      const label = (usable && collapse(tab.shownText)) ||
        LABEL_ATTRIBUTES.map((name) => panel.get(name)).find(Boolean);
      if (!label || label.length > LONGEST_LABEL) continue;
      labels.set(panel, collapse(label));
      if (usable) tab.standing = "dropped";
    }
  }
  const empty = [...labels].filter(([panel]) => panel.children.length === 0).map(([, label]) => label);
  const names = [...new Set([...empty, ...unloadedParts(survey)])].slice(0, MOST_NAMED).join(", ");
  return {
    labels,
    emptyTabsNote: names
      ? `These tabs are empty until they are clicked, and were not read: ${names.replace(/[^?]$/, "$&.")}`
      : undefined,
  };
}

/** The names of tabs that have no panel yet, and of headings that unfold an empty one. */
function unloadedParts({ switches, ids, panels }: Survey): string[] {
  const panelsIn = new Map<Element, number>();
  for (const panel of panels.filter((panel) => panel.get("role") === "tabpanel")) {
    for (const box of [panel.parent, panel.parent!.parent]) if (box) panelsIn.set(box, (panelsIn.get(box) ?? 0) + 1);
  }
  return switches.filter((control) => {
    if (control.tag !== "button" || control.size === 0 || control.size > LONGEST_LABEL) return false;
    const row = control.parent!, target = ids.get(targetOf(control));
    if (/^h\d$/.test(row.tag)) return control.get("aria-expanded") === "false" && target?.children.length === 0;
    return !target && control.standing === "plain" && control.get("aria-selected") === "false" &&
      row.get("role") === "tablist" && panelsIn.get(row.parent!) === 1;
  }).map((control) => collapse(control.rawText));
}

function targetOf(control: Element): string {
  const target = control.get("aria-controls") ?? control.get("data-bs-target") ?? control.get("data-target") ??
    control.get("href") ?? "";
  return target.replace(/^#/, "");
}

/** The panels that share a parent. Some sites call the box around the panels `tab-content`, others each panel. */
function groupsOf(survey: Survey): Iterable<Element[]> {
  const groups = new Map<Element, Element[]>();
  for (const panel of survey.panels) groups.get(panel.parent!)?.push(panel) ?? groups.set(panel.parent!, [panel]);
  const inner = [...groups.values()].map((panels) => panels.filter((panel) => panel.has("role") || !groups.has(panel)));
  return [...inner.filter((panels) => panels.length > 0), ...radioGroups(survey), ...unnamedGroups(survey, groups)];
}

/** Tabs made of radio buttons with their labels, followed by a box that has one child for each. */
function radioGroups(survey: Survey): Element[][] {
  const rows = new Set(
    survey.all("input").filter((input) => input.get("type") === "radio").map(({ parent }) => parent!),
  );
  return [...rows].filter((row) => /\btabs\b/.test(row.className) && row.next && !row.next.is(Hint.Panel))
    .map((row) => row.next!.elements.filter((panel) => !panel.is(Hint.Panel)));
}

/** Boxes alike, of which one is shown and the others hidden, that hold code, lie in something called tabs, or follow a row of as many buttons. */
function unnamedGroups(survey: Survey, named: Map<Element, Element[]>): Element[][] {
  const firstHidden = new Map<Element, Element>();
  for (const box of survey.hidden) {
    if (box.size > 0 && !box.is(Hint.Panel) && !named.has(box.parent!) && !firstHidden.has(box.parent!)) {
      firstHidden.set(box.parent!, box);
    }
  }
  const kindOf = ({ tag, className }: Element) =>
    tag + className.replace(/\b(?:is-)?(?:active|hidden|selected|show|d-none)\b|\s/g, "");
  return [...firstHidden].flatMap(([parent, box]) => {
    const inTabs = TABS.test(`${parent.className} ${parent.parent?.className}`);
    const holdsCode = box.tag === "pre" || (box.holds & Holds.Pre) !== 0;
    const row = parent.elements.find(({ size }) => size > 0)!;
    if (!inTabs && !holdsCode && !(row && isRowOfTabs(row))) return [];
    const alike = parent.elements.filter((other) =>
      kindOf(other) === kindOf(box) && other.size > 0 && !isRowOfTabs(other)
    );
    if (alike.length < 2 || alike.filter((other) => !other.looks(Style.Hidden)).length !== 1) return [];
    const isSwitched = () =>
      tabsFor(alike).length > 0 || LABEL_ATTRIBUTES.some((name) => box.has(name)) || hasControl(parent);
    return inTabs || (holdsCode ? isSwitched() : row.findAll(isControl).length === alike.length) ? [alike] : [];
  });
}

/** Whether something beside a box's samples could switch among them. */
function hasControl(box: Element): boolean {
  return box.children.length < 20 &&
    box.elements.some((child) =>
      child.tag === "select" || child.is(Hint.Tab) || child.elements.some(({ tag }) => tag === "select")
    );
}

function isRowOfTabs(box: Element): boolean {
  return box.tag !== "pre" && !(box.holds & (Holds.Pre | Holds.Paragraph | Holds.OwnText)) &&
    (box.prose === 0 || (box.holds & Holds.Field) !== 0);
}

/** The nearest row of as many tabs as there are panels, or none. */
function tabsFor(panels: Element[]): Element[] {
  const members = new Set(panels);
  let box = panels[0].parent;
  for (let climbed = 0; box && climbed < 3 && box.children.length < 200; climbed++, box = box.parent) {
    const near = nearby(box, members, 4);
    for (
      const kind of [
        isTab,
        ({ tag }: Element) => tag === "label",
        isControl,
      ]
    ) {
      const tabs = near.filter(kind);
      if (tabs.length === panels.length && (kind === isTab || tabs.length > 1)) return tabs;
    }
  }
  return [];
}

/** A link to another page switches nothing on this one. */
function isControl({ tag, holds }: Element): boolean {
  return tag === "button" || (tag === "a" && !(holds & Holds.Link));
}

function isTab(element: Element): boolean {
  return element.is(Hint.Tab) && !element.parent!.is(Hint.Tab);
}

function nearby(box: Element, panels: Set<Element>, depth: number): Element[] {
  if (depth === 0 || box.children.length > 200) return [];
  return box.elements.filter((child) =>
    !panels.has(child) && !child.is(Hint.Panel) && child.tag !== "p" && child.tag !== "pre"
  )
    .flatMap((child) => [child, ...nearby(child, panels, depth - 1)]);
}
