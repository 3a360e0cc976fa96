/** As in deno.json, which a package does not carry. */
export const VERSION = "0.2.0";
