import { z } from 'zod';
import { sendCode } from '../../access/codes.js';
import { mailResetLink } from '../../access/mailing.js';
import { startSession } from '../../access/sessions.js';
import { accountByCode } from '../../connectors/accounts.js';
import { door, locale, text } from './door.js';

export const mailDoors = [
  door({
    route: 'POST /send-code',
    input: z.strictObject({ email: text, locale }),
    run: (services, { network }, { email, locale }) => sendCode(services, network, email, locale),
  }),
  door({
    route: 'POST /verify-code',
    input: z.strictObject({ token: text, code: text, locale }),
    run: async (services, { setCookies }, { locale, ...attempt }) =>
      setCookies(await startSession(services, (await accountByCode(services, attempt, locale)).id)),
  }),
  door({
    route: 'POST /send-reset',
    input: z.strictObject({ email: text }),
    run: (services, { network }, { email }) => mailResetLink(services, network, email),
  }),
] as const;
