import { readEnv } from "./env.ts";

/** Makes the runtime trust the system's certificates beside its own. For the executable: it changes the environment. */
export function trustSystemCertificates(): void {
  if (!readEnv("DENO_TLS_CA_STORE")) Deno.env.set("DENO_TLS_CA_STORE", "mozilla,system");
  const extra = readEnv("NODE_EXTRA_CA_CERTS");
  if (extra && !readEnv("DENO_CERT")) Deno.env.set("DENO_CERT", extra);
}
