import { z } from 'zod';
import { answerRequest, describeRequest } from '../../access/oauth/authorization.js';
import { rights } from '../../connectors/owner/integrations.js';
import { door, signedIn } from './door.js';

const query = z.string().max(2 ** 15);
const allowed = rights
  .extend({ library: z.enum(['none', 'read']) })
  .refine(({ library, cards }) => library !== 'none' || cards !== 'none', 'Allow the library, the cards or both.');

export const consentDoors = [
  door({
    route: 'POST /read-request',
    input: z.strictObject({ query }),
    run: async (services, visit, { query }) => describeRequest(services, await signedIn(services, visit), query),
  }),
  door({
    route: 'POST /answer-request',
    input: z.strictObject({ query, allow: allowed.optional() }),
    async run(services, visit, { query, allow }) {
      const person = { owner: await signedIn(services, visit), cookie: visit.cookie };
      return { redirect: await answerRequest(services, person, query, allow) };
    },
  }),
] as const;
