import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Meilisearch } from 'meilisearch';
import pg from 'pg';

export const PROFILE = process.env.LEMBRA_TEST_PROFILE ?? 'embedded';

async function query(connectionString, statement) {
  const client = new pg.Client({ connectionString });
  await client.connect();
  return (await client.query(statement).finally(() => client.end())).rows;
}

/** The settings of a new, empty installation, as environment variables, and the way to remove it. */
export async function newEnvironment(extra = {}, profile = PROFILE) {
  const folder = mkdtempSync(join(tmpdir(), 'lembra-test-'));
  const env = { LEMBRA_DATA_DIR: join(folder, 'data'), LEMBRA_LOG_LEVEL: 'error' };
  const removeFolder = async () => rmSync(folder, { recursive: true, force: true });
  if (profile === 'embedded') return { env: { ...env, ...extra }, folder, remove: removeFolder };

  const { LEMBRA_TEST_DATABASE_URL, LEMBRA_TEST_MEILI_URL, LEMBRA_TEST_MEILI_KEY, LEMBRA_TEST_REDIS_URL } = process.env;
  const name = `test_${randomUUID().replaceAll('-', '')}`;
  await query(LEMBRA_TEST_DATABASE_URL, `create database ${name}`);
  const databaseUrl = new URL(`/${name}`, LEMBRA_TEST_DATABASE_URL).href;
  Object.assign(env, {
    LEMBRA_DATABASE_URL: databaseUrl,
    LEMBRA_MEILI_URL: LEMBRA_TEST_MEILI_URL,
    LEMBRA_MEILI_KEY: LEMBRA_TEST_MEILI_KEY ?? '',
    LEMBRA_REDIS_URL: LEMBRA_TEST_REDIS_URL,
  });
  async function remove() {
    const [fact] = await query(databaseUrl, "select value from installation where name = 'namespace'").catch(() => []);
    const meili = new Meilisearch({ host: LEMBRA_TEST_MEILI_URL, apiKey: LEMBRA_TEST_MEILI_KEY });
    for (const { uid } of (await meili.getRawIndexes({ limit: 1000 })).results) {
      if (fact && uid.startsWith(fact.value)) await meili.deleteIndex(uid);
    }
    await query(LEMBRA_TEST_DATABASE_URL, `drop database ${name} with (force)`);
    await removeFolder();
  }
  return { env: { ...env, ...extra }, folder, remove };
}
