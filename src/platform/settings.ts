import { isIP } from 'node:net';
import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import envPaths from 'env-paths';
import { LembraError } from './errors.js';

type Environment = Record<string, string | undefined>;

export interface ServerProfile {
  databaseUrl: string;
  meiliUrl: string;
  meiliKey?: string;
  redisUrl: string;
  /** `http(s)://KEY:SECRET@HOST/BUCKET?region=REGION`. Without it, originals stay in the data folder. */
  s3Url?: string;
}

export type Settings = ReturnType<typeof readSettings>;

export function readSettings(env: Environment = process.env) {
  const read = reader(env);
  const host = read.text('HOST') ?? '127.0.0.1';
  const port = read.number('PORT', 1, 65_535) ?? 4840;
  const reachable = host === '0.0.0.0' || host === '::' ? '127.0.0.1' : host.includes(':') ? `[${host}]` : host;
  if (!URL.canParse(`http://${reachable}`)) throw bad('HOST', 'must be a host name or an IP address');
  const publicUrl = new URL(read.url('PUBLIC_URL', 'http', 'https') ?? `http://${reachable}:${port}`);
  if (publicUrl.pathname !== '/') throw bad('PUBLIC_URL', 'must have no path: give Lembra a host name of its own');
  const trustedProxies = read.list('TRUSTED_PROXIES');
  if (!trustedProxies.every((proxy) => isIP(proxy.replace(/\/\d{1,3}$/, '')))) {
    throw bad('TRUSTED_PROXIES', 'must list IP addresses or ranges, such as 127.0.0.1,172.16.0.0/12');
  }
  return {
    dataDir: resolve(read.text('DATA_DIR') ?? envPaths('lembra', { suffix: '' }).data),
    host,
    port,
    /** An origin, with no trailing slash. */
    publicUrl: publicUrl.origin,
    /** Addresses or ranges of the proxies whose `X-Forwarded-For` is believed. */
    trustedProxies,
    server: serverProfile(read),
    rateLimit: read.number('RATE_LIMIT', 1, 1e9) ?? 60,
    allowPrivateHosts: read.list('ALLOW_PRIVATE_HOSTS'),
    youtubeUrl: read.url('YOUTUBE_URL', 'http', 'https') ?? 'https://www.youtube.com',
    signup: read.choice('SIGNUP', 'closed', 'open'),
    smtpUrl: read.url('SMTP_URL', 'smtp', 'smtps'),
    mailFrom: read.text('MAIL_FROM') ?? `Lembra <lembra@${publicUrl.hostname}>`,
    threads: read.number('THREADS', 1, 256) ?? Math.max(2, Math.min(4, availableParallelism())),
    metricsPort: read.number('METRICS_PORT', 1, 65_535),
    metricsHost: read.text('METRICS_HOST') ?? '127.0.0.1',
    snapshots: read.number('SNAPSHOTS', 0, 365) ?? 3,
    logLevel: read.choice('LOG_LEVEL', 'info', 'debug', 'warn', 'error', 'silent'),
  };
}

function serverProfile(read: ReturnType<typeof reader>): ServerProfile | undefined {
  const databaseUrl = read.url('DATABASE_URL', 'postgres', 'postgresql');
  const meiliUrl = read.url('MEILI_URL', 'http', 'https');
  const redisUrl = read.url('REDIS_URL', 'redis', 'rediss');
  const s3Url = read.url('S3_URL', 'http', 'https');
  if (databaseUrl && meiliUrl && redisUrl) {
    return { databaseUrl, meiliUrl, redisUrl, s3Url, meiliKey: read.text('MEILI_KEY') };
  }
  if (!databaseUrl && !meiliUrl && !redisUrl && !s3Url) return undefined;
  const missing = databaseUrl ? (meiliUrl ? 'REDIS_URL' : 'MEILI_URL') : 'DATABASE_URL';
  throw bad(
    missing,
    'is missing: the server profile needs all of LEMBRA_DATABASE_URL, LEMBRA_MEILI_URL and LEMBRA_REDIS_URL',
  );
}

const bad = (name: string, fault: string) => new LembraError('invalid_argument', `LEMBRA_${name} ${fault}.`);

function reader(env: Environment) {
  const text = (name: string) => env[`LEMBRA_${name}`]?.trim() || undefined;
  return {
    text,
    list: (name: string) => (text(name)?.toLowerCase() ?? '').split(/[\s,]+/).filter(Boolean),
    number(name: string, least: number, most: number) {
      const given = text(name);
      if (given === undefined) return undefined;
      if (/^\d+$/.test(given) && Number(given) >= least && Number(given) <= most) return Number(given);
      throw bad(name, `must be a whole number from ${least} to ${most}`);
    },
    url(name: string, ...schemes: string[]) {
      const given = text(name);
      if (!given || (URL.canParse(given) && schemes.includes(new URL(given).protocol.slice(0, -1)))) return given;
      throw bad(name, `must be an address that starts with ${schemes.map((scheme) => `${scheme}://`).join(' or ')}`);
    },
    /** The first choice is the default. */
    choice<const Choice extends string>(name: string, ...choices: [Choice, ...Choice[]]): Choice {
      const chosen = choices.find((choice) => choice === (text(name)?.toLowerCase() ?? choices[0]));
      if (chosen) return chosen;
      throw bad(name, `must be one of: ${choices.join(', ')}`);
    },
  };
}
