import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { readSettings } from '../../../src/platform/settings.js';
import { download } from '../../../workers/sources/download.js';
import { startSite } from '../../support/site.js';

const site = await startSite({
  '/old': (_, response) => response.writeHead(301, { location: '/aulas/mem%C3%B3ria.html?utm_source=x' }).end(),
  '/aulas/mem%C3%B3ria.html': (_, response) => response.writeHead(200, { 'content-type': 'text/html' }).end('<p>Olá'),
  '/get': (_, response) =>
    response.writeHead(200, { 'content-disposition': `attachment; filename*=UTF-8''..%2Faula%201.pdf` }).end('x'),
  '/status': (request, response) =>
    response.writeHead(Number(request.url.split('?')[1]), { 'retry-after': '120' }).end(),
});
const settings = readSettings({ LEMBRA_ALLOW_PRIVATE_HOSTS: '127.0.0.1' });
const get = (path): Promise<any> => download(settings, site.url + path, new AbortController().signal);

test('a page comes with its type, and the name and address at which the redirects ended', async () => {
  const { body, ...about } = await get('/old?fbclid=1#top');
  expect(await text(body)).toBe('<p>Olá');
  expect(about).toEqual({ name: 'memória.html', url: `${site.url}/aulas/mem%C3%B3ria.html`, contentType: 'text/html' });
  expect(site.requests).toContain('/old');
});

test('the name that a site gives a file is kept, without any folder', async () => {
  expect((await get('/get')).name).toBe('aula 1.pdf');
});

test.each([
  [401, { code: 'blocked_by_site' }],
  [403, { code: 'blocked_by_site' }],
  [404, { code: 'page_missing' }],
  [429, { code: 'fetch_failed', retryAfterSeconds: 120 }],
  [503, { code: 'fetch_failed', retryAfterSeconds: 120 }],
])('HTTP %i is a failure that says whether to try again', async (status, failure) => {
  await expect(get(`/status?${status}`)).rejects.toMatchObject(failure);
});
