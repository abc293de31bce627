import { Menu } from '@mantine/core';
import { Download, Upload } from 'lucide-react';
import { urlOf } from '../../api/client';
import { ActionsMenu } from '../../ui/ActionsMenu';
import { openDialog } from '../../ui/dialogs';
import type { Deck } from '../shapes';
import { ImportDialog } from './ImportDialog';
import { t } from './messages';

const FORMATS = ['apkg', 'csv', 'tsv'] as const;

interface Props {
  workspaceId: string;
  /** Exported in place of the whole workspace. */
  deck?: Deck;
}

export const importCards = (workspaceId: string) =>
  openDialog((close) => <ImportDialog workspaceId={workspaceId} onClose={close} />);

export function ExportItems({ workspaceId, deck }: Props) {
  return (
    <>
      <Menu.Label maw={280}>{deck ? t.exportDeck(deck.name) : t.exportAll}</Menu.Label>
      {FORMATS.map((format) => (
        <Menu.Item
          key={format}
          component="a"
          download
          href={urlOf('GET /workspaces/:workspaceId/export', { workspaceId, format, deckId: deck?.id })}
          leftSection={<Download size={16} />}
        >
          {t.formats[format]}
        </Menu.Item>
      ))}
    </>
  );
}

export function FilesMenu(props: Props) {
  return (
    <ActionsMenu framed label={t.menu}>
      <Menu.Item leftSection={<Upload size={16} />} onClick={() => importCards(props.workspaceId)}>
        {t.import}
      </Menu.Item>
      <Menu.Divider />
      <ExportItems {...props} />
    </ActionsMenu>
  );
}
