import { stemmer } from "stemmer";

/** Matches a name as a whole word, in any case, across line breaks, Markdown's marks and thousands separators. */
export function exactPattern(name: string): RegExp {
  // An operator is not a part of a longer one.
  if (/^[!-/:-@[-`{-~]+$/.test(name)) return new RegExp(`(?<![-=<>|&#*])${name.replace(/./g, "\\$&")}(?![=<>|&*])`);
  const body = /^\d{1,3}(,?\d{3})+$/.test(name)
    ? name.replaceAll(",", "").replace(/\B(?=(\d{3})+$)/g, ",?")
    : name.replace(/[!-/:-@[-`{-~]/g, "\\\\?\\$&").replace(/\s+/g, "[\\s`*]+");
  // 1.2 is not in 1.2.3 (but is in v1.2), nor --force in --force-with-lease. A hash may be given by its start.
  const before = /^\d/.test(name) ? "(?<!\\d\\.?|[a-uw-z])" : /^[\w-]/.test(name) ? "(?<![a-z\\d])" : "";
  const ends: [RegExp, string][] = [
    [/^(?=.*\d)(?=.*[a-f])[\da-f]{7,}$/, ""],
    [/^([A-Z]+ )?\//, "(?![\\w-]|[/:][\\w{-])"],
    [/^-/, "(?![\\w-])"],
    [/\d\.\d+$/, "(?![a-z]|\\.?\\d)"],
    [/\w$/, "(?![a-z\\d]|_[a-z\\d])"],
  ];
  return new RegExp(before + body + (ends.find(([shape]) => shape.test(name))?.[1] ?? ""), "i");
}

/** Patterns that each match somewhere in a text that has the name in any spelling. */
export function lenientPatterns(name: string): RegExp[] {
  if (/^[A-Z]+s?$/.test(name)) {
    const letters = [...name.replace(/s$/, "")];
    const anyCase = letters.map((letter) => `[${letter}${letter.toLowerCase()}]`).join("\\.?");
    const spelledOut = letters.join("[a-z]+[ -](?:(?:of|and|for) )?");
    return [new RegExp(`${letters.join("")}|(?<![a-zA-Z])${anyCase}s?(?![a-z])|${spelledOut}`)];
  }
  // A manual may give `sort` under the heading `list`, and never write `list.sort`.
  const members = /^[a-z_]\w*((\.|::|\/)[a-z_]\w*)+$/i.test(name) ? name.split(/\.|::|\//) : [name];
  return members.map((member) => {
    if (/^[A-Z][a-z]+$/.test(member)) {
      const stem = member.slice(0, Math.max(4, stemmer(member).length - 1));
      return new RegExp(stem.replace(/(?<=.)./g, "[$&À-ɏ]"), "i");
    }
    const stem = member.replace(/(?<=[a-z]{3})s$|^v(?=\d)/g, "");
    const parts = (/^\d+$/.test(stem) ? stem.replace(/\B(?=(\d{3})+$)/g, " ") : stem)
      .split(/[^a-zA-Z\d]+|(?<=[a-z])(?=[A-Z])|(?<=[a-zA-Z])(?=\d)/).filter(Boolean);
    // Accents and other scripts are not compared, unless the name has nothing else.
    if (parts.length === 0) return exactPattern(name);
    const isNumber = /^[\d.,]+$/.test(stem), endsInNumber = /(^|[^\da-z])\d+$/i.test(stem);
    const gap = /^[ -~]*$/.test(stem) ? "[\\W_]{0,8}" : "[^]{0,8}";
    return new RegExp(`${isNumber ? "(?<!\\d)" : ""}${parts.join(gap)}${endsInNumber ? "(?!\\d)" : ""}`, "i");
  });
}
