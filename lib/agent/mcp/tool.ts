import type { z } from "zod";
import type { Progress } from "../../io/progress.ts";
import type { JudgeName } from "../../settings/options.ts";

/** What the user decided when starting the server. No call can change it. */
export interface ServerOptions {
  allowPrivate?: boolean;
  judge?: JudgeName;
}

export interface Call extends ServerOptions {
  signal: AbortSignal;
  progress: Progress;
  /** The folders that files may be read from: the client's roots, or else the working folder. */
  folders(): Promise<string[]>;
}

export interface Tool<Input extends z.ZodObject = z.ZodObject> {
  name: string;
  title: string;
  description: string;
  input: Input;
  reachesWeb: boolean;
  /** Gives the text that the command would print. */
  run(input: z.infer<Input>, call: Call): Promise<{ text: string; isError?: boolean }>;
}
