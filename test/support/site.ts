import { createServer } from 'node:http';
import { afterAll } from 'vitest';

/** A server on loopback for all the tests of a file. `routes` maps a path to a handler, and may grow. */
export async function startSite(routes = {}) {
  const requests: string[] = [];
  const server = createServer((request, response) => {
    requests.push(request.url!);
    const handle = routes[new URL(request.url!, 'http://site').pathname];
    if (handle) handle(request, response);
    else response.writeHead(404).end();
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  afterAll(() => {
    server.closeAllConnections();
    server.close();
  });
  const { port } = server.address() as { port: number };
  return { url: `http://127.0.0.1:${port}`, port, routes, requests };
}
