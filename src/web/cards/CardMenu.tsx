import { Menu } from '@mantine/core';
import { BookOpen, Pause, Pencil, Play, Trash2 } from 'lucide-react';
import { Link } from 'wouter';
import { words } from '../language/words';
import { ActionsMenu } from '../ui/ActionsMenu';
import { notifyError } from '../ui/notify';
import { deleteCards, suspendCards } from './changes';
import { editCard } from './edit/EditCard';
import { cardWords as t } from './messages';
import type { Card } from './shapes';

export function CardMenu({ workspaceId, card, label }: { workspaceId: string; card: Card; label: string }) {
  const chosen = { workspaceId, cardIds: [card.id] };
  return (
    <ActionsMenu label={label}>
      <Menu.Item leftSection={<Pencil size={16} />} onClick={() => editCard(workspaceId, card)}>
        {words.edit}
      </Menu.Item>
      {card.source && (
        <Menu.Item leftSection={<BookOpen size={16} />} component={Link} href={`/r/${card.source.ref}`}>
          {t.openSource}
        </Menu.Item>
      )}
      <Menu.Item
        leftSection={card.suspended ? <Play size={16} /> : <Pause size={16} />}
        onClick={() => suspendCards(chosen, !card.suspended).catch(notifyError)}
      >
        {card.suspended ? t.resume : t.suspend}
      </Menu.Item>
      <Menu.Divider />
      <Menu.Item leftSection={<Trash2 size={16} />} onClick={() => deleteCards(chosen).catch(notifyError)}>
        {words.delete}
      </Menu.Item>
    </ActionsMenu>
  );
}
