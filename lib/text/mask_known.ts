import { rules } from "@secretlint/secretlint-rule-preset-recommend";

/** The start and end of a secret in a text. */
export type Span = [number, number];

interface Finding {
  /** What the rule's message would quote. */
  message: Record<string, unknown> | undefined;
  range: Span;
}

/**
 * The secrets that secretlint's recommended rules know by their form. The rules run without its engine, which is
 * asynchronous, keeps a profile of every call, and obeys `secretlint-disable` comments in the text.
 */
export function knownSecrets(content: string): Span[] {
  const spans: Span[] = [];
  const context = {
    createTranslator: () => (_id: string, quoted: unknown) => quoted,
    ignore(): void {},
    report({ message, range }: Finding): void {
      // Some rules give the secret's length but its name's position, so the quoted text is trusted over the range.
      const secret = Object.values(message ?? {}).find((value) => typeof value === "string");
      const start = secret ? content.indexOf(secret, range[0]) : -1;
      spans.push(start < 0 ? range : [start, start + secret!.length]);
    },
  };
  for (const rule of rules) {
    if (rule.meta.type === "scanner") rule.create(context as never, {}).file?.({ content } as never);
  }
  return spans;
}
