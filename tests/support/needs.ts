/**
 * A test that needs something outside the project, such as Chromium. Where that is missing the test says so and is
 * skipped; with JEVFETCH_TEST_NO_SKIP set it fails.
 */
export function testNeeding(what, present, name, body) {
  if (present) return Deno.test(name, body);
  Deno.test({ name: `${name} (needs ${what})`, ignore: !Deno.env.get("JEVFETCH_TEST_NO_SKIP") }, () => {
    throw new Error(`${what} is missing, and skips are forbidden.`);
  });
}

/** Whether a program of this name is on PATH. */
export function onPath(program) {
  return Deno.env.get("PATH").split(":").some((folder) => {
    try {
      return Deno.statSync(`${folder}/${program}`).isFile;
    } catch {
      return false;
    }
  });
}
