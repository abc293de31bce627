import type { FastifyInstance, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { actAsOwner } from '../../access/caller.js';
import { sendCode } from '../../access/codes.js';
import { createCredential } from '../../access/grants.js';
import { CODE } from '../../access/terms.js';
import { accountByCode } from '../../connectors/accounts.js';
import { agentDocs } from '../../connectors/cards/discovery.js';
import { reported } from '../../connectors/gate.js';
import type { Services } from '../../connectors/services.js';
import type { ErrorCode, LembraError } from '../../platform/errors.js';
import { refusing, requestFault } from '../replies.js';
import { readBody } from './door.js';
import { networkOf } from './session.js';

type Refusal = [status: number, code: string];

const sending = z.object({ email: z.string().catch('') });
const verifying = z.object({
  code: z.string().catch(''),
  otpSessionToken: z.string().catch(''),
  label: z.string().trim().min(1).max(120),
});

function sendingRefusal({ code, cause }: LembraError): Refusal {
  if (code === 'rate_limited') return [429, 'RATE_LIMITED'];
  if (code === 'invalid_argument') return [400, cause ? 'INVALID_REQUEST' : 'INVALID_EMAIL'];
  return code === 'too_large' ? [400, 'INVALID_REQUEST'] : [500, 'OTP_SEND_FAILED'];
}

const VERIFYING_REFUSALS: Partial<Record<ErrorCode, Refusal>> = {
  invalid_argument: [400, 'INVALID_REQUEST'],
  too_large: [400, 'INVALID_REQUEST'],
  forbidden: [400, 'OTP_CODE_INVALID'],
  not_found: [400, 'OTP_SESSION_EXPIRED'],
  conflict: [400, 'OTP_CHALLENGE_CONSUMED'],
  rate_limited: [429, 'OTP_TOO_MANY_ATTEMPTS'],
};
const verifyingRefusal = ({ code }: LembraError): Refusal => VERIFYING_REFUSALS[code] ?? [400, 'OTP_VERIFY_FAILED'];

function actionsWithKey(apiBaseUrl: string) {
  const [agent, auth] = [`${apiBaseUrl}/agent`, { scheme: 'ApiKey' }];
  return [
    { name: 'load_discovery', method: 'GET', url: `${apiBaseUrl}/` },
    { name: 'load_account', method: 'GET', url: `${agent}/me`, auth },
    { name: 'list_workspaces', method: 'GET', url: `${agent}/workspaces?limit=100`, auth },
    { name: 'create_workspace', method: 'POST', url: `${agent}/workspaces`, input: { required: ['name'] }, auth },
    {
      name: 'select_workspace',
      method: 'POST',
      urlTemplate: `${agent}/workspaces/{workspaceId}/select`,
      input: { required: ['workspaceId'] },
      auth,
    },
  ];
}

/** How an agent with no browser gets a key: its person reads it a code from their mail. */
export function agentLoginRoutes(app: FastifyInstance, services: Services) {
  const { publicUrl } = services.settings;
  const [apiBaseUrl, docs] = [`${publicUrl}/v1`, agentDocs(publicUrl)];

  function step(name: string, refusal: typeof sendingRefusal, run: (request: FastifyRequest) => Promise<object>) {
    app.post(`/api/agent/${name}`, {
      handler: async (request) => ({ ok: true, ...(await run(request)), docs }),
      errorHandler(thrown, request, reply) {
        const error = reported(services, requestFault(thrown), request.id);
        const [status, code] = refusal(error);
        const failure = { ok: false, data: {}, actions: [], instructions: 'Do as error.message says.', docs };
        return refusing(reply, error, publicUrl)
          .code(status)
          .send({ ...failure, error: { code, message: error.message } });
      },
    });
  }

  step('send-code', sendingRefusal, async (request) => {
    const { email, token } = await sendCode(services, networkOf(request), readBody(request, sending).email);
    const input = { required: ['code', 'otpSessionToken', 'label'] };
    return {
      data: { email, otpSessionToken: token, expiresInSeconds: CODE.seconds, authBaseUrl: publicUrl, apiBaseUrl },
      actions: [{ name: 'verify_code', method: 'POST', url: `${publicUrl}/api/agent/verify-code`, input }],
      instructions: `Ask the person for the ${CODE.digits}-digit code in their mail, or on the server's console if it sends no mail. Send it to verify_code with a label that names you.`,
    };
  });

  step('verify-code', verifyingRefusal, async (request) => {
    const { code, otpSessionToken: token, label } = readBody(request, verifying);
    const owner = actAsOwner((await accountByCode(services, { token, code })).id);
    const { id, secret, createdAt, lastUsedAt, revokedAt } = await createCredential(services, owner, {
      kind: 'key',
      name: label,
    });
    const connection = { connectionId: id, label, createdAt, lastUsedAt, revokedAt };
    return {
      data: { apiKey: secret, authorizationScheme: 'ApiKey', apiBaseUrl, connection },
      actions: actionsWithKey(apiBaseUrl),
      instructions:
        'Keep apiKey outside the conversation: it is not shown again. Send it as "Authorization: ApiKey KEY", and start with load_account.',
    };
  });
}
