import { DAY, HOUR, SECOND } from '../platform/clock.js';
import { type Database, lock, transact } from '../platform/database/database.js';
import type { Locale } from '../platform/database/tables/accounts.js';
import { LembraError } from '../platform/errors.js';
import { randomId } from '../platform/ids.js';
import { sendMail } from '../platform/mail.js';
import type { AccessServices } from './access.js';
import { normalEmail, UNCLAIMED_EMAIL } from './accounts.js';
import { authOf } from './auth.js';
import { LETTERS } from './letters.js';
import { findRecipient, takeMailTurn } from './mailing.js';
import { hashSecret } from './secrets.js';
import { CODE } from './terms.js';
import { type Pace, tooOften } from './throttle.js';

const CODE_MS = CODE.seconds * SECOND;
const ADDRESSES_OF_A_NETWORK: Pace[] = [
  [5, HOUR],
  [20, DAY],
];

export interface Attempt {
  token: string;
  code: string;
}

const challenges = (db: Database) => db.selectFrom('code_challenges').selectAll().orderBy('expires_at', 'desc');

/** better-auth keeps one code for each name. Naming the challenge, a stranger's request cannot replace the owner's. */
const codeOf = (challengeId: string) => ({ email: challengeId, type: 'sign-in' as const });

async function refuseManyAddresses(db: Database, now: number, network: string, email: string) {
  const asked = await challenges(db).where('network', '=', network).where('email', '!=', email).execute();
  for (const [most, windowMs] of ADDRESSES_OF_A_NETWORK) {
    const others = new Set<string>();
    for (const row of asked) {
      const wait = row.expires_at - CODE_MS + windowMs - now;
      if (wait > 0 && others.add(row.email).size === most) throw tooOften(wait);
    }
  }
}

/** Gives the token that goes with the code. An address with no way in gets one too, and no mail. */
export async function sendCode(services: AccessServices, from: string, typed: string, locale: Locale = 'en') {
  const { db, clock, settings } = services;
  const email = normalEmail(typed);
  const network = hashSecret(from);
  await refuseManyAddresses(db, clock(), network, email);
  const wait = await takeMailTurn(services, 'code', from, email);
  const token = randomId(20).toUpperCase();
  const fresh = { challenge_id: randomId(), attempts: 0, expires_at: clock() + CODE_MS };
  const stored = { secret_hash: hashSecret(token), email, network, state: 'open' as const };
  await transact(db, async (tx) => {
    await lock(tx, `codes from ${network}`);
    await refuseManyAddresses(tx, clock(), network, email);
    await lock(tx, `codes to ${email}`);
    const live = challenges(tx)
      .where('email', '=', email)
      .where('state', '=', 'open')
      .where('attempts', '<', CODE.attempts);
    // Over the address's limit, the token joins the last mail that was sent.
    const challenge = wait ? await live.where('expires_at', '>', clock()).executeTakeFirst() : fresh;
    if (!challenge) throw tooOften(wait);
    await tx
      .insertInto('code_challenges')
      .values({ ...challenge, ...stored })
      .execute();
  });
  if (wait) return { email, token };

  const account = await findRecipient(db, email);
  const welcome = account || (settings.signup === 'open' && email !== UNCLAIMED_EMAIL);
  const code = await (await authOf(services)).api.createVerificationOTP({ body: codeOf(fresh.challenge_id) });
  const letter = { to: email, ...LETTERS.code[account?.locale ?? locale](code, settings.publicUrl) };
  await sendMail(settings, welcome ? letter : undefined).catch(async (error) => {
    // No later token may join a code that never left.
    await db
      .updateTable('code_challenges')
      .set({ state: 'used' })
      .where('email', '=', email)
      .where('challenge_id', '=', fresh.challenge_id)
      .execute();
    throw error;
  });
  return { email, token };
}

const expired = () => new LembraError('not_found', 'This code has expired or was already used. Ask for a new one.');
const locked = () => new LembraError('rate_limited', 'Too many wrong codes. Ask for a new one.');

/** Gives the address that the code proves. Each way to fail has an error code of its own. */
export async function verifyCode(services: AccessServices, { token, code }: Attempt): Promise<string> {
  const { db, clock } = services;
  const hash = hashSecret(token.replace(/[\s-]/g, '').toUpperCase());
  const find = (on: Database) => challenges(on).where('secret_hash', '=', hash).executeTakeFirst();
  const found = await find(db);
  if (!found) throw expired();
  const { email, challenge_id } = found;
  const { otp } = await (await authOf(services)).api.getVerificationOTP({ query: codeOf(challenge_id) });
  const right = otp !== null && hashSecret(otp) === hashSecret(code.replace(/[\s-]/g, ''));
  const attempts = await transact(db, async (tx) => {
    await lock(tx, `codes to ${email}`);
    const row = await find(tx);
    if (!row || row.state === 'used' || row.expires_at <= clock()) throw expired();
    if (row.state === 'consumed') throw new LembraError('conflict', 'This code was already used. Ask for a new one.');
    if (row.attempts >= CODE.attempts) throw locked();
    const all = tx.updateTable('code_challenges').where('email', '=', email).where('challenge_id', '=', challenge_id);
    await all.set(right ? { state: 'consumed' } : { attempts: row.attempts + 1 }).execute();
    if (right) await all.set({ state: 'used' }).where('secret_hash', '=', hash).execute();
    return row.attempts + 1;
  });
  if (right) return email;
  throw attempts === CODE.attempts
    ? locked()
    : new LembraError('forbidden', 'That code is wrong. Check it and try again.');
}
