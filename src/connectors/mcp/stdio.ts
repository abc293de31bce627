import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { throughGate } from '../gate.js';
import type { Services } from '../services.js';
import { STUDY_ENDPOINT } from '../table.js';
import { mcpServer, type Visit } from './server.js';
import { accountFor } from './tools.js';

/** The tools of /mcp on standard input and output. Each request passes the gate, so a revocation holds here too. */
export function serveOverStdio(services: Services, authorization: string) {
  const underWay = new Set<Promise<unknown>>();
  const visit: Visit = ({ method, toolName }, work) => {
    const answer = throughGate(
      services,
      { authorization, route: 'stdio', ...accountFor(STUDY_ENDPOINT, method, toolName) },
      work,
    );
    underWay.add(answer);
    return answer.finally(() => underWay.delete(answer));
  };
  const connection = serveStdio(() => mcpServer(services, STUDY_ENDPOINT, visit));
  return () => Promise.allSettled(underWay).then(() => connection.close());
}
