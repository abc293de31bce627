import { z } from 'zod';
import { isClaimed } from '../../access/claim.js';
import { readLink } from '../../access/links.js';
import { changePassword, endSession, findSession, signInByPassword, startSession } from '../../access/sessions.js';
import { redeemLink } from '../../connectors/accounts.js';
import { door, locale, signedIn, text } from './door.js';

export const signInDoors = [
  door({
    route: 'GET /state',
    input: z.object({}),
    // The web app asks on each visit, which keeps a session in use from expiring.
    async run(services, { cookie, setCookies }) {
      const { db, settings } = services;
      const session = await findSession(services, cookie, { renew: true });
      if (session) setCookies(session.cookies);
      const { signup, smtpUrl } = settings;
      return { signedIn: Boolean(session), claimed: await isClaimed(db), signup, mail: Boolean(smtpUrl) };
    },
  }),
  door({
    route: 'POST /sign-in',
    input: z.strictObject({ email: text, password: text }),
    run: async (services, visit, { email, password }) =>
      visit.setCookies(await signInByPassword(services, visit, email, password)),
  }),
  door({
    route: 'POST /sign-out',
    input: z.strictObject({}),
    run: async (services, { cookie, setCookies }) => setCookies(await endSession(services, cookie)),
  }),
  door({
    route: 'POST /password',
    input: z.strictObject({ current: text.optional(), password: text }),
    async run(services, visit, change) {
      const { ownerId } = await signedIn(services, visit);
      visit.setCookies(await changePassword(services, { userId: ownerId, cookie: visit.cookie }, change));
    },
  }),
  door({
    route: 'POST /read-link',
    input: z.strictObject({ token: text }),
    run: (services, _, { token }) => readLink(services, token),
  }),
  door({
    route: 'POST /redeem-link',
    input: z.strictObject({ token: text, password: text, email: text.optional(), locale }),
    run: async (services, { setCookies }, given) =>
      setCookies(await startSession(services, (await redeemLink(services, given)).id)),
  }),
] as const;
