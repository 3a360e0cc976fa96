const SUBJECTS = [
  "queue",
  "archive",
  "ledger",
  "mirror",
  "index",
  "gateway",
  "scheduler",
  "journal",
  "replica",
  "bucket",
];

/** Paragraphs that answer none of the tests' questions. */
export function filler(count, from = 0) {
  return Array.from({ length: count }, (_, at) => {
    const [subject, number] = [SUBJECTS[(from + at) % SUBJECTS.length], from + at];
    return `<p>The ${subject} number ${number} is listed in the weekly report, together with its owner, its colour in the ` +
      `dashboard and the team that reviewed it last. Entries are sorted by name.</p>`;
  }).join("");
}

export const TIMEOUT =
  "The default timeout is 30 seconds, and it covers the whole request from the first byte to the last one that is read.";
export const PASSWORD =
  "Forgotten passphrases cannot be recovered; an administrator must issue fresh credentials for the account in person.";

/** A page that is too long to be returned whole. */
export const GUIDE = `<!doctype html><title>Guide</title><main><h1 id="top">Guide</h1>${filler(15)}
<h2 id="timeouts">Timeouts</h2>${filler(3, 20)}<p>${TIMEOUT}</p>${filler(3, 30)}
<h2 id="limits">Limits</h2><table><tr><th>Plan</th><th>Uploads a day</th></tr>
${
  Array.from({ length: 40 }, (_, at) => `<tr><td>Tier ${at} for small groups of people</td><td>${at + 100}</td></tr>`)
    .join("")
}
<tr><td>Platinum</td><td>9000</td></tr></table>
<h2 id="accounts">Accounts</h2>${filler(15, 40)}<p>${PASSWORD}</p>
<h2>Reports</h2>${filler(40, 60)}<p>See the <a href="/billing/invoices">accounting pages</a>.</p></main>`;
