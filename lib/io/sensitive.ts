const SENSITIVE_NAME =
  /^(\.env(\..*)?|credentials(\.json)?|secrets\.(json|ya?ml)|id_(rsa|dsa|ecdsa|ed25519)|\.(netrc|npmrc|pypirc)|.*\.(pem|key|p12|pfx))$/is;

/** Whether a file or folder of this name usually holds secrets. */
export function isSensitiveName(name: string): boolean {
  return SENSITIVE_NAME.test(name);
}
