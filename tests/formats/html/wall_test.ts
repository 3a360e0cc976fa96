import assert from "node:assert/strict";
import { PARAGRAPH, read } from "./reading.ts";

const LOGIN_BOX =
  `<form action="/session"><label>Email</label><input name="u"><label>Password</label><input type="password"><button>Go</button></form>`;

const WALLS = {
  challenge: [
    `<title>Just a moment...</title><noscript>Enable JavaScript and cookies to continue</noscript><script>window._cf_chl_opt={}</script>`,
    `<title>Attention Required! | Cloudflare</title><div id="cf-error-details"><h1>Sorry, you have been blocked</h1><p>${PARAGRAPH} ${PARAGRAPH}</p></div>`,
    `<title>example.org</title><p>Please enable JS and disable any ad blocker</p><script src="https://ct.captcha-delivery.com/c.js"></script>`,
    `<h1>example.org</h1><p>Checking your browser before accessing example.org.</p><p>This takes five seconds.</p>`,
    `<title>Security check</title><p>Please verify you are a human to continue.</p><div class="g-recaptcha"></div>`,
    `<title>Reddit - Please wait for verification</title><script>go()</script><form hidden><input name="solution"></form>`,
    `<title>Un instant…</title><script>window._cf_chl_opt={}</script>`,
  ],
  login: [
    `<title>Sign in to Forge · Forge</title><h1>Sign in to Forge</h1>${LOGIN_BOX}<p>New here? <a href="/join">Create an account</a>.</p>`,
    `<title>Acme</title>${LOGIN_BOX}`,
    `<title>Roadmap</title><h1>Roadmap</h1><p>You must be logged in to view this page.</p>`,
    `<title>reddit.com: Log in</title><h1>Log In</h1><p>By continuing, you agree to our User Agreement.</p><a href="/sso">Continue with SSO</a>`,
    `<title>Anmelden</title>${LOGIN_BOX}<p>Passwort vergessen? Wir senden Ihnen einen Link per E-Mail.</p>`,
  ],
  javascript: [
    `<title>App</title><noscript>You need to enable JavaScript to run this app.</noscript><div id="root"></div><script src="a.js"></script>`,
    `<noscript><strong>We're sorry but shop doesn't work properly without JavaScript enabled.</strong></noscript><div id="app">Loading…</div>`,
    `<h1>JavaScript is not available.</h1><p>Please enable JavaScript or switch to a supported browser to continue.</p>`,
  ],
  missing: [
    `<title>Page not found - Acme</title><nav><a href="/">Home</a></nav><h1>Oops</h1><p>We looked everywhere.</p>`,
    `<title>Acme</title><h1>404</h1><h2>This page could not be found.</h2>`,
    `<title>404 Not Found</title><h1>Not Found</h1><p>The requested URL was not found on this server.</p>`,
  ],
};

const REAL_PAGES = [
  `<title>Just a moment</title><h1>Just a moment</h1><p>${PARAGRAPH} ${PARAGRAPH}</p>`,
  `<h1>Bot checks</h1><p>A challenge page says "Checking your browser" and asks visitors to verify you are human.</p>`,
  `<h1>Challenges</h1><p>The page sets _cf_chl_opt, which a scraper can look for.</p>`,
  `<title>Log in</title><h1>Log in</h1><p>Run this, and paste the token:</p><pre>acme login</pre>`,
  `<title>Sign in</title><h1>Sign in</h1><p>${PARAGRAPH}</p><p>Sessions last twelve hours.</p>`,
  `<title>Status</title><header>${LOGIN_BOX}</header><h1>Status</h1><p>All systems are up.</p>`,
  `<h1>Notes</h1><p>${PARAGRAPH}</p><p>Please log in to continue.</p><p>${PARAGRAPH}</p>`,
  `<noscript>Please enable JavaScript.</noscript><h1>Ports</h1><p>The port is 7700.</p>`,
  `<h1>Widgets</h1><p>The map widget requires JavaScript and a key.</p>`,
  `<h1>Browsers</h1><p>If your users have JavaScript disabled, the form posts to /submit and the server renders the result.</p>`,
  `<title>404 Not Found - HTTP</title><h1>404 Not Found</h1><p>This status code indicates that the server cannot find the resource.</p>`,
  `<title>Access denied</title><h1>Access denied</h1><p>This error means that the key lacks the read scope.</p>`,
  `<h1>Contact</h1><p>Write to us.</p><form><input name="q"><div class="g-recaptcha"></div></form>`,
  `<title></title><p>Hello.</p>`,
  ``,
];

for (const [wall, pages] of Object.entries(WALLS)) {
  Deno.test(`a ${wall} wall is recognised`, () => {
    assert.deepEqual(pages.filter((html) => read(html).wall !== wall), []);
  });
}

Deno.test("a page that talks about walls, or has a login box, is no wall", () => {
  assert.deepEqual(REAL_PAGES.filter((html) => read(html).wall), []);
});
