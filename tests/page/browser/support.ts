import { findBrowser } from "../../../lib/io/browser_find.ts";
import { openPageClient } from "../../../lib/io/page_client.ts";
import { openBrowser } from "../../../lib/page/browser/open_browser.ts";
import { testNeeding } from "../../support/needs.ts";

export const browserTest = (name, body) => testNeeding("Chrome, Chromium or Edge", findBrowser(), name, body);

/** A browser and its page client, for `await using`. No name resolves, so only loopback servers can be reached. */
export function browserWith(clientOptions, { start } = {}) {
  const client = openPageClient({ resolve: () => Promise.reject(new Error("no DNS")), ...clientOptions });
  const browser = openBrowser(start);
  return {
    render: (url, options) => browser.render(url, { client, ...options }),
    async [Symbol.asyncDispose]() {
      await browser.close();
      client.close();
    },
  };
}

/** An empty page with a script, in which `show(text)` adds a paragraph. */
export function scripted(script, markup = "") {
  return `<!doctype html><title>App</title><body>${markup}<script>
    const show = (text) => document.body.append(Object.assign(document.createElement("p"), { textContent: text }));
    ${script}</script>`;
}

export const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));
