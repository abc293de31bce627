import { join } from 'node:path';
import type { Redis } from 'ioredis';
import type { Clock } from './clock.js';
import { type Database, openDatabase } from './database/database.js';
import { settledFact } from './database/installation.js';
import { migrate } from './database/migrate.js';
import { saveSnapshot } from './database/snapshots.js';
import { folderStore } from './files/folder.js';
import type { FileStore } from './files/store.js';
import { randomId } from './ids.js';
import { createLog, type Log } from './log.js';
import { pollingQueue } from './queue/polling.js';
import type { Queue } from './queue/queue.js';
import { openRedis } from './redis.js';
import type { Settings } from './settings.js';
import { Threads } from './threads.js';

export interface Platform {
  settings: Settings;
  clock: Clock;
  log: Log;
  db: Database;
  files: FileStore;
  queue: Queue;
  threads: Threads;
  /** On the server profile only. Its keys are already prefixed. */
  redis?: Redis;
  /** Names this installation's keys and indexes, so that several can share one Redis and one Meilisearch. */
  namespace: string;
  close(): Promise<void>;
}

/** Opens the parts of the profile that the settings name, with the database migrated. */
export async function openPlatform(settings: Settings, clock: Clock = Date.now): Promise<Platform> {
  const { server, dataDir } = settings;
  const log = createLog(settings);
  const db = await openDatabase(settings);
  try {
    await migrate(db, async (from) => server || saveSnapshot(dataDir, `before-schema-${from + 1}`));
    const namespace = await settledFact(db, 'namespace', () => `lembra_${randomId(8)}`);
    const files = server?.s3Url
      ? (await import('./files/s3.js')).s3Store(server.s3Url)
      : folderStore(join(dataDir, 'files'));
    const redis = server && (await openRedis(server.redisUrl, `${namespace}:`));
    const queue = server
      ? lazyQueue(async () =>
          (await import('./queue/bullmq.js')).bullQueue({ db, clock, log }, server.redisUrl, namespace),
        )
      : pollingQueue({ db, clock, log });
    const threads = new Threads(settings.threads);
    async function close() {
      await Promise.all([queue.close(), threads.close()]);
      redis?.disconnect();
      await db.destroy();
    }
    return { settings, clock, log, db, files, queue, threads, redis, namespace, close };
  } catch (error) {
    await db.destroy();
    throw error;
  }
}

/** Most commands never touch a queue, and need not load BullMQ. */
function lazyQueue(open: () => Promise<Queue>): Queue {
  let opened: Promise<Queue> | undefined;
  const queue = () => {
    opened ??= open();
    return opened;
  };
  return {
    offer: async (tickets) => (await queue()).offer(tickets),
    consume: async (...lane) => (await queue()).consume(...lane),
    close: async () => (await opened)?.close(),
  };
}
