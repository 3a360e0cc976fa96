import type { Element } from "../parse/element.ts";
import { bitsByWord, byClassNames, hyphenated } from "../parse/class_names.ts";

/** What an element's names say it is. A hint is evidence: the passes that act on one check the structure too. */
export const Hint = {
  Navigation: 1 << 0,
  Aside: 1 << 1,
  Comments: 1 << 2,
  Consent: 1 << 3,
  /** The container of a page's or an article's content. */
  Content: 1 << 4,
  Note: 1 << 5,
  /** Permalink marks, copy buttons, edit links, icon fonts. */
  Control: 1 << 6,
  Gutter: 1 << 7,
  Line: 1 << 8,
  Code: 1 << 9,
  Formula: 1 << 10,
  Tab: 1 << 11,
  Panel: 1 << 12,
  /** Hidden until the reader unfolds it. */
  Folded: 1 << 13,
  Post: 1 << 14,
  PostBody: 1 << 15,
  /** The text of something, which may be a post. */
  Body: 1 << 16,
  Author: 1 << 17,
  Footnote: 1 << 18,
  Header: 1 << 19,
  /** Bylines, tags and the like, around an article. */
  Meta: 1 << 20,
  /** Of a post's author, or of a function. */
  Signature: 1 << 21,
} as const;

/** Whole class names, with their words joined by `-`. */
const NAMES = bitsByWord(Hint, {
  Content:
    `content main main-content maincontent content-main page-content primary article post entry document rst-content
    documentation doc docs-content doc-content mw-parser-output mw-content-text prose markdown md-content body`,
  Note: `note tip hint important warning caution danger attention notice notecard seealso key-point alert custom-block
    markdown-alert`,
  Control: `headerlink hash-link anchor-link header-anchor heading-anchor anchorjs-link mw-editsection sortkey copybtn
    copy-button copy-code-button copy-btn btn-copy code-copy clipboard material-icons material-symbols-outlined
    mw-cite-backlink footnote-backref footnote-back reversefootnote viewcode-link pilcrow bb-code-block-expand-link quote-expand mw-jump-link backrefs`,
  Gutter: `linenos lineno linenodiv gutter line-number linenumber line-num ln lnt line-numbers-rows line-numbers-wrapper
    blob-num hljs-ln-numbers rouge-gutter cm-gutters code-mirror-gutter-wrapper code-mirror-linenumber margin-view-overlays ace-gutter crayon-nums
    react-syntax-highlighter-line-number code-line-number linenum line-no line-nr lnum gl line-numbers`,
  Line:
    "line cm-line code-line token-line ec-line view-line code-mirror-line crayon-line ace-line ace-line-group blob-code hljs-ln-code",
  Code:
    `code highlight fragment codeblock code-block sourcecode source-code syntaxhighlighter cm-content code-mirror-code
    view-lines ace-text-layer crayon-pre programlisting w3-code`,
  Formula: "katex math-jax math-jax-preview math-jax-display math-jax-svg math-jax-chtml mwe-math-element",
  Tab: "tab tab-label tab-button tab-link tablinks tab-title tabs-item",
  Panel: "tab-pane tabpanel tab-panel tabbed-block tabbed-content tab-content tabcontent sd-tab-content tabs-panel",
  PostBody: `postbody postcontent postmsg posttext commtext bb-wrapper cooked usertext-body comment-copy markdown-body
    ips-type-rich-text`,
  Body: "body content text md message",
  Author: "user fn hnuser by postleft postprofile",
  Meta: "meta tags categories entry-meta post-meta article-meta entry-footer catlinks printfooter",
});

/** Words anywhere in a class name. */
const WORDS = bitsByWord(Hint, {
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
  Folded: "accordion collapse collapsible faq spoiler expandable expander toggle",
  Author: "author username creator poster nickname commenter",
  Footnote: "footnote footnotes endnotes references reflist",
  Header: "header",
  Meta: "byline",
  Signature: "signature postsignature",
});

