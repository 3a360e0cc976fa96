/** The kinds of failure. */
export type FailureName =
  | "BadConfig"
  | "BadCredentials"
  | "BadReply"
  | "BadRoot"
  | "BadSettings"
  | "BotChallenge"
  | "BrowserFailed"
  | "ConnectError"
  | "DecodingError"
  | "FileNotFound"
  | "HTTPStatusError"
  | "Interrupted"
  | "InvalidURL"
  | "JavaScriptRequired"
  | "JevError"
  | "LimitExceeded"
  | "LoginRequired"
  | "MissingAsset"
  | "MissingModel"
  | "NewerCredentials"
  | "NoBrowser"
  | "NoEncoder"
  | "NoHome"
  | "NoProvider"
  | "NoRoots"
  | "PageNotFound"
  | "ProtocolError"
  | "ProviderError"
  | "ProviderRefusal"
  | "ProxyError"
  | "ReadError"
  | "ReadTimeout"
  | "RefusedAddress"
  | "RefusedFile"
  | "SiteUnreadable"
  | "TooLarge"
  | "TooManyRedirects"
  | "UnreadableFile"
  | "UnsupportedContent"
  | "UnsupportedProtocol"
  | "UsageError";

/** An expected failure with a cause that a user can act on. `message` is one sentence. */
export class Failure extends Error {
  /** Which kind it is. */
  override name: FailureName;

  /** Names the kind of failure and says what happened. */
  constructor(name: FailureName, message: string, options?: ErrorOptions) {
    super(message, options);
    this.name = name;
  }
}

/** How one way of calling spells an option: `maxTokens` is `--max-tokens` to a command. */
export type OptionSpelling = (option: string) => string;

/** A mistake in how a command or function was called. Its message names options as the library does. */
export class UsageError extends Failure {
  /** `worded` gives the message for any spelling of the options. */
  constructor(readonly worded: (spell: OptionSpelling) => string) {
    super("UsageError", worded((option) => option));
  }
}

/** A message that names options is given as a function: ``(spell) => `${spell("maxTokens")} is too small.` ``. */
export function usageError(message: string | UsageError["worded"]): UsageError {
  return new UsageError(typeof message === "string" ? () => message : message);
}

/** The message of anything thrown, on one line. */
export function messageOf(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).replace(/\s+/g, " ").trim();
}
