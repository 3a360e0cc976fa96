import { Failure } from "../io/failure.ts";

/**
 * A question's name never reaches the model, so its instructions must point at what to judge by a path into the state,
 * in backticks: "Does `passages.p007` help answer `query`?"
 */
export type Question =
  | { type: "noul"; instructions: string; criteria?: { true: string; false: string } }
  | { type: "score"; instructions: string; /** 2 to 10 levels, lowest first. */ criteria: string[] };

export interface Answer {
  /** For a `noul`, the probability of yes. For a `score`, the expected level, from 0 to the last level's index. */
  value: number;
  /** For a `score`, where the server gives them. */
  confidence?: number;
  probabilities?: Record<string, number>;
}

export type Questions = Record<string, Question>;
export type Answers = Record<string, Answer>;
/** What the questions are about: any JSON. */
export type State = string | object;

export interface Reply {
  answers: Answers;
  /** The version that answered. */
  model: string;
  inputTokens: number;
}

/** Why a request got no answers, which decides what is done next. */
export type Fault = "too-large" | "firewall" | "rate-limit" | "passing" | "fatal" | "limit";

export class JevError extends Failure {
  constructor(
    message: string,
    readonly fault: Fault,
    /** Present when the server replied. `detail` is its own explanation. */
    readonly http?: { status: number; detail: string; retryAfterMs?: number },
  ) {
    super("JevError", message);
  }
}
