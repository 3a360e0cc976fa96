import { moduleOf } from "../index/file_kind.ts";
import type { Mention } from "./question.ts";

/** From 0 to 1: how surely a mention means this file. Each further folder that agrees halves the doubt. */
export function mentionStrength({ parts, source }: Mention, path: string): number {
  const own = path.replace(/\.\w+$/, "").split("/");
  if (source === "module" && moduleOf(path).name !== own.at(-1)) own.pop();
  // A dotted name goes on past its module, to a class or a function.
  const last = source === "module" ? parts.lastIndexOf(own.at(-1)!) : parts.length - 1;
  let agreeing = 0;
  while (agreeing <= last && agreeing < own.length && parts[last - agreeing] === own.at(-1 - agreeing)) agreeing++;
  if (agreeing === 0) return 0;
  const isWhole = agreeing === own.length || source !== "module" && agreeing === parts.length;
  return isWhole && source !== "module" ? 1 : 1 - 0.5 ** (agreeing - 0.7);
}
