import type { Element } from "./element.ts";
import { markingClasses } from "./marking_classes.ts";

/** What an element's names say it is. A hint is evidence: the passes that act on one check the structure too. */
export const Hint = {
  Navigation: 1 << 0,
  Aside: 1 << 1,
  Comments: 1 << 2,
  Consent: 1 << 3,
  /** The container of a page's or an article's content. */
  Content: 1 << 4,
  Note: 1 << 5,
  Hidden: 1 << 6,
  ReaderOnly: 1 << 7,
  /** Permalink marks, copy buttons, edit links, icon fonts. */
  Control: 1 << 8,
  Gutter: 1 << 9,
  Line: 1 << 10,
  Code: 1 << 11,
  Formula: 1 << 12,
  Tab: 1 << 13,
  Panel: 1 << 14,
  /** Hidden until the reader unfolds it. */
  Folded: 1 << 15,
  Post: 1 << 16,
  PostBody: 1 << 17,
  /** The text of something, which may be a post. */
  Body: 1 << 18,
  Author: 1 << 19,
  /** Its children stand apart, though no space is written between them. */
  Flex: 1 << 20,
  /** It stands apart from its neighbours. */
  Badge: 1 << 21,
  Struck: 1 << 22,
  Footnote: 1 << 23,
  Header: 1 << 24,
  /** Bylines, tags and the like, around an article. */
  Meta: 1 << 25,
  /** Of a post's author, or of a function. */
  Signature: 1 << 26,
  /** Raised or lowered text that the next characters would seem to continue. */
  Joined: 1 << 27,
  Raised: 1 << 28,
  Lowered: 1 << 29,
  /** Prose whose line ends are shown. */
  KeepsLines: 1 << 30,
  Monospaced: 1 << 31,
} as const;

function table(lists: Partial<Record<keyof typeof Hint, string>>): Map<string, number> {
  const hints = new Map<string, number>();
  for (const [name, list] of Object.entries(lists)) {
    for (const word of list.split(/\s+/)) hints.set(word, (hints.get(word) ?? 0) | Hint[name as keyof typeof Hint]);
  }
  return hints;
}

/** Whole class names, with their words joined by `-`. */
const NAMES = table({
  Content:
    `content main main-content maincontent content-main page-content primary article post entry document rst-content
    documentation doc docs-content doc-content mw-parser-output mw-content-text prose markdown md-content body`,
  Note: `note tip hint important warning caution danger attention notice notecard seealso key-point alert custom-block
    markdown-alert`,
  Hidden: "hidden d-none is-hidden hide invisible u-hidden",
  ReaderOnly: "visuallyhidden blind show-for-sr a11y-hidden element-invisible assistive-text offscreen",
  Control: `headerlink hash-link anchor-link header-anchor heading-anchor anchorjs-link mw-editsection sortkey copybtn
    copy-button copy-code-button copy-btn btn-copy code-copy clipboard material-icons material-symbols-outlined
    mw-cite-backlink footnote-backref footnote-back reversefootnote viewcode-link pilcrow bb-code-block-expand-link quote-expand mw-jump-link backrefs`,
  Gutter: `linenos lineno linenodiv gutter line-number linenumber line-num ln lnt line-numbers-rows line-numbers-wrapper
    blob-num hljs-ln-numbers rouge-gutter cm-gutters code-mirror-gutter-wrapper code-mirror-linenumber crayon-nums
    react-syntax-highlighter-line-number code-line-number linenum line-no line-nr lnum gl line-numbers select-none`,
  Line:
    "line cm-line code-line token-line ec-line view-line code-mirror-line crayon-line ace-line blob-code hljs-ln-code",
  Code:
    `code highlight fragment codeblock code-block sourcecode source-code syntaxhighlighter cm-content code-mirror-code
    view-lines crayon-pre programlisting w3-code whitespace-pre`,
  Formula: "katex math-jax math-jax-preview math-jax-display math-jax-svg math-jax-chtml mwe-math-element",
  Tab: "tab tab-label tab-button tab-link tablinks tab-title tabs-item",
  Panel: "tab-pane tabpanel tab-panel tabbed-block tabbed-content tab-content tabcontent sd-tab-content tabs-panel",
  PostBody: `postbody postcontent postmsg posttext commtext bb-wrapper cooked usertext-body comment-copy markdown-body
    ips-type-rich-text`,
  Body: "body content text md message",
  Author: "user fn hnuser by postleft postprofile",
  Flex: "flex inline-flex d-flex grid",
  Badge: "badge label pill chip tag block d-block classifier sidenote marginnote",
  Struck: "line-through strike strikethrough text-decoration-line-through",
  Raised: "sup superscript align-super",
  Lowered: "subscript align-sub",
  KeepsLines: "whitespace-pre-wrap whitespace-pre-line whitespace-break-spaces",
  Meta: "meta tags categories entry-meta post-meta article-meta entry-footer catlinks printfooter",
});

