import { Menu } from '@mantine/core';
import { Download, ExternalLink, FileUp, FolderPlus, Hash, Pencil, RefreshCw, Trash2 } from 'lucide-react';
import { lazy, type ReactNode } from 'react';
import { urlOf } from '../api/client';
import { ActionsMenu } from '../ui/ActionsMenu';
import { openDialog } from '../ui/dialogs';
import { importAgain, moveToBin, rename, replaceFile } from './actions';
import { isImporting, type Memory } from './memory';
import { t } from './messages';

const CollectionsDialog = lazy(() => import('./CollectionsDialog'));
const PageNumbersDialog = lazy(() => import('./PageNumbersDialog'));

export const chooseCollections = (memories: Memory[]) =>
  openDialog((close) => <CollectionsDialog memories={memories} onClose={close} />);

interface Props {
  memory: Memory;
  /** The page that is open in the reader. */
  page?: number;
  onRemoved?(): void;
  /** Entries to put first. */
  children?: ReactNode;
}

export function MemoryMenu({ memory, page, onRemoved, children }: Props) {
  const { id, url, title, source, revision } = memory;
  const correctNumbers = () => openDialog((close) => <PageNumbersDialog memory={memory} page={page} onClose={close} />);
  return (
    <ActionsMenu label={t.actions(title)}>
      {children}
      <Menu.Item leftSection={<Pencil size={16} />} onClick={() => rename(memory)}>
        {t.rename}
      </Menu.Item>
      <Menu.Item leftSection={<FolderPlus size={16} />} onClick={() => chooseCollections([memory])}>
        {t.collections}
      </Menu.Item>
      {source === 'pdf' && revision > 0 && (
        <Menu.Item leftSection={<Hash size={16} />} onClick={correctNumbers}>
          {t.pageNumbers}
        </Menu.Item>
      )}
      <Menu.Divider />
      {url && (
        <Menu.Item leftSection={<ExternalLink size={16} />} component="a" href={url} target="_blank" rel="noreferrer">
          {t.openSource}
        </Menu.Item>
      )}
      {(revision > 0 || !url) && (
        <Menu.Item
          leftSection={<Download size={16} />}
          component="a"
          href={urlOf('GET /memories/:id/original', { id })}
          download
        >
          {t.download}
        </Menu.Item>
      )}
      {url && (
        <Menu.Item
          leftSection={<RefreshCw size={16} />}
          disabled={isImporting(memory)}
          onClick={() => importAgain(memory)}
        >
          {t.fetchAgain}
        </Menu.Item>
      )}
      <Menu.Item leftSection={<FileUp size={16} />} onClick={() => replaceFile(memory)}>
        {source === 'video' ? t.sendCaptions : t.replace}
      </Menu.Item>
      <Menu.Divider />
      <Menu.Item
        leftSection={<Trash2 size={16} />}
        c="var(--mantine-color-error)"
        onClick={async () => (await moveToBin([id])) && onRemoved?.()}
      >
        {t.remove}
      </Menu.Item>
    </ActionsMenu>
  );
}
