import { ownName, type RankedFile } from "../rank/ranked.ts";
import type { Role } from "../result.ts";
import type { Choice } from "./selection.ts";

const FIXTURE = /(^|[/_.-])(fixtures?|testdata|conftest|mocks?|snapshots?|factories)([/_.-]|$)/i;
const HELPER = /(^|[/_.-])(utils?|utilities|helpers?|support|common|compat)([/_.-]|$)|[a-z](Utils?|Helpers?)\./;
/** Names that any class may have say nothing of who calls whom. */
const TELLING_NAME = /^(?!__|constructor$|initialize$)(?=.*(\w_|[a-z][A-Z]|\w{8}))[\w$]+$/;

/** Estimates roles without Jev: from a file's path, and from whether its matches call the best ones. */
export function guessRoles(file: RankedFile, lines: string[], choices: Choice[]): Role[] {
  if (file.kind === "test") {
    return FIXTURE.test(file.path) ? ["fixture"] : HELPER.test(file.path) ? ["helper"] : ["test"];
  }
  if (file.kind === "example") return ["caller"];
  if (file.kind !== "code") return [];
  const own = choices.filter(({ declaration, shown }) => declaration.path === file.path && shown !== "listed");
  const defined = new Set(file.declarations.map(ownName));
  const elsewhere = choices.filter(({ shown }) => shown === "source").map(({ declaration }) => ownName(declaration))
    .filter((name) => TELLING_NAME.test(name) && !defined.has(name));
  const calls = own.some(({ declaration: { start, end } }) =>
    lines.slice(start - 1, end).some((line) => elsewhere.some((name) => line.includes(`${name}(`)))
  );
  if (own.some(({ shown }) => shown === "source")) return calls ? ["implementation", "caller"] : ["implementation"];
  // A weak match is no ground for saying that the file implements anything.
  return calls ? ["caller"] : HELPER.test(file.path) ? ["helper"] : [];
}
