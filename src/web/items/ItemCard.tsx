import { ActionIcon, Anchor, Checkbox, Group } from '@mantine/core';
import { Pencil, Trash2 } from 'lucide-react';
import { memo } from 'react';
import { Link } from 'wouter';
import { api } from '../api/client';
import { refresh, useAction } from '../api/queries';
import { words } from '../language/words';
import { notify } from '../ui/notify';
import { CitationLabel } from './CitationLabel';
import { openItem } from './ItemDialog';
import { type Item, placeIn } from './item';
import css from './items.module.css';
import { t } from './messages';
import { TypeLabel } from './TypeLabel';

async function writeAgain({ memoryId, type, text, page, revision, span, done }: Item) {
  const place = { page: page ?? undefined, revision: revision ?? undefined, span: span ?? undefined };
  const { id } = await api('POST /items', { memoryId, type, text, ...place });
  if (done) await api('PATCH /items/:id', { id, done });
  await refresh('GET /items');
}

interface Props {
  item: Item;
  /** Inside the reader, where the item's place is shown without leaving the page. */
  onShow?(item: Item): void;
}

export const ItemCard = memo(function ItemCard({ item, onShow }: Props) {
  const { id, type, text, highlight } = item;
  const tick = useAction('PATCH /items/:id', { refreshes: ['GET /items'] });
  const remove = useAction('DELETE /items/:id', {
    refreshes: ['GET /items'],
    onSuccess: () => notify(t.deleted, () => writeAgain(item)),
  });
  const done = (tick.isPending ? tick.variables.done : item.done) ?? false;
  const link = { size: 'sm', c: 'dimmed', truncate: true } as const;
  return (
    <article className={css.item} data-type={type}>
      <Group gap="xs" wrap="nowrap">
        <TypeLabel type={type} />
        {!onShow && (
          <Anchor {...link} component={Link} href={`/r/${id}`}>
            <CitationLabel of={item} />
          </Anchor>
        )}
        {onShow && item.page && (
          <Anchor {...link} component="button" onClick={() => onShow(item)}>
            {placeIn(item) || `§ ${item.page}`}
          </Anchor>
        )}
        <Group gap={0} wrap="nowrap" ml="auto">
          <ActionIcon size="md" aria-label={words.edit} title={words.edit} onClick={() => openItem(item)}>
            <Pencil size={15} />
          </ActionIcon>
          <ActionIcon
            size="md"
            aria-label={words.delete}
            title={words.delete}
            disabled={remove.isPending}
            onClick={() => remove.mutate({ id })}
          >
            <Trash2 size={15} />
          </ActionIcon>
        </Group>
      </Group>
      {highlight && (
        <blockquote dir="auto" className={css.quote}>
          {highlight}
        </blockquote>
      )}
      {(text || type === 'action') && (
        <Group gap="xs" wrap="nowrap" align="start">
          {type === 'action' && (
            <Checkbox
              mt={2}
              aria-label={`${t.done}: ${text || highlight}`}
              checked={done}
              onChange={(event) => tick.mutate({ id, done: event.target.checked })}
            />
          )}
          <p dir="auto" className={css.text} data-done={done}>
            {text}
          </p>
        </Group>
      )}
    </article>
  );
});
