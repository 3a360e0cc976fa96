import assert from "node:assert/strict";
import { folderWith, freshEnv, run } from "../support/run.ts";

/** A small project in Go, whose parser starts quickest. */
export const SHOP = {
  "AGENTS.md": "Be brief.\n",
  "cart/AGENTS.md": "Prices are in cents.\n",
  "cart/discount.go": `package cart

// ApplyDiscount takes a coupon's discount off the total.
func ApplyDiscount(total int, coupon Coupon) int {
	return roundCents(total - coupon.Cents)
}

func Unrelated() {}
`,
  "cart/discount_test.go": `package cart

func TestApplyDiscount(t *testing.T) {
	ApplyDiscount(100, Coupon{Cents: 10})
}
`,
  "money/round.go": "package money\n\nfunc roundCents(n int) int {\n\treturn n\n}\n",
  "web/checkout.go": "package web\n\nfunc Checkout() {\n\tcart.ApplyDiscount(1, nil)\n}\n",
  "web/banner.go": 'package web\n\nfunc Banner() string {\n\treturn "Ask for a coupon"\n}\n',
};
export const QUESTION = "how is a coupon discount applied";

/** Many files that all match QUESTION, each with `functions` functions of `lines` lines. */
export function crowd(files, functions = 1, lines = 3) {
  const body = "\ttotal = total - coupon.discount // applied once for each line of the order\n".repeat(lines);
  return Object.fromEntries(Array.from({ length: files }, (_, file) => [
    `part${file}/step${file}.go`,
    "package part\n" +
    Array.from({ length: functions }, (_, at) => `\nfunc Step${file}x${at}() {\n${body}}\n`).join(""),
  ]));
}

/** Runs `jg` in a folder, or in a new one that holds these files. */
export function jg(args, files = SHOP, { env = {}, ...options } = {}) {
  const cwd = typeof files === "string" ? files : folderWith(files);
  return run(args, { cwd, env: freshEnv({ JEVFETCH_PROGRAM: "jg", ...env }), ...options });
}

export async function jgJson(args, files, options) {
  const { code, stdout, stderr } = await jg([...args, "--json"], files, options);
  assert.equal(stderr, "");
  return { code, ...JSON.parse(stdout) };
}

export const pathsOf = (files) => files.map(({ path }) => path);
