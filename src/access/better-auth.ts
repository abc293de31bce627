import { betterAuth } from 'better-auth';
import { createAuthEndpoint } from 'better-auth/api';
import { setSessionCookie } from 'better-auth/cookies';
import { emailOTP } from 'better-auth/plugins/email-otp';
import { z } from 'zod';
import { DAY, SECOND } from '../platform/clock.js';
import { isSqlite } from '../platform/database/database.js';
import { settledFact } from '../platform/database/installation.js';
import { LembraError } from '../platform/errors.js';
import { randomId } from '../platform/ids.js';
import type { AccessServices } from './access.js';
import { markClaimed } from './claim.js';
import { oauthPlugins } from './oauth/provider.js';
import { CODE, COOKIE_PREFIX, REFUSAL_PAGE } from './terms.js';

const SESSION_DAYS = 30;

/** Signs in somebody whom a link or a code has already proved. No request can reach it. */
const startSession = createAuthEndpoint.serverOnly(
  { method: 'POST', body: z.object({ userId: z.string() }) },
  async (ctx) => {
    const user = await ctx.context.internalAdapter.findUserById(ctx.body.userId);
    if (!user) throw new LembraError('not_found', 'This account no longer exists.');
    await setSessionCookie(ctx, { user, session: await ctx.context.internalAdapter.createSession(user.id) });
  },
);

export async function openAuth(services: AccessServices) {
  const { db, settings, log } = services;
  const auth = betterAuth({
    baseURL: settings.publicUrl,
    basePath: '/',
    secret: await settledFact(db, 'auth secret', () => randomId(52)),
    database: { db, type: isSqlite(db) ? 'sqlite' : 'postgres' },
    emailAndPassword: { enabled: true, disableSignUp: true },
    session: { expiresIn: (SESSION_DAYS * DAY) / SECOND },
    databaseHooks: { session: { create: { after: ({ userId }) => markClaimed(db, userId) } } },
    // Its limiter believes any `X-Forwarded-For` and counts for one process. Ours is in throttle.ts.
    rateLimit: { enabled: false },
    telemetry: { enabled: false },
    advanced: {
      cookiePrefix: COOKIE_PREFIX,
      ipAddress: { disableIpTracking: true },
      database: { validateSchema: false },
    },
    // Its messages quote addresses and tokens.
    logger: { level: 'error', log: (_level, _message, err) => log.debug({ err }, 'better-auth refused or failed') },
    onAPIError: { throw: true, errorURL: REFUSAL_PAGE },
    plugins: [
      { id: 'lembra', endpoints: { startSession } },
      // It makes and keeps the codes. codes.ts sends them, so that a failure to send is seen.
      emailOTP({
        otpLength: CODE.digits,
        expiresIn: CODE.seconds,
        storeOTP: 'encrypted',
        sendVerificationOTP: async () => {},
      }),
      ...oauthPlugins(services),
    ],
  });
  await auth.$context;
  return auth;
}

export type Auth = Awaited<ReturnType<typeof openAuth>>;
