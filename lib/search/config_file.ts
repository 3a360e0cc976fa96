import { join } from "node:path";
import { readEnv } from "../io/env.ts";
import { Failure, messageOf, usageError } from "../io/failure.ts";
import { fileInfo, readIfPresent } from "../io/files.ts";
import { homeFolder } from "../io/folders.ts";
import { objectOf } from "./json_values.ts";

/** A setting's value as text, and where it came from. A list's items are joined by commas. */
export interface ConfigValue {
  value: string;
  origin: string;
  inFile: boolean;
}

/** Looks up one of webctl's settings by its dotted name: in its `WEBCTL_*` variable, then in `config.yaml`. */
export type Config = (name: string) => ConfigValue | undefined;

export async function readConfig(namedFolder?: string): Promise<Config> {
  const home = homeFolder();
  if (namedFolder !== undefined && !fileInfo(namedFolder)?.isDirectory) {
    throw usageError((spell) => `${spell("configDir")}: there is no folder ${JSON.stringify(namedFolder)}.`);
  }
  const folder = namedFolder ?? readEnv("WEBCTL_CONFIG_DIR") ?? (home && join(home, "webctl"));
  const file = folder && join(folder, "config.yaml");
  const settings = file ? await readSettings(file) : new Map<string, string>();
  return (name) => {
    const variable = `WEBCTL_${name.toUpperCase().replaceAll(".", "_")}`;
    const [fromVariable, fromFile] = [readEnv(variable), settings.get(name)];
    if (fromVariable) return { value: fromVariable, origin: variable, inFile: false };
    return fromFile ? { value: fromFile, origin: `${name} in ${file}`, inFile: true } : undefined;
  };
}

/** The refusal of a setting's value. */
export function badValue({ origin, value }: ConfigValue, expected: string): Failure {
  return usageError(`${origin} takes ${expected}; not ${JSON.stringify(value)}.`);
}

async function readSettings(file: string): Promise<Map<string, string>> {
  const unreadable = (cause: string) => new Failure("BadConfig", `Could not read the settings in ${file}: ${cause}.`);
  let root: unknown;
  try {
    const bytes = readIfPresent(file);
    if (!bytes) return new Map();
    const [{ loadAll }, { decodeText }] = await Promise.all([import("js-yaml"), import("../text/decode.ts")]);
    root = loadAll(decodeText(bytes))[0] ?? {};
  } catch (error) {
    // A syntax error quotes the lines around it, which may hold a key.
    const { mark } = error as { mark?: { line: number } };
    throw unreadable(mark ? `line ${mark.line + 1} is not valid YAML` : messageOf(error));
  }
  if (objectOf(root) !== root) throw unreadable("it is not a map of settings");
  const entries = Object.entries(objectOf(root)).flatMap(([name, value]): [string, unknown][] =>
    objectOf(value) === value
      ? Object.entries(objectOf(value)).map(([inner, setting]) => [`${name}.${inner}`, setting])
      : [[name, value]]
  );
  return new Map(entries.map(([name, value]) => [name.toLowerCase(), textOf(value)]));
}

function textOf(value: unknown): string {
  return [value ?? []].flat().map((item) => typeof item === "object" ? "a nested value" : item).join(",").trim();
}
