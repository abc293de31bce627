import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { readSettings } from '../../../src/platform/settings.js';
import { download } from '../../../workers/sources/download.js';
import { startSite } from '../../support/site.js';

const site = await startSite({
  '/old': (_, response) => response.writeHead(301, { location: '/aulas/mem%C3%B3ria.html?utm_source=x' }).end(),
  '/aulas/mem%C3%B3ria.html': (_, response) => response.writeHead(200, { 'content-type': 'text/html' }).end('<p>Olá'),
  '/named': (request, response) => {
    const header = decodeURIComponent(request.url.split('?')[1]);
    response.socket.end(`HTTP/1.1 200 OK\r\ncontent-disposition: ${header}\r\ncontent-length: 1\r\n\r\nx`);
  },
  '/status': (request, response) =>
    response.writeHead(Number(request.url.split('?')[1]), { 'retry-after': '120' }).end(),
});
const settings = readSettings({ LEMBRA_ALLOW_PRIVATE_HOSTS: '127.0.0.1' });
const get = (path): Promise<any> => download(settings, site.url + path, new AbortController().signal);

test('a page comes with its type, and the name at which the redirects ended', async () => {
  const { body, ...about } = await get('/old?fbclid=1#top');
  expect(await text(body)).toBe('<p>Olá');
  expect(about).toEqual({ name: 'memória.html', contentType: 'text/html' });
  expect(site.requests).toContain('/old');
});

test.each([
  [`attachment; filename*=UTF-8''..%2Faula%201.pdf`, 'aula 1.pdf'],
  ['attachment; filename="Licitação; parte 2.pdf"', 'Licitação; parte 2.pdf'],
  ['inline; filename=a%00b.pdf; size=1', 'ab.pdf'],
])('a file sent as %s is named %s', async (header, name) => {
  expect((await get(`/named?${encodeURIComponent(header)}`)).name).toBe(name);
});

test.each([
  [401, { code: 'blocked_by_site' }],
  [403, { code: 'blocked_by_site' }],
  [999, { code: 'blocked_by_site' }],
  [404, { code: 'page_missing' }],
  [429, { code: 'fetch_failed', retryAfterSeconds: 120 }],
  [503, { code: 'fetch_failed', retryAfterSeconds: 120 }],
])('HTTP %i is a failure that says whether to try again', async (status, failure) => {
  await expect(get(`/status?${status}`)).rejects.toMatchObject(failure);
});
