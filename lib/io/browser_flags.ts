import { userId } from "./folders.ts";
import { userAgent } from "./http.ts";

/**
 * Pages' requests are intercepted and answered by the page client. These close every other way out: no name or address
 * resolves, all traffic (loopback's too) is bound for a proxy that does not exist, and UDP is off.
 */
const NO_NETWORK = [
  "--host-resolver-rules=MAP * ~NOTFOUND",
  "--proxy-server=socks5://no-network.invalid:1",
  "--proxy-bypass-list=<-loopback>",
  "--webrtc-ip-handling-policy=disable_non_proxied_udp",
  "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--no-pings",
];

const DISABLED_FEATURES = [
  // These search the local network.
  "MediaRouter",
  "DialMediaRouteProvider",
  "WebRtcHideLocalIpsWithMdns",
  // These load pages other than the one asked for.
  "HttpsUpgrades",
  "HttpsFirstBalancedModeAutoEnable",
  "Prerender2",
  "BackForwardCache",
  // Each page gets one process, since virtual time and DOM snapshots both work per process.
  "ProcessPerSiteUpToMainFrameThreshold",
  "IsolateSandboxedIframes",
  // These cost time at each start.
  "SpareRendererForSitePerProcess",
  "WebUIReloadButton",
  "WebUIOmniboxPopup",
  "WebUIOmniboxAimPopup",
  "Translate",
  "OptimizationHints",
  "PaintHolding",
];

/** The command line of a headless browser with no network of its own and nothing of the user's. */
export function browserFlags(profile: string): string[] {
  return [
    "--headless",
    `--user-data-dir=${profile}`,
    `--user-agent=${userAgent()}`,
    ...NO_NETWORK,
    `--disable-features=${DISABLED_FEATURES.join()}`,
    "--no-startup-window",
    "--no-first-run",
    "--no-default-browser-check",
    "--window-size=1280,2000",
    "--disable-gpu",
    "--disable-extensions",
    "--disable-component-extensions-with-background-pages",
    "--disable-default-apps",
    "--disable-breakpad",
    "--disable-crash-reporter",
    "--disable-dev-shm-usage",
    "--mute-audio",
    // The system's keychain would ask the user for a password.
    "--password-store=basic",
    "--use-mock-keychain",
    // Pages render side by side, so none may be slowed for being in the background.
    "--disable-background-timer-throttling",
    "--disable-backgrounding-occluded-windows",
    "--disable-renderer-backgrounding",
    // Chromium refuses to start as root with its sandbox on.
    ...userId() === 0 ? ["--no-sandbox"] : [],
  ];
}
