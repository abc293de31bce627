import { Button } from '@mantine/core';
import { CircleCheckBig, Layers } from 'lucide-react';
import { Link } from 'wouter';
import { useApi } from '../../api/queries';
import { Empty } from '../../ui/Empty';
import { formatShare, formatWait } from '../format';
import type { Queue } from '../shapes';
import { t } from './messages';
import type { Scope, Sitting } from './sitting';

interface Props {
  queue: Queue;
  done: Sitting['done'];
  scope: Scope;
}

export function Ending({ queue: { nextDueAt, counts }, done, scope: { workspaceId, deckId, tags } }: Props) {
  // A new card that the queue does not offer is one that the daily limit holds back.
  const unseen = { workspaceId, deckId, tag: tags?.[0], state: 'new', limit: 1 } as const;
  const held = useApi('GET /workspaces/:workspaceId/cards', unseen, { gcTime: 0 }).data?.total;
  if (!counts.total) {
    return (
      <Empty icon={Layers} title={t.noCards}>
        <Button component={Link} href="/cards">
          {t.toCards}
        </Button>
      </Empty>
    );
  }
  const recalled = done.filter(({ rating }) => rating !== 'Again').length;
  const facts = [
    done.length && t.sitting(done.length, formatShare(recalled / done.length)),
    nextDueAt && t.next(formatWait(nextDueAt)),
    held && t.held(held),
  ];
  return (
    <Empty icon={CircleCheckBig} title={done.length ? t.finished : t.nothingDue} text={facts.filter(Boolean).join(' ')}>
      {(deckId || tags) && (
        <Button component={Link} href="/review">
          {t.reviewAll}
        </Button>
      )}
      <Button component={Link} href="/progress" variant="default">
        {t.toProgress}
      </Button>
    </Empty>
  );
}
