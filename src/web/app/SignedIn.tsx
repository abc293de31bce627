import { type ReactNode, useEffect } from 'react';
import { navigate } from 'wouter/use-browser-location';
import { useAccount } from '../account/session';
import { sessionEvents } from '../api/client';
import { ApiError } from '../api/errors';
import { queryClient } from '../api/queries';
import { Loaded } from '../ui/Loaded';

function toSignIn() {
  if (location.pathname === '/sign-in') return;
  const next = location.pathname + location.search;
  navigate(next === '/' ? '/sign-in' : `/sign-in?${new URLSearchParams({ next })}`, { replace: true });
  // Whoever signs in next must see nothing of the last account.
  queryClient.clear();
}

export function SignedIn({ children }: { children: ReactNode }) {
  const account = useAccount();
  const signedOut = account.error instanceof ApiError && account.error.status === 401 && !account.isFetching;
  useEffect(() => {
    if (signedOut) toSignIn();
    sessionEvents.addEventListener('signed-out', toSignIn);
    return () => sessionEvents.removeEventListener('signed-out', toSignIn);
  }, [signedOut]);
  return signedOut ? null : <Loaded query={account}>{() => children}</Loaded>;
}
