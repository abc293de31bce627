import type { FastifyInstance, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { actAsOwner } from '../../access/caller.js';
import { findSession, type Visitor } from '../../access/sessions.js';
import { type Route, refuseUnstorable } from '../../connectors/operation.js';
import type { Services } from '../../connectors/services.js';
import { LOCALES } from '../../platform/database/tables/accounts.js';
import { LembraError } from '../../platform/errors.js';
import { visitorOf } from './session.js';

export const text = z.string().max(1000);
export const locale = z.enum(LOCALES).optional();

export interface Visit extends Visitor {
  setCookies(lines: string[]): void;
}

/** A call that our own pages make before, or in order to, sign in. Unlike an operation it has no caller yet. */
interface Door<Input extends z.ZodType = z.ZodType, Output = unknown, Path extends Route = Route> {
  route: Path;
  input: Input;
  run(services: Services, visit: Visit, input: z.output<Input>): Promise<Output>;
}

export const door = <Input extends z.ZodType, Output, const Path extends Route>(
  definition: Door<Input, Output, Path>,
) => definition;

export type DoorRoutes<List extends readonly Door[]> = {
  [Each in List[number] as Each['route']]: { input: z.input<Each['input']>; output: Awaited<ReturnType<Each['run']>> };
};

export function readBody<Input extends z.ZodType>({ body }: FastifyRequest, input: Input): z.output<Input> {
  let given: unknown;
  try {
    given = JSON.parse(String(body || '{}'));
    refuseUnstorable(given);
  } catch (cause) {
    throw new LembraError('invalid_argument', 'The body must be a JSON object of plain Unicode text.', { cause });
  }
  const { data, error } = input.safeParse(given);
  if (error) throw new LembraError('invalid_argument', z.prettifyError(error).slice(0, 500), { cause: error });
  return data;
}

export async function signedIn(services: Services, { cookie }: Visitor) {
  const session = await findSession(services, cookie);
  if (session) return actAsOwner(session.userId);
  throw new LembraError('missing_token', 'Sign in first.');
}

export function serveDoors(app: FastifyInstance, services: Services, doors: readonly Door[]) {
  for (const { route, input, run } of doors) {
    const [method = '', path] = route.split(' ');
    app.route({
      method,
      url: `/api/auth${path}`,
      async handler(request, reply) {
        const setCookies = (lines: string[]) => void reply.header('set-cookie', lines);
        return (await run(services, { ...visitorOf(request), setCookies }, readBody(request, input))) ?? {};
      },
    });
  }
}
