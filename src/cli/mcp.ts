import { once } from 'node:events';
import { authenticate } from '../access/authenticate.js';
import { serveOverStdio } from '../connectors/mcp/stdio.js';
import { LembraError } from '../platform/errors.js';
import { stopSignal, withServices } from './session.js';

export async function mcp() {
  const token = process.env.LEMBRA_TOKEN?.trim();
  if (!token)
    throw new LembraError('invalid_argument', 'Set LEMBRA_TOKEN to a token or key. "lembra token create" makes one.');
  await withServices(async (services) => {
    const authorization = `Bearer ${token}`;
    // A wrong token shows at once, as a server that will not start.
    await authenticate(services, { authorization });
    const close = serveOverStdio(services, authorization);
    await Promise.race([once(process.stdin, 'end'), stopSignal()]);
    await close();
  });
}
