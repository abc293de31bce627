import { SegmentedControl, Textarea } from '@mantine/core';
import { getHotkeyHandler } from '@mantine/hooks';
import { useState } from 'react';
import type { Input } from '../api/client';
import { useAction } from '../api/queries';
import { openDialog } from '../ui/dialogs';
import { CancelButton, FormButtons, FormDialog } from '../ui/FormDialog';
import { ITEM_TYPES, type Item, type ItemType } from './item';
import css from './items.module.css';
import { t } from './messages';

type Draft = Input<'POST /items'> & { highlight?: string };

function ItemDialog({ item, onClose }: { item: Item | Draft; onClose(): void }) {
  const [type, setType] = useState(item.type ?? 'note');
  const [text, setText] = useState(item.text);
  const options = { refreshes: ['GET /items' as const], onSuccess: onClose };
  const create = useAction('POST /items', options);
  const edit = useAction('PATCH /items/:id', options);
  const saving = create.isPending || edit.isPending;
  const blank = !text.trim() && !item.span;
  function save() {
    if (blank || saving) return;
    if ('id' in item) return edit.mutate({ id: item.id, type, text });
    const { highlight: _, ...place } = item;
    create.mutate({ ...place, type, text });
  }
  return (
    <FormDialog
      title={'id' in item ? t.editItem : t.newItem}
      written={text !== item.text}
      onSubmit={save}
      onClose={onClose}
    >
      {item.highlight && (
        <blockquote dir="auto" data-type={type} className={css.quote}>
          {item.highlight}
        </blockquote>
      )}
      <SegmentedControl
        aria-label={t.type}
        data={ITEM_TYPES.map((value) => ({ value, label: t.types[value] }))}
        value={type}
        onChange={(value) => setType(value as ItemType)}
      />
      <Textarea
        data-autofocus
        aria-label={t.text}
        placeholder={item.span ? t.optional : undefined}
        rows={5}
        maxLength={20_000}
        resize="vertical"
        value={text}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={getHotkeyHandler([['mod+Enter', save]])}
      />
      <FormButtons disabled={blank} loading={saving}>
        <CancelButton onClick={onClose} />
      </FormButtons>
    </FormDialog>
  );
}

/** Edits an item, or writes a new one. */
export const openItem = (item: Item | Draft) => openDialog((close) => <ItemDialog item={item} onClose={close} />);
