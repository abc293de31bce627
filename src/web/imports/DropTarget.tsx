import { useWindowEvent } from '@mantine/hooks';
import { Upload } from 'lucide-react';
import { lazy, useRef, useState } from 'react';
import { closeDialog, openDialog } from '../ui/dialogs';
import css from '../ui/drop.module.css';
import { notifyError } from '../ui/notify';
import { chosen, droppedFiles } from './folders';
import { t } from './messages';
import { importFiles } from './uploads';

const ImportDialog = lazy(() => import('./ImportDialog'));

export const openImportDialog = (collection?: string, pasted?: string) =>
  openDialog((close) => <ImportDialog collection={collection} pasted={pasted} onClose={close} />);

const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes('Files');

/** Takes files that are dropped anywhere on the page, and whatever is pasted outside a field. */
export function DropTarget({ collection }: { collection?: string }) {
  const [over, setOver] = useState(false);
  const entered = useRef<EventTarget>(null);
  useWindowEvent('dragenter', (event) => {
    entered.current = event.target;
    if (hasFiles(event)) setOver(true);
  });
  useWindowEvent('dragleave', ({ target }) => target === entered.current && setOver(false));
  useWindowEvent('dragover', (event) => hasFiles(event) && event.preventDefault());
  useWindowEvent('drop', (event) => {
    setOver(false);
    if (!event.dataTransfer || !hasFiles(event) || event.defaultPrevented) return;
    event.preventDefault();
    closeDialog();
    droppedFiles(event.dataTransfer).then((files) => importFiles(files, collection), notifyError);
  });
  useWindowEvent('paste', ({ target, clipboardData }) => {
    if (!clipboardData || (target as Element).closest('input, textarea, [role=dialog]')) return;
    const text = clipboardData.getData('text').trim();
    if (text) openImportDialog(collection, text);
    else if (clipboardData.files.length) importFiles(chosen([...clipboardData.files]), collection);
  });
  return (
    over && (
      <div className={css.veil}>
        <Upload size={36} />
        {t.dropNow}
      </div>
    )
  );
}
