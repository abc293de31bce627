import { useQuery } from '@tanstack/react-query';
import { api, type Output, request } from '../api/client';
import { language } from '../language/language';
import { auth } from './calls';

let greeted = false;

async function loadAccount() {
  const account = await request<Output<'GET /account'>>('GET', '/api/v1/account');
  if (!greeted) {
    // Once a visit: the session is renewed, and mail follows the language in which the person reads.
    Promise.allSettled([
      auth('GET /state', {}),
      account.locale !== language && api('PATCH /account', { locale: language }),
    ]);
    greeted = true;
  }
  return account;
}

/** The signed-in account. It fails with the status 401 when there is none. */
export const useAccount = () => useQuery({ queryKey: ['GET /account'], queryFn: loadAccount });

export async function signOut(then = '/sign-in') {
  await auth('POST /sign-out', {});
  location.assign(then);
}
