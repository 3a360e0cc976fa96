import { Failure } from "../io/failure.ts";
import { isObject } from "../settings/credentials.ts";

/** Looking into JSON that others wrote, where any field may be missing or of another type. */

export type JsonObject = Record<string, unknown>;

export function objectOf(value: unknown): JsonObject {
  return isObject(value) ? value : {};
}

export function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

export function objectsOf(value: unknown): JsonObject[] {
  return listOf(value).filter(isObject);
}

export function stringOf(value: unknown): string {
  return typeof value === "string" ? value : "";
}

/** Undefined unless the text is a JSON object. */
export function jsonObjectIn(text: string): JsonObject | undefined {
  try {
    const value = JSON.parse(text);
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

export function requireJsonObject(text: string): JsonObject {
  const value = jsonObjectIn(text);
  if (!value) throw new Failure("BadReply", "the reply is not a JSON object");
  return value;
}
