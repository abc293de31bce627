import { Badge, Box } from '@mantine/core';
import { memo, type ReactNode } from 'react';
import row from '../../ui/row.module.css';
import type { Selection } from '../../ui/selection';
import { CardMenu } from '../CardMenu';
import { editCard } from '../edit/EditCard';
import { formatWait, secondsUntil } from '../format';
import type { Card } from '../shapes';
import { CardText } from '../text/CardText';
import css from './browse.module.css';
import { t } from './messages';

export const ROW_HEIGHT = 68;

const nameOf = ({ frontText }: Card) => frontText.slice(0, 80);

interface Ticked {
  card: Card;
  selected: boolean;
  onToggle: Selection['toggle'];
}

/** A card's two sides in brief, then `children`. */
export function Row({ card, selected, onToggle, onOpen, children }: Ticked & { onOpen?(): void; children: ReactNode }) {
  const front = (
    <span className={row.title}>
      <CardText brief text={card.frontText} />
    </span>
  );
  return (
    <div className={row.row}>
      <label className={css.tick}>
        <input
          type="checkbox"
          aria-label={t.select(nameOf(card))}
          checked={selected}
          onChange={({ nativeEvent }) => onToggle(card.id, (nativeEvent as MouseEvent).shiftKey)}
        />
      </label>
      <div className={row.about}>
        {onOpen ? (
          <button type="button" className={css.open} onClick={onOpen}>
            {front}
          </button>
        ) : (
          front
        )}
        <div className={`${row.facts} ${css.back}`}>
          <CardText brief text={card.backText} />
        </div>
      </div>
      {children}
    </div>
  );
}

function When({ card: { suspended, dueAt } }: { card: Card }) {
  if (suspended) return <Badge color="gray">{t.states.suspended}</Badge>;
  if (!dueAt) return t.states.new;
  return secondsUntil(dueAt) <= 0 ? <Badge>{t.states.due}</Badge> : formatWait(dueAt);
}

export const CardRow = memo(function CardRow({ workspaceId, ...ticked }: Ticked & { workspaceId: string }) {
  const { card } = ticked;
  return (
    <Row {...ticked} onOpen={() => editCard(workspaceId, card)}>
      <Box className={row.chips} visibleFrom="md" title={card.tags.join(', ')}>
        {card.tags.slice(0, 2).map((tag) => (
          <span key={tag}>{tag}</span>
        ))}
        {card.tags.length > 2 && <span>+{card.tags.length - 2}</span>}
      </Box>
      <div className={css.when}>
        <When card={card} />
      </div>
      <CardMenu workspaceId={workspaceId} card={card} label={t.actions(nameOf(card))} />
    </Row>
  );
});
