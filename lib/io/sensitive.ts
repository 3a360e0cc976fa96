const anyOf = (forms: string): string => `(?:${forms.trim().split(/\s+/).join("|")})`;
const SETTINGS = anyOf("json[c5]? ya?ml toml ini cfg conf config properties xml txt csv tsv db");

/** Credential stores that are known by their own name. */
const STORE_NAME = new RegExp(
  `^${
    anyOf(String.raw`
      \.env(?:rc)?(?:[._-].*)? .*\.env(?:\.(?:local|dev|development|prod|production|stag(?:e|ing)|test))?
      \.flaskenv \.dev\.vars(?:\..*)? \.renviron local\.settings\.json
      (?:.*[._-])?(?:secrets?|credentials|creds|passwords)(?:\.(?:local|dev|prod|production|staging))?\.${SETTINGS}
      \.?(?:secrets|credentials) client_secret.*\.json .*service[_-]?account(?:[_-]?key)?\.json .*-adminsdk-.*\.json
      id_(?:rsa|dsa|ecdsa|ed25519)(?:[_-][^.]*)? [^.]*_(?:rsa|ecdsa|ed25519) ssh_host_\w+_key
      .*\.(?:pem|key|p8|p12|pfx|pkcs12|ppk|jks|keystore|keytab|kdbx?|keychain(?:-db)?|ovpn|publishsettings)
      .*\.(?:tfstate|tfvars|pkrvars)(?:\.json|\.hcl|\.\d+)? \.terraformrc credentials\.tfrc\.json (?:.*\.)?kubeconfig(?:\.ya?ml)?
      [._]netrc \.(?:npmrc|pypirc|git-credentials|pgpass|my\.cnf|mylogin\.cnf|dockercfg|s3cfg|boto|authinfo|msmtprc)
      \.?htpasswd pgpass\.conf rclone\.conf \.vault-token \.?vault[_-]pass(?:word)?(?:\.txt)? (?:key|keystore)\.properties
      \.\w+_history \.databrickscfg \.sentryclirc \.claude\.json
    `)
  }$`,
);

/** Those that are known by the folder that they lie in. */
const STORE_PATH = new RegExp(
  `/${
    anyOf(String.raw`
      \.(?:ssh|gnupg|password-store|secrets|envs)/.* \.kube/[^/]* \.aws/(?:config|(?:sso|cli)/cache/.*) \.azure/[^/]*\.(?:json|bin)
      \.docker/config\.json containers/auth\.json \.?composer/auth\.json \.m2/settings(?:-security)?\.xml \.gradle/gradle\.properties
      \.config/(?:gcloud/.*|hub|doctl/config\.yaml) (?:gh|github\x20cli)/hosts\.yml (?:\.codex|share/opencode)/auth\.json
      \.bundle/config etc/g?shadow
      (?:secrets|credentials)/(?:[^/]+/)?[^/.]+(?:\.${SETTINGS})?
    `)
  }$`,
);

/** What lies beside secrets, or is named after them, and holds none: templates, documents, public keys and manifests. */
const HARMLESS_NAME = new RegExp(
  anyOf(String.raw`
    (?:^|[._-])(?:example|sample|template|tmpl|tpl|dist|schema)(?:\.|$) \.(?:md|mdx|rst|adoc|html?|pdf|pub|d\.ts)$
    ^(?:readme|licen[cs]e|changelog|makefile|dockerfile|build|owners|requirements|cmakelists)(?:\.txt)?$
    ^(?:package|tsconfig|composer|deno|cargo|pyproject|pom|kustomization)\.\w+$
  `),
);
const BACKUP_ENDING = /(?:~|\.(?:bak|backup|old|orig|save|swp|gz))+$/;

/**
 * Whether the file at this path usually holds secrets. Give the whole path, since the folders count: `.kube/config` does,
 * and `docs/credentials/overview.md` does not. Folders themselves are never judged.
 */
export function isSensitivePath(path: string): boolean {
  const plain = `/${path}`.replaceAll("\\", "/").toLowerCase().replace(BACKUP_ENDING, "");
  const name = plain.slice(plain.lastIndexOf("/") + 1);
  return (STORE_NAME.test(name) || STORE_PATH.test(plain)) && !HARMLESS_NAME.test(name);
}
