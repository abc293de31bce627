import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { afterAll } from 'vitest';

/** A new key and a self-signed certificate for localhost, in one PEM text. */
const selfSigned = () =>
  execFileSync(
    'openssl',
    'req -x509 -newkey rsa:2048 -nodes -keyout - -days 1 -subj /CN=localhost -addext subjectAltName=DNS:localhost'.split(
      ' ',
    ),
    { encoding: 'utf8', stdio: 'pipe' },
  );

/** A reverse proxy on loopback. Once the app has started, set its `target`, and any `headers` that it should add. */
export async function startProxy({ tls = false } = {}) {
  const pem = tls ? selfSigned() : undefined;
  const server = (tls ? createTlsServer({ key: pem, cert: pem }) : createServer()).on('request', (asked, reply) => {
    const forwarded = { 'x-forwarded-for': asked.socket.remoteAddress, 'x-forwarded-proto': tls ? 'https' : 'http' };
    const headers = { ...asked.headers, ...forwarded, ...proxy.headers };
    const onward = request(proxy.target, { path: asked.url, method: asked.method, headers }, (answer) =>
      answer.pipe(reply.writeHead(answer.statusCode, answer.headers)),
    );
    asked.pipe(onward.on('error', () => reply.destroy()));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  afterAll(() => server.close().closeAllConnections());
  const origin = tls ? 'https://localhost' : 'http://127.0.0.1';
  const proxy = { url: `${origin}:${server.address().port}`, pem, target: '', headers: {} };
  return proxy;
}
