import type { Span } from "./mask_known.ts";
import { isStandIn } from "./mask_values.ts";

const raw = String.raw;
// Every repeat is bounded, or ends the search, so that no text can make it slow.
const QUOTED = raw`\\?["']([^"'\n]{1,200}?)\\?["']`;
const WORD = raw`(?:${QUOTED}|([^\s"'\x60|;-][^\s"'\x60]{1,200}))`;
const LINE = raw`(?:[^\n]|(?<=\\)\n){0,300}?`;
const ARGUMENT = raw`(?:["'][^"'\n]{0,200}["']|[\w$.]{1,60}), {0,2}`;

/** In each form, the last group that matched is the secret. */
const FORMS = [
  // Addresses: a URL, and the connection strings of Go's MySQL, Oracle and a .pgpass file.
  raw`:\/\/[^\s:/@]{0,100}:([^\s/]{1,200})@`,
  raw`:([^\s:/"']{1,100})@(?:tcp|unix)\(`,
  raw`(?:jdbc:oracle:\w{1,8}:|sqlplus )\w{1,60}\/([^\s@]{1,100})@`,
  raw`:(?:543\d|\*(?=:\*)):[\w*-]{1,60}:[\w*.-]{1,60}:(\S{3,200})`,
  raw`(?:hooks\.slack\.com\/services|discord(?:app)?\.com\/api\/webhooks)\/([\w/-]{20,200})`,
  // Commands that take a password after a letter.
  raw`\bcurl\b${LINE} (?:-u|--user)[ =]?["']?[^\s:]{1,100}:([^\s"']{1,200})`,
  raw`\b(?:mysql\w{0,8}|mariadb[\w-]{0,8}|7z) (?:${LINE} )?-p${WORD}`,
  raw`\b(?:sshpass|(?:docker|podman|helm registry|az|oc|cf) login|mongo\w{0,8}) (?:${LINE} )?-p ?${WORD}`,
  raw`\b(?:redis|valkey)-cli (?:${LINE} )?-a ${WORD}`,
  raw`\b(?:sqlcmd|bcp|(?:un)?zip|mosquitto_[ps]ub|ipmitool) (?:${LINE} )?-P ${WORD}`,
  raw`\bldap\w{3,8} (?:${LINE} )?-w ${WORD}`,
  raw`\bhtpasswd -\w{0,4}b\w{0,4} (?:\S{1,100} ){1,2}${WORD}`,
  raw`\becho (?:-n )?${WORD} ?\|(?=${LINE}(?:chpasswd|sudo -S|--password-stdin|passwd --stdin))`,
  raw`\bnet user \S{1,60} (?!\/)${WORD}`,
  raw`\bConvertTo-SecureString (?:-String )?${QUOTED}`,
  // SQL.
  raw`\b(?:IDENTIFIED|identified)(?: (?:WITH|with) \w{1,40})?\s{1,20}(?:BY|by)\s{1,20}(?:PASSWORD )?` +
  raw`(?:(?<!identified by\s{1,20}(?="))${QUOTED}|(?<=BY\s{1,20})(\w{3,60})|(\w{3,60});)`,
  // A password that follows a user's name among a call's arguments.
  raw`(?:[Aa]uth(?:entication|enticate)?|[Cc]redentials?|\.login|UserPassword) ?=? ?\(${ARGUMENT}${QUOTED}(?=[).])`,
  raw`\b(?:getConnection|new PDO|mysqli?_connect|new mysqli)\(${ARGUMENT}${ARGUMENT}${QUOTED}`,
  // HTTP headers.
  raw`(?:[Aa]uthorization|AUTHORIZATION)(?!, )\W{1,8}(?:Basic|Bearer|Token|token) (?![A-Z_]{1,40}\b|token\b)([\w.~+/=-]{8,4000})`,
  raw`\bBearer (?=[\w.~+/-]{0,40}\d)([\w.~+/=-]{12,4000})`,
  raw`[Cc]ookie\W{1,4}(?:[\w.-]{1,40}=[^\s;]{0,200}; ){0,5}?[\w.]{0,20}(?:sess|SESS|sid|auth)\w{0,20}=([^\s;"']{8,4000})`,
  // A passage may hold only the start of a key.
  raw`-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----(?=[^-]{0,200}[\w+/]{40}|\s{1,40}Proc-Type)([^]*?)(?=-----END|$)`,
].map((form) => new RegExp(form, "dg"));

/** Values that are secret by where they stand: in an address, a command, a statement or a header. */
export function placedSecrets(text: string): Span[] {
  return FORMS.flatMap((form) => [...text.matchAll(form)]).flatMap((match) => {
    const group = match.findLastIndex((part) => part !== undefined);
    const isKey = match[0].startsWith("-----");
    return !isKey && isStandIn(match[group]) ? [] : [match.indices![group]!];
  });
}
