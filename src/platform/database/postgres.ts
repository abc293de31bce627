import { PostgresDialect } from 'kysely';
import pg from 'pg';

const { INT8, NUMERIC } = pg.types.builtins;

export function postgresDialect(connectionString: string) {
  const types = new pg.TypeOverrides();
  // Times and counts are far below 2^53.
  types.setTypeParser(INT8, Number);
  types.setTypeParser(NUMERIC, Number);
  const pool = new pg.Pool({ connectionString, types, max: 10, connectionTimeoutMillis: 10_000, keepAlive: true });
  // A lost connection fails the query that needs it. Left without a listener, it would also end the process.
  pool.on('error', () => {});
  pool.on('connect', (client) => client.on('error', () => {}));
  return new PostgresDialect({ pool });
}
