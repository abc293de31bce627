import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { createFetcher } from '../../src/platform/fetcher.js';
import { isPublicAddress } from '../../src/platform/public-address.js';
import { startSite } from '../support/site.js';

function drip(response, bytes) {
  const timer = setInterval(() => response.write(Buffer.alloc(bytes)), 10);
  response.on('close', () => clearInterval(timer));
}

const site = await startSite({
  '/echo': (request, response) => request.pipe(response),
  '/secret': (_, response) => response.end('secret'),
  '/to': (request, response) => response.writeHead(302, { location: request.url.slice('/to?'.length) }).end(),
  '/loop': (_, response) => response.writeHead(302, { location: '/loop' }).end(),
  '/bomb': (_, response) => response.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync(Buffer.alloc(5e6))),
  '/trickle': (_, response) => drip(response, 1),
  '/endless': (_, response) => drip(response, 20_000),
  '/cut': (_, response) => response.writeHead(200, { 'content-length': 99 }).write('part', () => response.destroy()),
});
const byName = `http://localhost:${site.port}`;
const get = async (url, caps = {}, allowPrivateHosts = ['127.0.0.1'], init = {}) =>
  (await createFetcher({ allowPrivateHosts }, caps)(url, init)).text();

test('only addresses of the open internet are public', () => {
  const reserved = '0.0.0.0 10.1.2.3 100.64.0.1 127.0.0.1 169.254.1.1 172.16.0.1 192.168.0.1 224.0.0.1 255.255.255.255';
  const reserved6 = ':: ::1 ::ffff:10.0.0.1 ::7f00:1 64:ff9b::a00:1 2002:a00:1:: fc00::1 fe80::1';
  expect(`${reserved} ${reserved6}`.split(' ').filter(isPublicAddress)).toEqual([]);
  expect(['93.184.215.14', '2606:2800::1', '64:ff9b::5db8:d70e'].every(isPublicAddress)).toBe(true);
});

test('a private host is refused by name, by address and after a redirect, and is never asked', async () => {
  const refused = { code: 'blocked_address' };
  for (const origin of [site.url, byName, `http://2130706433:${site.port}`]) {
    await expect(get(`${origin}/secret`, {}, [])).rejects.toMatchObject(refused);
  }
  await expect(get(`${site.url}/to?${byName}/secret`)).rejects.toMatchObject(refused);
  await expect(get(`${byName}/to?${site.url}/secret`, {}, ['localhost'])).rejects.toMatchObject(refused);
  expect(site.requests).not.toContain('/secret');
});

test('an allowed host is fetched as fetch would', async () => {
  expect(await get(new Request(`${site.url}/echo`, { method: 'POST', body: 'olá' }))).toBe('olá');
});

test.each([
  ['a body that decompresses past the cap', '/bomb', { maxBytes: 1e6 }, 'too_large', /limit/],
  ['a trickle', '/trickle', { stallSeconds: 0.3 }, 'fetch_failed', /too slowly/],
  ['a body that never ends', '/endless', { seconds: 0.3 }, 'fetch_failed', /took more than/],
  ['a body that is cut short', '/cut', {}, 'fetch_failed', /broke off/],
  ['a loop of redirects', '/loop', {}, 'fetch_failed', /loop/],
  ['a redirect, where they are forbidden', '/to?/echo', { redirects: false }, 'fetch_failed', /redirect/],
])('%s fails with its cause', async (_, path, caps, code, message) => {
  await expect(get(site.url + path, caps)).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
});

test('the caller’s signal ends a download with the caller’s reason', async () => {
  const stop = new AbortController();
  const response = await createFetcher({ allowPrivateHosts: ['127.0.0.1'] })(`${site.url}/endless`, {
    signal: stop.signal,
  });
  stop.abort(new Error('removed'));
  await expect(response.text()).rejects.toThrow('removed');
});
