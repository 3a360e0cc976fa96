import { badValue, type Config, type ConfigValue } from "./config_file.ts";

export interface CooldownRules {
  enabled: boolean;
  /** The rest after the first, second, ... refusal in a row. */
  stepsMs: number[];
  /** At the last step, the time between tries. */
  probeMs: number;
  /** The step, from 1, at which a spent quota enters. */
  quotaStart: number;
}

const UNITS: Record<string, number> = { d: 86_400_000, h: 3_600_000, m: 60_000, s: 1000, ms: 1 };
const DURATION_PART = /(\d+(?:\.\d+)?)(ms|[dhms])/g;

export function cooldownRules(config: Config): CooldownRules {
  const setting = (name: string, value: string): ConfigValue =>
    config(`cooldown.${name}`) ?? { value, origin: name, inFile: false };
  const enabled = setting("enabled", "true");
  if (!/^(true|false|yes|no|on|off|1|0)$/i.test(enabled.value)) throw badValue(enabled, "true or false");
  const quotaStart = setting("quota_start", "3");
  if (!/^[1-9]\d*$/.test(quotaStart.value)) throw badValue(quotaStart, "a whole number of at least 1");
  return {
    enabled: /^(true|yes|on|1)$/i.test(enabled.value),
    stepsMs: durationsOf(setting("steps", "15m,1h,4h,12h,24h,72h")),
    probeMs: durationsOf(setting("probe_interval", "24h"))[0],
    quotaStart: Number(quotaStart.value),
  };
}

/** A time as people read it, rounded up: `45s`, `15m`, `3h 59m`. */
export function describeDuration(ms: number): string {
  if (ms < UNITS.m) return `${Math.ceil(ms / UNITS.s)}s`;
  const minutes = Math.ceil(ms / UNITS.m);
  return [minutes >= 60 && `${Math.floor(minutes / 60)}h`, minutes % 60 && `${minutes % 60}m`].filter(Boolean).join(
    " ",
  );
}

function durationsOf(setting: ConfigValue): number[] {
  return setting.value.toLowerCase().split(/[\s,]+/).map((written) => {
    if (!written || written.replace(DURATION_PART, "")) throw badValue(setting, "times such as 15m or 1h30m");
    return [...written.matchAll(DURATION_PART)].reduce((sum, [, count, unit]) => sum + Number(count) * UNITS[unit], 0);
  });
}
