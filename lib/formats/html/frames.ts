import type { Element } from "./parse/element.ts";
import { Hint } from "./survey/hints.ts";
import type { Survey } from "./survey/survey.ts";
import { Style } from "./style/style.ts";

const MOST_NAMED = 3;

/** A sentence naming the frames in the main content, whose text is on other pages. */
export function framesNote(survey: Survey, resolve: (href?: string) => string | undefined): string | undefined {
  const frames = [...survey.all("frame"), ...survey.all("iframe").filter(isShownInMain)];
  const urls = [...new Set(frames.map((frame) => resolve(frame.get("src") ?? frame.get("data-src"))))]
    .filter((url) => url && !/^(?:about|blob):/.test(url));
  if (urls.length === 0) return undefined;
  const others = urls.length > MOST_NAMED ? ` and ${urls.length - MOST_NAMED} more` : "";
  const frame = urls.length === 1 ? "a frame, which was" : "frames, which were";
  return `Part of this page is in ${frame} not read: ${urls.slice(0, MOST_NAMED).join(" ")}${others}`;
}

function isShownInMain(frame: Element): boolean {
  if (
    frame.looks(Style.Hidden) || frame.is(Hint.Aside) || parseInt(frame.get("width") ?? "") < 5 ||
    parseInt(frame.get("height") ?? "") < 5
  ) {
    return false;
  }
  return frame.parent!.inheritedStanding === "main";
}
