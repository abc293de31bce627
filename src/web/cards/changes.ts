import { api } from '../api/client';
import { refresh } from '../api/queries';
import { notify } from '../ui/notify';
import { cardWords as t } from './messages';

/** The most ids that one call takes. */
const AT_ONCE = 5000;

export interface Chosen {
  workspaceId: string;
  cardIds: string[];
}

/** Gives how many cards were changed. The screen is refreshed even if only some batches went through. */
async function inBatches({ workspaceId, cardIds }: Chosen, send: (batch: Chosen) => Promise<{ count: number }>) {
  let count = 0;
  try {
    for (let at = 0; at < cardIds.length; at += AT_ONCE) {
      count += (await send({ workspaceId, cardIds: cardIds.slice(at, at + AT_ONCE) })).count;
    }
  } finally {
    await refresh();
  }
  return count;
}

export const changeCards = (
  chosen: Chosen,
  change: { addTags?: string[]; removeTags?: string[]; suspended?: boolean },
) => inBatches(chosen, (batch) => api('PATCH /workspaces/:workspaceId/cards', { ...batch, ...change }));

export const restoreCards = (chosen: Chosen) =>
  inBatches(chosen, (batch) => api('POST /workspaces/:workspaceId/bin/restore', batch));

export async function deleteCards(chosen: Chosen) {
  const count = await inBatches(chosen, (batch) => api('POST /workspaces/:workspaceId/bin', batch));
  notify(t.deleted(count), () => restoreCards(chosen));
}

export async function suspendCards(chosen: Chosen, suspended: boolean) {
  const count = await changeCards(chosen, { suspended });
  // Of many cards, some may have been that way already, and the opposite change would not put them back.
  const undo = chosen.cardIds.length === 1 ? () => changeCards(chosen, { suspended: !suspended }) : undefined;
  notify(suspended ? t.suspended(count) : t.resumed(count), undo);
}
