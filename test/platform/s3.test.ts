import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { s3Store } from '../../src/platform/files/s3.js';

/** A bucket that answers with these statuses in turn, and keeps the bodies that it was sent. */
async function bucket(...statuses) {
  const bodies = [];
  const server = createServer(async (request, reply) => {
    bodies.push(await text(request));
    reply.writeHead(statuses.shift()).end();
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { bodies, store: s3Store(`http://key:secret@127.0.0.1:${(server.address() as any).port}/bucket`) };
}

test('a file is sent again, whole, when the store stumbles', async () => {
  const { store, bodies } = await bucket(500, 503, 200);
  await store.put('a/originals/b', 'LICENSE');
  expect(bodies).toEqual(Array(3).fill(readFileSync('LICENSE', 'utf8')));
});

test('a refusal is not sent again', async () => {
  const { store, bodies } = await bucket(403, 200);
  await expect(store.put('a/originals/b', 'LICENSE')).rejects.toMatchObject({ code: 'unavailable' });
  expect(bodies).toHaveLength(1);
});
