import assert from "node:assert/strict";
import project from "../../deno.json" with { type: "json" };
import { VERSION } from "../../lib/io/version.ts";

Deno.test("the program's version is the package's", () => assert.equal(VERSION, project.version));
