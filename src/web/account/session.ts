import { useQuery } from '@tanstack/react-query';
import { request } from '../api/client';

/** The signed-in account. It fails with the status 401 when there is none. */
export const useAccount = () =>
  useQuery({ queryKey: ['account'], queryFn: () => request<{ email: string }>('GET', '/api/v1/account') });

export async function signOut() {
  await request('POST', '/api/auth/sign-out', {});
  location.assign('/sign-in');
}
