import { Button } from '@mantine/core';
import { CircleCheckBig, Layers } from 'lucide-react';
import { Link } from 'wouter';
import { Empty } from '../../ui/Empty';
import { formatShare, formatWait } from '../format';
import type { Queue } from '../shapes';
import { t } from './messages';
import type { Sitting } from './sitting';

interface Props {
  queue: Queue;
  done: Sitting['done'];
  /** Whether the queue is that of one deck or tag. */
  narrowed: boolean;
  limited: boolean;
}

export function Ending({ queue: { nextDueAt, counts }, done, narrowed, limited }: Props) {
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
    limited && t.limited,
  ];
  return (
    <Empty icon={CircleCheckBig} title={done.length ? t.finished : t.nothingDue} text={facts.filter(Boolean).join(' ')}>
      {narrowed && (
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