const ROLES = bitsByWord(Hint, {
  Navigation: "navigation menu menubar toolbar search contentinfo doc-toc",
  Aside: "complementary dialog alertdialog tooltip",
  Note: "note doc-note doc-notice doc-tip",
  Tab: "tab",
  Panel: "tabpanel",
  Control: "doc-backlink",
  Footnote: "doc-footnote doc-noteref doc-endnotes doc-endnote",
  Header: "banner",
});

const PROPERTIES = bitsByWord(Hint, {
  Content: "articleBody",
  PostBody: "text commentText articleBody",
  Post: "comment suggestedAnswer acceptedAnswer",
  Author: "author creator",
});

/** Utility classes, and names that a bundler makes up, in which any short word may turn up. */
const NOT_A_NAME = /[:[/]|^(?:css|sc|jsx|svelte|astro)-/;
/** What CSS modules add to a name: a few characters with a digit, or with capitals that start no word. */
const HASH = /_+(?=[\w-]{0,7}(?:\d|[A-Z][A-Z_-]|[a-z][A-Z]\w?\w?$))[a-zA-Z\d][a-zA-Z\d-]{3,7}$/;
/** Names that tell a state or a subject, and not what the element is: `has-sidebar`, `tag-cookies`. */
const NOT_A_KIND = /^(?:has|with|without|no|tag|category|language|lang|hljs|theme-doc)-|-(?:has|with|no)-/;
const POST = /(?:^|-)(?:post|comment|message|reply|answer|question|msg|blockpost|postbit|comtr)(?:-?\d+)?$/;
const POST_BODY =
  /(?:^|-)(?:post|comment|message|reply|answer|question|msg|topic|note)-(?:body|content|text|message)(?:-?\d+)?$/;
const CONTENT = /(?:^|-)(?:article|post|entry|story|blog|markdown|main|page|content)-(?:body|content|text)$/;
/** The ids of other elements are mostly made from headings, such as `cookies` or `related-work`. */
const NAMED_BY_ID = new Set(["div", "ul", "ol", "td", "table", "form", "aside", "details"]);

function hintsOfName(written: string): number {
  if (NOT_A_NAME.test(written)) return 0;
  const name = hyphenated(written.includes("_") ? written.replace(HASH, "") : written);
  let hints = NAMES.get(name) ?? 0;
  if (NOT_A_KIND.test(name)) return hints;
  for (let start = 0, end = 0; end < name.length; start = end + 1) {
    end = name.indexOf("-", start);
    if (end < 0) end = name.length;
    hints |= WORDS.get(name.slice(start, end)) ?? 0;
  }
  if (!/post|comment|message|reply|answer|question|msg|comtr|body|content|text|user|--/i.test(written)) return hints;
  if (POST.test(name)) hints |= Hint.Post;
  if (POST_BODY.test(name)) hints |= Hint.PostBody;
  if (CONTENT.test(name)) hints |= Hint.Content;
  if (written.includes("--")) hints |= (NAMES.get(written.slice(written.lastIndexOf("-") + 1)) ?? 0) & Hint.Note;
  if (/user-(?:name|details|link)|comment-user/.test(name)) hints |= Hint.Author;
  return hints;
}

/** Reads the hints of one page's elements. */
export class HintReader {
  #ofNames = byClassNames(hintsOfName);

  read(element: Element): number {
    let hints = this.#ofNames(element.classes);
    if (element.id !== "" && NAMED_BY_ID.has(element.tag) && !/\bsect/.test(element.className)) {
      hints |= hintsOfName(element.id) & ~(Hint.Note | Hint.Control | Hint.Gutter);
    }
    const { attributes, tag } = element;
    for (let at = 0; at < attributes.length; at += 2) hints |= hintsOfAttribute(attributes[at], attributes[at + 1]);
    if (tag.length > 2 && tag.includes("-")) {
      hints |= (hintsOfName(tag) & Hint.Post) |
        (/tab-?panel$/.test(tag) ? Hint.Panel : tag.endsWith("-tab") && element.has("panel") ? Hint.Tab : 0);
    }
    return hints;
  }
}

function hintsOfAttribute(name: string, value: string): number {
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
      return value === "until-found" ? Hint.Folded : 0;
    case "data-line":
      return Hint.Line;
    case "data-line-number":
      return Hint.Gutter;
    default:
      return 0;
  }
}
