/** A request to Jev. */
export interface JevBody {
  model?: string;
  // deno-lint-ignore no-explicit-any
  state: any;
  questions: Record<string, { type: string; instructions?: unknown; criteria?: unknown }>;
}

/** State fields that frame a question, rather than being what it judges. */
const FRAME = /^(query|question|goal|criteria|rules?|rubric|task|instructions)\b/;

export function typedError(status: number, type: string, message: string): Response {
  return Response.json({ detail: { error_type: type, message } }, { status });
}

/** The error that the service gives for a body outside its schema or limits. Choice questions are not served. */
export function refusalOf(body: JevBody, needsModel: boolean): Response | undefined {
  const invalid = (field: string) =>
    Response.json({ detail: [{ type: "value_error", loc: ["body", field], msg: `Invalid ${field}` }] }, {
      status: 422,
    });
  if (needsModel && typeof body.model !== "string") return invalid("model");
  if (body.state === null || !["string", "object"].includes(typeof body.state)) return invalid("state");
  if (Array.isArray(body.questions) || Object.keys(body.questions ?? {}).length === 0) return invalid("questions");
  for (const { type, instructions, criteria } of Object.values(body.questions)) {
    if (type !== "noul" && type !== "score") return typedError(400, "api_usage_error", "Unknown question type.");
    if (type === "noul" && (!instructions && !criteria || Array.isArray(criteria))) return invalid("questions");
    if (type !== "score") continue;
    if (!Array.isArray(criteria) || criteria.length < 2 || criteria.includes(null)) return invalid("questions");
    if (criteria.length > 10) return Response.json({ detail: "A score takes at most 10 levels." }, { status: 400 });
  }
  if (!stringsIn(body).every((text) => text.isWellFormed())) {
    return typedError(400, "api_usage_error", "The request contains invalid Unicode.");
  }
  const { all, withLongestQuestion } = tokensOf(body);
  if (withLongestQuestion > 32_000 || all > 64_000) {
    return Response.json({ detail: { error_type: "max_tokens_exceeded" } }, { status: 400 });
  }
}

/** An estimate: the state once, and each question's text plus 10, at 3.7 characters or one Han character a token. */
export function tokensOf({ state, questions }: JevBody): { all: number; withLongestQuestion: number } {
  const count = (text: string) => {
    const han = text.match(/[\u2e80-\ud7ff]/g)?.length ?? 0;
    return Math.ceil((text.length - han) / 3.7) + han;
  };
  const ofState = count(typeof state === "string" ? state : JSON.stringify(state));
  const each = Object.values(questions).map((one) => 10 + count(stringsIn([one.instructions, one.criteria]).join(" ")));
  return {
    all: each.reduce((sum, tokens) => sum + tokens, ofState),
    withLongestQuestion: ofState + each.reduce((most, tokens) => Math.max(most, tokens)),
  };
}

/** What a question is about: the first part of the state, other than its frame, that it names in backticks. */
export function itemsNamed(
  state: JevBody["state"],
  written: unknown,
): { item: unknown; text: string; query: string; instructions: string } {
  const instructions = stringsIn(written).join(" ");
  const paths = [...instructions.matchAll(/`([^`]+)`/g)].map(([, path]) => path).filter((path) => !FRAME.test(path));
  const named = paths.map((path) => path.split(/[.[\]]+/).filter(Boolean).reduce((part, key) => part?.[key], state));
  const item = named.find((part) => part !== undefined) ??
    (typeof state === "string"
      ? state
      : Object.entries(state).filter(([key]) => !FRAME.test(key)).map(([, part]) => part));
  return { item, text: stringsIn(item).join("\n"), query: String(state.query ?? state.question ?? ""), instructions };
}

function stringsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value ? Object.values(value).flatMap(stringsIn) : [];
}
