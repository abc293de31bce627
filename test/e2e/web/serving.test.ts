import { expect, test } from 'vitest';
import { startApp } from '../../support/app.js';

const app = await startApp({}, { worker: false });
const asPage = { headers: { accept: 'text/html' } };

test('every path that a browser opens is the app, under a policy with a nonce of its own', async () => {
  const pages = [await app.http('/'), await app.http('/r/abc.1.2.0.10', asPage)];
  const nonces = pages.map(({ status, headers, text }) => {
    const policy = headers.get('content-security-policy')!;
    const nonce = /style-src 'self' 'nonce-(\w+)'/.exec(policy)![1];
    expect([status, headers.get('cache-control')]).toEqual([200, 'no-store']);
    expect(text).toContain(`nonce="${nonce}"`);
    expect(policy).toMatch(/default-src 'none'.*frame-ancestors 'none'/);
    expect(policy).not.toMatch(/'unsafe-|upgrade-insecure/);
    return nonce;
  });
  expect(nonces[0]).not.toBe(nonces[1]);
});

test('a missing route or file is a 404, never the app', async () => {
  const replies = await Promise.all([
    app.http('/nothing'),
    app.http('/nothing', { ...asPage, method: 'POST' }),
    app.http('/.well-known/nothing', asPage),
    app.http('/assets/nothing.js'),
    app.http('/assets/..%2F..%2Fsrc%2Fserver%2Fweb.js'),
  ]);
  expect(replies.map(({ status, body }) => [status, body?.error])).toEqual(Array(5).fill([404, 'not_found']));
});

test('scripts are served compressed and cached for good', async () => {
  const script = /src="([^"]+)"/.exec((await app.http('/')).text)![1];
  for (const encoding of ['br', 'gzip']) {
    const { headers } = await app.http(script, { headers: { 'accept-encoding': encoding } });
    expect(Object.fromEntries(headers)).toMatchObject({
      'content-encoding': encoding,
      'content-type': expect.stringContaining('javascript'),
      'cache-control': expect.stringContaining('immutable'),
      'x-content-type-options': 'nosniff',
      vary: expect.stringMatching(/accept-encoding/i),
    });
  }
  expect((await app.http('/icon.svg')).headers.get('content-type')).toContain('image/svg+xml');
});
