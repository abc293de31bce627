import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { chownSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import pg from 'pg';
import { Daemon, freePort } from './daemon.js';
import { beside, findProgram } from './programs.js';

const HOST = '127.0.0.1';
const NOBODY = { uid: 65534, gid: 65534 };

/** Made at the first start. Loopback is open to every user of a machine, so each server asks for it. */
function secretOf(folder: string) {
  const file = join(folder, 'secret');
  if (!existsSync(file)) writeFileSync(file, randomBytes(24).toString('hex'), { mode: 0o600 });
  return readFileSync(file, 'utf8');
}

async function postgres(folder: string, secret: string) {
  const program = findProgram('postgres');
  const home = join(folder, 'postgres');
  const data = join(home, 'data');
  // PostgreSQL refuses to run as root.
  const user = process.getuid?.() === 0 ? NOBODY : undefined;
  const options = { ...user, cwd: '/' };
  if (!existsSync(join(data, 'PG_VERSION'))) {
    const passwordFile = join(home, 'password');
    mkdirSync(home, { recursive: true, mode: 0o700 });
    writeFileSync(passwordFile, secret, { mode: 0o600 });
    if (user) for (const path of [home, passwordFile]) chownSync(path, user.uid, user.gid);
    const args = [
      '-D',
      data,
      '-U',
      'lembra',
      '-E',
      'UTF8',
      '--locale=C',
      '-A',
      'scram-sha-256',
      `--pwfile=${passwordFile}`,
    ];
    try {
      execFileSync(beside(program, 'initdb'), args, { ...options, stdio: ['ignore', 'ignore', 'pipe'] });
    } catch (cause) {
      const advice = user
        ? ' As root it runs as "nobody": set LEMBRA_SERVICES_DIR to a folder that this user can reach.'
        : '';
      throw new Error(`PostgreSQL could not be set up.${advice}\n${(cause as Error).message}`);
    } finally {
      rmSync(passwordFile);
    }
  }
  const port = await freePort();
  const url = `postgres://lembra:${secret}@${HOST}:${port}/postgres`;
  async function probe() {
    const client = new pg.Client(url);
    await client.connect().finally(() => client.end());
  }
  const args = ['-D', data, '-h', HOST, '-p', String(port), '-k', '', '-c', 'max_connections=200'];
  const logFile = join(folder, 'postgres.log');
  return {
    url,
    daemon: new Daemon({ name: 'PostgreSQL', program, args, options, logFile, probe, stopSignal: 'SIGINT' }),
  };
}

async function redis(folder: string, secret: string) {
  const port = await freePort();
  const url = `redis://:${secret}@${HOST}:${port}`;
  const settings = join(folder, 'redis.conf');
  // Nothing in Redis needs to outlive it: the database is the truth.
  writeFileSync(settings, `bind ${HOST}\nport ${port}\nrequirepass ${secret}\nsave ""\nmaxmemory-policy noeviction\n`, {
    mode: 0o600,
  });
  async function probe() {
    const client = new Redis(url, { lazyConnect: true, retryStrategy: () => null }).on('error', () => {});
    await client.connect().finally(() => client.disconnect());
  }
  const recipe = { name: 'Redis', program: findProgram('redis-server'), args: [settings], options: { cwd: folder } };
  return { url, daemon: new Daemon({ ...recipe, logFile: join(folder, 'redis.log'), probe }) };
}

async function meilisearch(folder: string, secret: string) {
  const address = `${HOST}:${await freePort()}`;
  const url = `http://${address}`;
  const daemon = new Daemon({
    name: 'Meilisearch',
    program: findProgram('meilisearch'),
    args: [
      '--no-analytics',
      '--http-addr',
      address,
      '--db-path',
      'meilisearch',
      '--env',
      'production',
      '--log-level',
      'WARN',
    ],
    options: { cwd: folder, env: { ...process.env, MEILI_MASTER_KEY: secret } },
    logFile: join(folder, 'meilisearch.log'),
    probe: () => fetch(`${url}/health`),
  });
  return { url, daemon };
}

/** Starts PostgreSQL, Redis and Meilisearch on loopback, with their data under `folder`. `env` points Lembra at them. */
export async function startStack(folder: string) {
  mkdirSync(folder, { recursive: true });
  const secret = secretOf(folder);
  const [database, cache, index] = [
    await postgres(folder, secret),
    await redis(folder, secret),
    await meilisearch(folder, secret),
  ];
  const daemons = { postgres: database.daemon, redis: cache.daemon, meilisearch: index.daemon };
  const stop = async () => void (await Promise.all(Object.values(daemons).map((daemon) => daemon.stop())));
  await Promise.all(Object.values(daemons).map((daemon) => daemon.start())).catch(async (error) => {
    await stop();
    throw error;
  });
  const env = {
    LEMBRA_DATABASE_URL: database.url,
    LEMBRA_REDIS_URL: cache.url,
    LEMBRA_MEILI_URL: index.url,
    LEMBRA_MEILI_KEY: secret,
  };
  return { ...daemons, env, stop };
}