/** Words anywhere in a class name. */
const WORDS = table({
  Navigation:
    `nav navbar navigation navbox navheader navfooter menu megamenu submenu breadcrumb breadcrumbs toc pagination
    pager paginator share sharing sharedaddy skip toolbar footer topbar sidenav subnav masthead`,
  Aside:
    `sidebar sphinxsidebar related recommended recommendations newsletter subscribe subscription signup promo ad ads
    advert advertisement sponsored modal popup popover tooltip tooltiptext social feedback cta trending popular bio upsell
    drawer offcanvas avatar`,
  Comments: "comments commentlist disqus respond reviews",
  Consent: "cookie cookies consent gdpr onetrust cookiebot",
  Note: "admonition admonitionblock callout",
  Folded: "accordion collapse collapsible faq spoiler expandable toggle",
  Author: "author username creator poster nickname commenter",
  Footnote: "footnote footnotes endnotes references reflist",
  Header: "header",
  Meta: "byline",
  Signature: "signature postsignature",
});

const ROLES = table({
  Navigation: "navigation menu menubar toolbar search contentinfo doc-toc",
  Aside: "complementary dialog alertdialog tooltip",
  Note: "note doc-note doc-notice doc-tip",
  Tab: "tab",
  Panel: "tabpanel",
  Control: "doc-backlink",
  Footnote: "doc-footnote doc-noteref doc-endnotes doc-endnote",
  Header: "banner",
  Struck: "deletion",
  Raised: "superscript",
  Lowered: "subscript",
});

const PROPERTIES = table({
  Content: "articleBody",
  PostBody: "text commentText articleBody",
  Post: "comment suggestedAnswer acceptedAnswer",
  Author: "author creator",
});

/** Names that tell a state or a subject, and not what the element is: `has-sidebar`, `tag-cookies`. */
const NOT_A_KIND = /^(?:has|with|without|no|tag|category|language|lang|hljs|theme-doc)-|-(?:has|with|no)-/;
const POST = /(?:^|-)(?:post|comment|message|reply|answer|question|msg|blockpost|postbit|comtr)(?:-?\d+)?$/;
const POST_BODY =
  /(?:^|-)(?:post|comment|message|reply|answer|question|msg|topic|note)-(?:body|content|text|message)(?:-?\d+)?$/;
const CONTENT = /(?:^|-)(?:article|post|entry|story|blog|markdown|main|page|content)-(?:body|content|text)$/;
const SHOWN_WHEN_WIDE = /(?:^|\s)(?:(?:sm|md|lg|xl):(?:block|flex|grid|inline|table)|d-(?:sm|md|lg|xl)-(?!none))/;
const HIDDEN_WHEN_WIDE =
  /^(?:(?:md|lg|xl):hidden|d-(?:md|lg|xl)-none|hid(?:e|den)-(?:on-)?desktop|desktop-hid(?:e|den)|mobile-only|(?:only|show|visible)-(?:on-)?mobile)$/;
/** The ids of other elements are mostly made from headings, such as `cookies` or `related-work`. */
const NAMED_BY_ID = new Set(["div", "ul", "ol", "td", "table", "form", "aside", "details"]);

