import type { Inquiry } from "../../lib/judge/inquiry.ts";
import type { Judge } from "../../lib/judge/judge.ts";
import type { Role } from "../result.ts";
import { CONFIRMED, type Verdicts } from "./verdicts.ts";

const QUESTIONS: Record<Role, string> = {
  implementation: "implement what `query` asks about",
  caller: "call the code that `query` asks about",
  test: "test what `query` asks about",
  fixture: "hold data or set-up for tests",
  helper: "give only general support to other code",
};
const SHOWN_CHARACTERS = 600;

/** The roles of the files with confirmed declarations, by path. A file that is unjudged, or gets none, is left out. */
export async function judgeRoles(judge: Judge, verdicts: Verdicts, tokens: number): Promise<Map<string, Role[]>> {
  const byPath = Map.groupBy(verdicts.confirmed(), ({ path }) => path);
  const inquiry: Inquiry<string> = {
    group: "files",
    describe: (path) => ({
      path,
      matches: byPath.get(path)!.slice(0, 8).map(({ name }) => name),
      source: verdicts.sourceOf(byPath.get(path)![0]).opening(SHOWN_CHARACTERS),
    }),
    questions: (item) =>
      Object.fromEntries(Object.entries(QUESTIONS).map(([role, asked]) => [role, `Does ${item} ${asked}?`])),
  };
  const paths = judge.affordable(inquiry, [...byPath.keys()], tokens);
  const answers = await judge.ask(inquiry, paths, { tokens });
  return new Map(paths.flatMap((path, at) => {
    const roles = (Object.keys(QUESTIONS) as Role[]).filter((role) => (answers[at]?.[role].value ?? 0) > CONFIRMED);
    return roles.length ? [[path, roles]] : [];
  }));
}
