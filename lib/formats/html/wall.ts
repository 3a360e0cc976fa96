import type { Document, Wall } from "../document.ts";
import { withoutLinkTargets } from "../link.ts";
import type { Survey } from "./survey/survey.ts";

/** A page with more main text than this is a real page, whatever it says. */
const LONGEST_WALL = 1500;
/** What a wall may say besides the lines that give it away. */
const SMALL_PRINT = 400;

const CHALLENGE_TITLE =
  /^(?:just a moment|attention required|one more step|access denied|access to this page has been denied|pardon our interruption|are you a (?:robot|human)|robot or human|robot check|(?:human|bot|security) (?:verification|check(?:point)?)|vercel security checkpoint|client challenge|ddos-guard|making sure you.re not a bot|verifying (?:you|your)\b.{0,30}|checking your browser.{0,60}|(?:please )?verify (?:that )?you are (?:a )?human|(?:sorry, )?you have been blocked|(?:please )?wait for verification|prove your humanity|captcha)[\s.…!?]*$/i;
const CHALLENGE_LINE =
  /(?:^|[.!] )(?:please )?(?:checking (?:your browser|if the site connection)|verif(?:y|ying) (?:that )?you(?: a|.)re (?:a |not a )?(?:human|robot|bot)|(?:prove|confirm) (?:that )?you(?: a|.)re (?:a |not a )?(?:human|robot|bot)|enable javascript and cookies to continue|enable js and disable any ad ?blocker|press (?:&|and) hold|our systems have detected unusual traffic|complete the security check|request unsuccessful\. incapsula|(?:sorry, )?we just need to make sure you.re not a robot|you.ve been blocked by network security)/i;
const CHALLENGE_MARKUP =
  /_cf_chl_opt|cf-browser-verification|cf-error-details|captcha-delivery\.com|px-captcha|_Incapsula_Resource\?(?!SWJIYLWA)|awsWafCookie|AwsWafIntegration|anubis_challenge|js_challenge|errors(?:\.|&#46;)edgesuite/;
const LOGIN_TITLE =
  /^(?:please )?(?:(?:log|sign)[ -]?(?:in|on)(?: (?:to|with) .{1,40}| required| or (?:sign up|register))?|authentication required|welcome back|anmelden|anmeldung|connexion|se connecter|iniciar sesión|ログイン|登录|로그인)[.!]?$/i;
const LOGIN_LINE =
  /(?:^|[.!] )(?:please |you (?:must|need to|have to) (?:be )?)?(?:log|sign)(?:ged|ed)?[ -]?in (?:or \w+(?: up)? )?to (?:continue|(?:view|see|read|access) (?:this|the (?:rest|full)))\b/i;
const LOGIN_SMALL_PRINT = /^\W*(?:by continuing|continue with|forgot|(?:log|sign) in with)/i;
const JAVASCRIPT_LINE =
  /(?:enable|turn on|activate|requires?|needs?|without) javascript|javascript (?:is |must be |needs to be |seems to be )?(?:required|disabled|enabled|not (?:enabled|available)|turned off)|(?:does not|doesn.t) support javascript/i;
const TO_THE_READER =
  /\bplease\b|^(?:you (?:need|must|have)|your browser|enable|javascript (?:is|must|required|disabled))|\bthis (?:web ?)?(?:site|page|app\w*) (?:requires|needs|does)/i;
const MISSING_TITLE =
  /^(?:(?:oops|sorry|whoops)[!,.]* )?(?:(?:error )?404(?: error)?\W*)?(?:(?:(?:this|that|the) )?(?:page|file|document|article|content)? ?(?:was |is )?(?:not found|(?:could ?n.?t|can ?n?.?t|could not) be found|does ?n.?t exist|does not exist)|we (?:could ?n.?t|can.?t) find (?:that|this|the) page.*|seite nicht gefunden|page introuvable|página no encontrada|(?<=404(?: error)?\W*))[.!]?$/i;

/**
 * Whether a short page is a wall in front of the page that was asked for. It has to address the reader as a wall does,
 * and say little else: a page about walls explains, and a page with a login box has content of its own.
 */
export function wallOf(document: Document, survey: Survey, html: string): Wall | undefined {
  const main = document.blocks.filter((block) => !block.peripheral);
  if (main.length > 100 || main.some(({ kind }) => kind === "code" || kind === "slice")) return undefined;
  const lines = main.map(({ text }) => withoutLinkTargets(text)).filter(Boolean);
  const sizeOf = (texts: string[]) => texts.reduce((sum, { length }) => sum + length, 0);
  const size = sizeOf(lines);
  if (size > LONGEST_WALL) return undefined;
  const headings = document.sections.slice(0, 3).map(({ title }) => title);
  const ownHeadings = survey.all("h1").slice(0, 2).map((h1) => h1.textStart(500).trim());
  const names = [...document.title.split(/ [-|·–—:] /), ...ownHeadings, ...size < SMALL_PRINT ? headings : []];
  const titled = (pattern: RegExp) => names.some((name) => name.length < 120 && pattern.test(name));
  const notices = survey.all("noscript").map((notice) => notice.textStart(1000).trim());
  const says = (pattern: RegExp) => [...lines, ...headings].some((line) => pattern.test(line));
  const besides = (pattern: RegExp) => sizeOf(lines.filter((line) => line.length > 300 || !pattern.test(line)));
  const password = survey.all("input").some((input) => input.get("type") === "password" && !input.closest(isDropped));

  const hasSentence = size > 100 ||
    lines.some((line) => !/^loading/i.test(line) && /\S \S+ \S|[^\p{ASCII}]{8}/u.test(line));

  const marked = CHALLENGE_MARKUP.test(html);
  const challenged = says(CHALLENGE_LINE) || notices.some((notice) => CHALLENGE_LINE.test(notice));
  if (titled(CHALLENGE_TITLE) && (marked || challenged || size < 30 || says(/^reference #|ray id/i))) {
    return "challenge";
  }
  if (marked && (challenged || size < 40)) return "challenge";
  if (challenged && besides(CHALLENGE_LINE) < 100) return "challenge";

  const asksForName = password ||
    survey.all("form").some((form) => /log-?in|sign-?in|auth|session/i.test(form.get("action") ?? ""));
  if (titled(LOGIN_TITLE) && size < (asksForName || says(LOGIN_SMALL_PRINT) ? SMALL_PRINT : 30)) return "login";
  if (says(LOGIN_LINE) && besides(LOGIN_LINE) < 100) return "login";
  if (password && !hasSentence && sizeOf(document.blocks.map(({ text }) => text)) < SMALL_PRINT) return "login";

  if (titled(MISSING_TITLE) && size < SMALL_PRINT && !says(/status code|\bindicates\b|\bmeans\b/i)) return "missing";

  const asksForScripts = says(JAVASCRIPT_LINE) && says(TO_THE_READER);
  if (asksForScripts && besides(JAVASCRIPT_LINE) < 100) return "javascript";
  if (notices.some((notice) => JAVASCRIPT_LINE.test(notice)) && !hasSentence) return "javascript";
}

function isDropped({ standing }: { standing: string }): boolean {
  return standing === "dropped";
}
