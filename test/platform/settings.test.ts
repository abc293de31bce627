import { expect, test } from 'vitest';
import { readSettings } from '../../src/platform/settings.js';

test('with nothing set, Lembra is embedded and on loopback', () => {
  expect(readSettings({})).toMatchObject({
    server: undefined,
    publicUrl: 'http://127.0.0.1:4840',
    rateLimit: 60,
    signup: 'closed',
  });
});

test('the public address has no trailing slash, and is one that can be reached', () => {
  expect(readSettings({ LEMBRA_PUBLIC_URL: 'https://Lembra.example/' }).publicUrl).toBe('https://lembra.example');
  expect(readSettings({ LEMBRA_HOST: '0.0.0.0', LEMBRA_PORT: '81' }).publicUrl).toBe('http://127.0.0.1:81');
});

test.each([
  [{ LEMBRA_PORT: '80a' }, 'LEMBRA_PORT'],
  [{ LEMBRA_RATE_LIMIT: '0' }, 'LEMBRA_RATE_LIMIT'],
  [{ LEMBRA_SIGNUP: 'yes' }, 'LEMBRA_SIGNUP'],
  [{ LEMBRA_PUBLIC_URL: 'lembra.example' }, 'LEMBRA_PUBLIC_URL'],
  [{ LEMBRA_PUBLIC_URL: 'https://example.com/lembra' }, 'LEMBRA_PUBLIC_URL'],
  [{ LEMBRA_TRUSTED_PROXIES: 'yes' }, 'LEMBRA_TRUSTED_PROXIES'],
  [{ LEMBRA_DATABASE_URL: 'postgres://db/x', LEMBRA_REDIS_URL: 'redis://r' }, 'LEMBRA_MEILI_URL is missing'],
])('%o stops the start, and is named', (env, named) => {
  expect(() => readSettings(env)).toThrow(named);
});
