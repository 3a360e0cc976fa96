/** How an element is displayed. */
export const Style = {
  /** It is not displayed. Once the survey is done, this means that a reader cannot reveal it either. */
  Hidden: 1 << 0,
  /** It is moved out of sight, for screen readers. */
  ReaderOnly: 1 << 1,
  /** It has no size or no opacity. */
  Unreadable: 1 << 2,
  /** It is hidden now, and its own styles show it in some state or at some screen width. */
  Revealable: 1 << 3,
  /** It is shown on narrow screens only. */
  Narrow: 1 << 4,
  /** Its children stand apart, though no space is written between them. */
  Flex: 1 << 5,
  /** It stands apart from its neighbours. */
  Apart: 1 << 6,
  /** It starts a line, whatever its tag. */
  Block: 1 << 7,
  Struck: 1 << 8,
  Raised: 1 << 9,
  Lowered: 1 << 10,
  /** Raised or lowered text that the next characters would seem to continue. */
  Joined: 1 << 11,
  /** Its line ends are shown. */
  KeepsLines: 1 << 12,
  /** Its indentation is shown too. */
  KeepsSpaces: 1 << 13,
  Monospaced: 1 << 14,
  Unselectable: 1 << 15,
  /** A style sheet puts a check mark, or a cross, beside it. */
  Checked: 1 << 16,
  Crossed: 1 << 17,
} as const;
