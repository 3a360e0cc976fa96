import { resolve } from "node:path";
import { browserFlags } from "./browser_flags.ts";
import { type DevtoolsChannel, overPipe, overSocket } from "./browser_channel.ts";
import { isWindows } from "./env.ts";
import { Failure, messageOf } from "./failure.ts";
import { remove } from "./files.ts";
import { temporaryFolder } from "./folders.ts";

/** A running browser. */
export interface BrowserProcess {
  channel: DevtoolsChannel;
  /** Resolves, to what went wrong, once the browser has ended. */
  ended: Promise<Failure>;
  /** Ends the browser and removes its profile. */
  stop(): Promise<void>;
}

/**
 * A shell script that runs the browser. It hands over its stdin and stdout as the DevTools pipe (3 and 4), so no port is
 * open to other users, and the browser quits when the pipe closes, however this program ends. The shell outlives both
 * to remove the profile, trying again if one of the browser's last processes was still writing there.
 */
const SUPERVISOR = `
  profile=$1; shift
  trap 'kill -9 $browser' INT TERM HUP
  exec 3<&0 4>&1 </dev/null >/dev/null
  "$@" --remote-debugging-pipe & browser=$!
  exec 3<&- 4>&- 2>/dev/null
  wait $browser; status=$?
  trap '' INT TERM HUP
  wait $browser
  command -p rm -rf "$profile" || { command -p sleep 1; command -p rm -rf "$profile"; }
  exit $status`;

/** Starts a browser with a fresh profile. Windows cannot pass it a pipe, so there it listens on a loopback port. */
export function startBrowser(program: string, usePipe = !isWindows): BrowserProcess {
  let profile: string | undefined;
  try {
    profile = Deno.makeTempDirSync({ dir: resolve(temporaryFolder()), prefix: "jevfetch-browser-" });
    return spawn(resolve(program), profile, usePipe);
  } catch (error) {
    if (profile) remove(profile);
    throw new Failure("BrowserFailed", `The browser ${program} could not be started: ${messageOf(error)}`);
  }
}

function spawn(program: string, profile: string, usePipe: boolean): BrowserProcess {
  const child = new Deno.Command(usePipe ? "/bin/sh" : program, {
    args: usePipe
      ? ["-c", SUPERVISOR, "jevfetch-browser", profile, program, ...browserFlags(profile)]
      : [...browserFlags(profile), "--remote-debugging-port=0"],
    cwd: profile,
    // These keep the browser's other files in the profile too. TMPDIR holds a socket, whose path has to be short.
    env: { TMPDIR: ".", XDG_CONFIG_HOME: profile, XDG_CACHE_HOME: profile, XDG_DATA_HOME: profile },
    stdin: usePipe ? "piped" : "null",
    stdout: usePipe ? "piped" : "null",
    stderr: "piped",
  }).spawn();

  const log = followLog(child.stderr);
  const channel = usePipe ? overPipe(child.stdout, child.stdin) : overSocket(log.devtoolsUrl);
  const ended = child.status.then(async ({ code }) => {
    const lastLine = await log.close();
    channel.close();
    if (!usePipe) await removeOnceReleased(profile);
    return new Failure("BrowserFailed", `The browser ${program} ended with status ${code}${lastLine}.`);
  });
  return {
    channel,
    ended,
    async stop(): Promise<void> {
      try {
        child.kill(usePipe ? "SIGTERM" : "SIGKILL");
      } catch {
        // It has ended already.
      }
      await ended;
      // The shell may have been stopped before it could take charge of the profile.
      await removeOnceReleased(profile);
    },
  };
}

/** Drains the browser's stderr. `close` gives its last line, in brackets, or nothing. */
function followLog(stream: ReadableStream<Uint8Array>): { devtoolsUrl: Promise<string>; close(): Promise<string> } {
  const reader = stream.getReader();
  const { promise: devtoolsUrl, resolve: announce } = Promise.withResolvers<string>();
  let tail = "";
  const drained = (async () => {
    for (let chunk; (chunk = (await reader.read()).value);) {
      tail = tail.slice(-2000) + new TextDecoder().decode(chunk);
      const url = /^DevTools listening on (ws:\S+)\s/m.exec(tail)?.[1];
      if (url) announce(url);
    }
  })().catch(() => {});
  return {
    devtoolsUrl,
    async close(): Promise<string> {
      // The browser's other processes may hold the stream open for a while.
      const timer = setTimeout(() => reader.cancel().catch(() => {}), 20);
      await drained;
      clearTimeout(timer);
      const line = tail.trim().split("\n").pop()!.replace(/^\[.*?\]\s*/, "").slice(0, 200);
      return line && ` (${line})`;
    },
  };
}

/** The browser's last processes hold the profile for a moment after it ends. */
async function removeOnceReleased(profile: string): Promise<void> {
  for (let tries = 0; tries < 20; tries++) {
    try {
      return remove(profile);
    } catch {
      await new Promise((resume) => setTimeout(resume, 50));
    }
  }
}
