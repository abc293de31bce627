import { useMutation, useQuery } from '@tanstack/react-query';
import { useMemo, useState } from 'react';
import { api } from '../../api/client';
import { ApiError } from '../../api/errors';
import { apiQuery, queryClient } from '../../api/queries';
import { notifyError } from '../../ui/notify';
import { createStore } from '../../ui/store';
import { secondsUntil, timeZone } from '../format';
import type { AskedCard, Queue } from '../shapes';

export type Rating = keyof AskedCard['intervals'];
export interface Scope {
  workspaceId: string;
  deckId?: string;
  tags?: string[];
}

interface State {
  scope: string;
  done: { reviewEventId: string; rating: Rating }[];
  /** When the latest of them was. */
  at?: number;
  /** The asking whose answer is shown. */
  revealed?: string;
}

const LONGEST_BREAK_MS = 3_600_000;
const mutationKey = ['review'];

/** Kept outside the page, so that a visit to the reader ends neither the sitting nor its undo. */
const kept = createStore<State>({ scope: '', done: [] });

/** `crypto.randomUUID` is missing where a phone reaches Lembra over plain HTTP. */
const newId = () =>
  '00000000-0000-4000-8000-000000000000'.replace(/0/g, () => Math.floor(Math.random() * 16).toString(16));

/** A card that is not learnt yet comes back within the hour, and the wait for it ends by itself. */
function untilNextCard(queue?: Queue) {
  return queue?.nextDueAt ? Math.min(Math.max(secondsUntil(queue.nextDueAt), 1), 60) * 1000 : false;
}

/** The card was deleted, or reviewed in another tab or by an assistant. Trying again would not help. */
const changedElsewhere = (error: unknown) => error instanceof ApiError && [404, 409].includes(error.status);

/** The queue of a scope, and what is done to it. */
export function useSitting(given: Scope) {
  const { workspaceId } = given;
  const scope = JSON.stringify(given);
  const last = kept.useValue();
  const [opened] = useState(Date.now);
  const goesOn = last.scope === scope && opened - (last.at ?? opened) < LONGEST_BREAK_MS;
  const sitting: State = goesOn ? last : { scope, done: [] };
  const options = apiQuery('GET /workspaces/:workspaceId/review', { ...given, timeZone });
  const queue = useQuery({
    ...options,
    gcTime: 0,
    // Another card may have fallen due meanwhile, and must not take the place of one being thought about.
    refetchOnWindowFocus: ({ state }) => !state.data?.card,
    refetchInterval: ({ state }) => untilNextCard(state.data),
  });
  const card = queue.data?.card;
  const asking = card ? `${card.id} ${card.reps}` : undefined;
  // The same on a second try, so that a review whose reply was lost is not counted twice.
  // biome-ignore lint/correctness/useExhaustiveDependencies: one id for each asking
  const reviewId = useMemo(newId, [asking]);

  async function record({ id: cardId }: AskedCard, rating: Rating) {
    const review = { workspaceId, cardId, reviewId, rating, reviewedTimeZone: timeZone };
    try {
      const { reviewEventId } = await api('POST /workspaces/:workspaceId/review', review);
      // A card whose successor did not load can be rated again, which gives the same event.
      const earlier = sitting.done.filter((each) => each.reviewEventId !== reviewEventId);
      kept.set({ ...sitting, at: Date.now(), done: [...earlier, { reviewEventId, rating }] });
    } catch (error) {
      if (!changedElsewhere(error)) throw error;
      notifyError(error);
    }
    await queue.refetch({ throwOnError: true });
  }

  async function takeBack(reviewEventId: string) {
    const forget = () => kept.set({ scope, at: Date.now(), done: sitting.done.slice(0, -1) });
    const undone = api('POST /workspaces/:workspaceId/review/undo', { workspaceId, timeZone, reviewEventId });
    undone.catch((error) => changedElsewhere(error) && forget());
    const { card } = await undone;
    forget();
    // It need not be first in the queue, and is still the card to show.
    const rest = await api('GET /workspaces/:workspaceId/review', { ...given, timeZone });
    queryClient.setQueryData(options.queryKey, { ...rest, card, nextDueAt: null });
  }

  const change = useMutation({ mutationKey, mutationFn: (work: () => Promise<void>) => work(), onError: notifyError });
  // Asked of the cache, since two key presses can come before React has rendered the first.
  const start = (work: () => Promise<void>) => queryClient.isMutating({ mutationKey }) || change.mutate(work);
  const revealed = asking !== undefined && sitting.revealed === asking;
  const latest = sitting.done.at(-1);
  return {
    queue,
    asking,
    revealed,
    done: sitting.done,
    busy: change.isPending,
    reveal: () => kept.set({ ...sitting, revealed: asking }),
    rate: (rating: Rating) => card && revealed && start(() => record(card, rating)),
    undo: () => latest && start(() => takeBack(latest.reviewEventId)),
  };
}

export type Sitting = ReturnType<typeof useSitting>;