function hintsOfName(written: string): number {
  if (HIDDEN_WHEN_WIDE.test(written)) return Hint.Hidden;
  if (/[:[/]/.test(written)) return 0;
  const name = written.replace(/([a-z])([A-Z])/g, "$1-$2").replace(/[_-]+/g, "-").toLowerCase();
  let hints = NAMES.get(name) ?? 0;
  if (NOT_A_KIND.test(name)) return hints;
  for (const word of name.split("-")) hints |= WORDS.get(word) ?? 0;
  if (POST.test(name)) hints |= Hint.Post;
  if (POST_BODY.test(name)) hints |= Hint.PostBody;
  if (CONTENT.test(name)) hints |= Hint.Content;
  if (written.includes("--")) hints |= (NAMES.get(written.slice(written.lastIndexOf("-") + 1)) ?? 0) & Hint.Note;
  if (/(?:^|-)(?:visually-hidden|sr-only|screen-?reader)/.test(name) && !name.startsWith("not-")) {
    hints |= Hint.ReaderOnly;
  }
  if (/user-(?:name|details|link)|comment-user/.test(name)) hints |= Hint.Author;
  return hints;
}

function hintsOfStyle(written: string): number {
  const style = written.replace(/\s/g, "").toLowerCase() + ";";
  const has = (declaration: string) => style.includes(declaration);
  return (has("display:none") || has("visibility:hidden") ? Hint.Hidden : 0) |
    (has("display:block") ? Hint.Line | Hint.Badge : 0) |
    (has("line-through") ? Hint.Struck : 0) |
    (has("vertical-align:super") ? Hint.Raised : has("vertical-align:sub") ? Hint.Lowered : 0) |
    (has("white-space:pre-") ? Hint.KeepsLines : 0) |
    (has("monospace") || has("courier") || has("consolas") ? Hint.Monospaced : 0) |
    (has("user-select:none") ? Hint.Gutter : 0) |
    (has("white-space:pre;") || (has("white-space:pre") && has("mono")) ? Hint.Code : 0);
}

/** Reads the hints of one page's elements. Pages repeat their class names, so each is looked at once. */
export class HintReader {
  #known = new Map<string, number>();

  /** Takes in what a style sheet of the page says of class names. */
  learn(sheet: string): void {
    for (const [name, declaration] of markingClasses(sheet)) {
      this.#known.set(name, this.#ofNames(name) | hintsOfStyle(declaration));
    }
  }

  read(element: Element): number {
    let hints = element.className === "" ? 0 : this.#ofNames(element.className);
    if (element.id !== "" && NAMED_BY_ID.has(element.tag) && !/\bsect/.test(element.className)) {
      hints |= this.#ofNames(element.id) & ~(Hint.Note | Hint.Hidden | Hint.Control | Hint.Gutter | Hint.Struck);
    }
    const { attributes } = element;
    for (let at = 0; at < attributes.length; at += 2) hints |= this.#ofAttribute(attributes[at], attributes[at + 1]);
    const { tag } = element;
    if (tag.includes("-")) {
      hints |= Hint.Badge | (this.#ofNames(tag) & Hint.Post) |
        (/tab-?panel$/.test(tag) ? Hint.Panel : tag.endsWith("-tab") && element.has("panel") ? Hint.Tab : 0);
    }
    return hints;
  }

  #ofAttribute(name: string, value: string): number {
    switch (name) {
      case "role":
        return ROLES.get(value) ?? 0;
      case "itemprop":
        return PROPERTIES.get(value) ?? 0;
      case "rel":
        return value === "author" ? Hint.Author : 0;
      case "slot":
        return value === "comment" || value === "text-body" ? Hint.PostBody : 0;
      case "hidden":
        return value === "until-found" ? Hint.Folded : Hint.Hidden;
      case "data-a-strike":
        return value === "true" ? Hint.Struck : 0;
      case "data-line":
        return Hint.Line;
      case "data-line-number":
        return Hint.Gutter;
      case "style":
        return hintsOfStyle(value);
      default:
        return 0;
    }
  }

  #ofNames(names: string): number {
    let hints = this.#known.get(names);
    if (hints !== undefined) return hints;
    hints = 0;
    if (/\s/.test(names)) { for (const name of names.split(/\s+/)) hints |= this.#ofNames(name); }
    else hints = hintsOfName(names);
    if (hints & Hint.Hidden && SHOWN_WHEN_WIDE.test(names)) hints &= ~Hint.Hidden;
    this.#known.set(names, hints);
    return hints;
  }
}
