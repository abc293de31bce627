import { HOUR, MINUTE } from '../platform/clock.js';
import { transact } from '../platform/database/database.js';
import { LembraError } from '../platform/errors.js';
import type { AccessServices } from './access.js';
import { describeAccount, normalEmail } from './accounts.js';
import { authOf, refusalCode } from './auth.js';
import { hashPassword, storePassword } from './passwords.js';
import { COOKIE_PREFIX } from './terms.js';
import { throttle } from './throttle.js';

/** Who is at the door: the request's `Cookie` header, and the network that it came from. */
export interface Visitor {
  cookie: string;
  network: string;
}

const withCookie = (cookie: string) => ({ headers: new Headers({ cookie }), returnHeaders: true as const });

/** Gives the `Set-Cookie` lines of a new session, as the others here that sign in or out do. */
export async function startSession(services: AccessServices, userId: string) {
  const { api } = await authOf(services);
  return (await api.startSession({ body: { userId }, returnHeaders: true })).headers.getSetCookie();
}

export async function endSession(services: AccessServices, cookie: string) {
  return (await (await authOf(services)).api.signOut(withCookie(cookie))).headers.getSetCookie();
}

/** `renew` lengthens the session, and is for callers that can send `cookies` back. */
export async function findSession(services: AccessServices, cookie: string, { renew = false } = {}) {
  if (!cookie.includes(`${COOKIE_PREFIX}.session_token=`)) return undefined;
  const { api } = await authOf(services);
  const { response, headers } = await api.getSession({ ...withCookie(cookie), query: { disableRefresh: !renew } });
  return response ? { userId: response.user.id, cookies: headers.getSetCookie() } : undefined;
}

export async function signInByPassword(
  services: AccessServices,
  { network }: Visitor,
  typed: string,
  password: string,
) {
  const email = normalEmail(typed);
  // The tight limit is for one network, so that a stranger who guesses does not lock the owner out.
  await throttle(services, `password ${network} ${email}`, [10, 15 * MINUTE]);
  await throttle(services, `password ${network}`, [100, 15 * MINUTE]);
  await throttle(services, `password ${email}`, [100, HOUR]);
  const { api } = await authOf(services);
  const signedIn = await api.signInEmail({ body: { email, password }, returnHeaders: true }).catch(refusalCode);
  if (typeof signedIn === 'string') throw new LembraError('forbidden', 'Wrong e-mail address or password.');
  return signedIn.headers.getSetCookie();
}

/** Signs every other browser out. An account that has no password yet needs no `current` one. */
export async function changePassword(
  services: AccessServices,
  { userId, cookie }: { userId: string; cookie: string },
  { current = '', password }: { current?: string; password: string },
) {
  const { db, clock } = services;
  await throttle(services, `new password ${userId}`, [10, 15 * MINUTE]);
  if ((await describeAccount(db, userId)).hasPassword) {
    const { api } = await authOf(services);
    const checked = await api.verifyPassword({ ...withCookie(cookie), body: { password: current } }).catch(refusalCode);
    if (typeof checked === 'string') throw new LembraError('forbidden', 'The current password is wrong.');
  }
  const hash = await hashPassword(services, password);
  await transact(db, (tx) => storePassword({ db: tx, clock }, userId, hash));
  return startSession(services, userId);
}
