import assert from "node:assert/strict";
import { isSensitivePath } from "../../lib/io/sensitive.ts";

const paths = (list) => list.trim().split(/\s+/).flatMap((path) => [path, `/home/me/shop/${path}`]);

Deno.test("the usual credential stores are sensitive, in any case and as backups", () => {
  const stores = paths(`
    .env .ENV .env.local .env-prod .envrc prod.env deploy/app.env.local prod.env~ .env.bak .dev.vars .envs/.production/.django
    .git-credentials .pgpass .netrc _netrc .npmrc .pypirc .my.cnf .htpasswd .vault-token .bash_history
    .kube/config admin.kubeconfig .docker/config.json .aws/credentials .aws/sso/cache/1.json .m2/settings.xml
    .config/gh/hosts.yml .config/gcloud/access_tokens.db .cargo/credentials.toml .gem/credentials .gnupg/pubring.kbx
    terraform.tfstate terraform.tfstate.backup terraform.tfvars prod.auto.tfvars.json
    .ssh/id_ed25519_work .ssh/github id_rsa ID_RSA deploy_ed25519 certs/server.key tls.pem release.jks AuthKey_1.p8
    credentials.json secrets.yml .streamlit/secrets.toml db-secret.yaml client_secret_12.apps.json service-account.json
    secrets/db_password.txt secrets/prod/database credentials/aws.json C:\\Users\\me\\.kube\\config
  `);
  assert.deepEqual(stores.filter((path) => !isSensitivePath(path)), []);
});

Deno.test("documents, source code and templates are not", () => {
  const ordinary = paths(`
    .env.example .env.sample .env.local.example .env.dist example.env terraform.tfvars.example secrets.example.yml
    docs/credentials/overview.md docs/secrets.md secrets/README.md secrets/README credentials/package.json
    credentials/tls.go credentials/oauth/oauth.go secrets.py src/secrets/store.ts credentials.rb id_rsa.c test_rsa.py
    git-credential.txt env.ts vite.env.d.ts environment.yml .ssh/id_ed25519.pub config config.json docker/config.json keys.json
    main.tf variables.tf .github/workflows/ship.yml k8s/serviceaccount.yaml .env/lib/site.py
  `);
  assert.deepEqual(ordinary.filter(isSensitivePath), []);
});
