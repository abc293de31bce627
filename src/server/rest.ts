import multipart from '@fastify/multipart';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import type { Caller } from '../access/caller.js';
import { type Outcome, reported, throughGate } from '../connectors/gate.js';
import { type Connector, type Operation, perform, requirePermission } from '../connectors/operation.js';
import type { Services } from '../connectors/services.js';
import { REST_CONNECTORS, STUDY_ENDPOINT } from '../connectors/table.js';
import { asLembraError, LembraError } from '../platform/errors.js';
import { OutgoingFile } from '../platform/files/transfer.js';
import { withArguments } from './arguments.js';
import { sessionCaller } from './auth/session.js';
import { refusing, requestFault, sendFile } from './replies.js';

type Work = (caller: Caller, outcome: Outcome) => Promise<unknown>;

function serveConnector(app: FastifyInstance, services: Services, connector: Connector) {
  const { allowance, resource, prefix } = connector;

  function refuse(reply: FastifyReply, error: LembraError, operation?: Operation) {
    const body = connector.restFailure(services, error, { requestId: reply.request.id, operation });
    return refusing(reply, error, services.settings.publicUrl, resource).send(body);
  }

  /** A signed-in owner is neither limited nor audited: the gate is for credentials. */
  async function admit(request: FastifyRequest, tool: string | null, work: Work) {
    const { authorization } = request.headers;
    const owner = resource || authorization ? undefined : await sessionCaller(services, request);
    const checked: Work = async (caller, outcome) => {
      const unwelcome = caller.kind === 'oauth' ? !resource : caller.kind === 'owner' && !connector.sessions;
      if (unwelcome) throw new LembraError('forbidden', 'This API takes a key (fca_...), not another kind of sign-in.');
      return work(caller, outcome);
    };
    if (owner) {
      return checked(owner, { results: 0 }).catch((thrown) => Promise.reject(reported(services, thrown, request.id)));
    }
    const call = { authorization, allowance, tool, route: request.routeOptions.url ?? prefix, requestId: request.id };
    return throughGate(services, { ...call, resource: resource ?? STUDY_ENDPOINT.path }, checked);
  }

  for (const operation of connector.operations) {
    const [method, path] = operation.route?.split(' ') ?? [];
    if (!method) continue;
    const { name, status = 200 } = operation;
    const handler = async (request: FastifyRequest, reply: FastifyReply) => {
      try {
        const output = await admit(request, name, async (caller, outcome) => {
          // Before an upload is read.
          requirePermission(caller, operation);
          const done = await withArguments(services.settings, request, operation, (given) =>
            perform(services, caller, operation, given),
          );
          Object.assign(outcome, { status, results: operation.count?.(done) ?? 1 });
          return done;
        });
        if (output instanceof OutgoingFile) return await sendFile(request, reply, output);
        return reply.code(status).send(connector.restSuccess?.(services, output, operation) ?? output);
      } catch (thrown) {
        return refuse(reply, asLembraError(thrown), operation);
      }
    };
    app.route({ method, url: prefix + path, exposeHeadRoute: false, handler });
  }

  app.all(`${prefix}/*`, (request, reply) =>
    admit(request, null, async () => {
      const allowed = methodsFor(connector, (request.params as { '*': string })['*']);
      if (!allowed.length) throw new LembraError('unknown_tool', 'There is no such call. /openapi.json lists them.');
      reply.header('allow', allowed.join(', '));
      throw new LembraError('unsupported_method', `This call takes ${allowed.join(' or ')}.`);
    }).catch((thrown) => refuse(reply, asLembraError(thrown))),
  );
  app.setErrorHandler((thrown, request, reply) =>
    admit(request, null, () => Promise.reject(requestFault(thrown))).catch((error) =>
      refuse(reply, asLembraError(error)),
    ),
  );
}

function methodsFor({ operations }: Connector, rest: string) {
  return operations.flatMap(({ route }) => {
    const [method = '', path] = route?.split(' ') ?? [];
    return path && new RegExp(`^${path.replace(/:\w+/g, '[^/]+')}$`).test(`/${rest}`) ? [method] : [];
  });
}

/** The REST face of the operation table. */
export async function restRoutes(app: FastifyInstance, services: Services) {
  await app.register(multipart);
  for (const connector of REST_CONNECTORS) app.register(async (scope) => serveConnector(scope, services, connector));
}
