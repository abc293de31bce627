import type { Output } from '../api/client';
import { useApi } from '../api/queries';

export type Grant = Output<'GET /grants'>['grants'][number];

/** How often the page looks for new connections and calls, while it is in view. */
export const WATCHING = { refetchInterval: 2500 };

export const useGrants = () => useApi('GET /grants', {}, WATCHING);

export const hasEnded = ({ revokedAt, expiresAt }: Grant) =>
  revokedAt !== null || (expiresAt !== null && Date.parse(expiresAt) <= Date.now());
