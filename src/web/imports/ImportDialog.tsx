import { Autocomplete, Button, Group, Modal, Stack, Tabs, Textarea, TextInput } from '@mantine/core';
import { FileUp, Link2, Type } from 'lucide-react';
import { type DragEvent, type FormEvent, useState } from 'react';
import { useAction, useApi } from '../api/queries';
import { DropZone } from '../ui/DropZone';
import { keepOpen } from '../ui/FormDialog';
import { pickFiles } from '../ui/files';
import { notify, notifyError } from '../ui/notify';
import { type Chosen, chosen, droppedFiles } from './folders';
import { linksIn } from './links';
import { t } from './messages';
import { importFiles, importLinks } from './uploads';

interface Props {
  collection?: string;
  pasted?: string;
  onClose(): void;
}

function FileChoice({ onChosen }: { onChosen(files: Chosen[]): void }) {
  const pick = async (options: Parameters<typeof pickFiles>[0]) => {
    const files = await pickFiles(options);
    if (files.length) onChosen(chosen(files));
  };
  return (
    <DropZone title={t.dropHere} formats={t.formats}>
      <Button data-autofocus onClick={() => pick({ multiple: true })}>
        {t.chooseFiles}
      </Button>
      <Button variant="default" onClick={() => pick({ webkitdirectory: true })}>
        {t.chooseFolder}
      </Button>
    </DropZone>
  );
}

export default function ImportDialog({ collection: viewed = '', pasted = '', onClose }: Props) {
  const pastedLinks = pasted !== '' && pasted.split(/\s+/).every((word) => linksIn(word).length);
  const [tab, setTab] = useState<string | null>(pastedLinks ? 'links' : pasted ? 'text' : 'files');
  const [links, setLinks] = useState(pastedLinks ? pasted : '');
  const [noLinks, setNoLinks] = useState(false);
  const [text, setText] = useState(pastedLinks ? '' : pasted);
  const [title, setTitle] = useState('');
  const [typed, setTyped] = useState(viewed);
  const collection = typed.trim() || undefined;
  const names = useApi('GET /collections', {}).data?.collections.map(({ name }) => name);
  const addText = useAction('POST /imports/text', {
    onSuccess({ memory, duplicate }) {
      if (duplicate) notify(t.duplicate(memory.title));
      onClose();
    },
  });

  function addFiles(files: Chosen[]) {
    importFiles(files, collection);
    onClose();
  }
  function drop(event: DragEvent) {
    if (!event.dataTransfer.types.includes('Files')) return;
    event.preventDefault();
    droppedFiles(event.dataTransfer).then(addFiles, notifyError);
  }
  function submit(event: FormEvent) {
    event.preventDefault();
    if (tab === 'text') return addText.mutate({ text, title: title.trim() || undefined, collection });
    const found = linksIn(links);
    if (!found.length) return setNoLinks(true);
    importLinks(found, collection);
    onClose();
  }

  return (
    <Modal opened size="lg" title={t.import} onClose={onClose} {...keepOpen(Boolean(text || links))} onDrop={drop}>
      <form onSubmit={submit}>
        <Tabs value={tab} onChange={setTab} keepMounted={false}>
          <Tabs.List mb="md">
            <Tabs.Tab value="files" leftSection={<FileUp size={16} />}>
              {t.files}
            </Tabs.Tab>
            <Tabs.Tab value="links" leftSection={<Link2 size={16} />}>
              {t.links}
            </Tabs.Tab>
            <Tabs.Tab value="text" leftSection={<Type size={16} />}>
              {t.text}
            </Tabs.Tab>
          </Tabs.List>
          <Tabs.Panel value="files">
            <FileChoice onChosen={addFiles} />
          </Tabs.Panel>
          <Tabs.Panel value="links">
            <Textarea
              data-autofocus
              label={t.links}
              description={t.linksHint}
              error={noLinks && t.noLinks}
              placeholder="https://"
              rows={6}
              spellCheck={false}
              value={links}
              onChange={(event) => setLinks(event.target.value)}
              onInput={() => setNoLinks(false)}
            />
          </Tabs.Panel>
          <Tabs.Panel value="text">
            <Stack gap="xs">
              <TextInput
                label={t.title}
                maxLength={300}
                value={title}
                onChange={(event) => setTitle(event.target.value)}
              />
              <Textarea
                data-autofocus
                label={t.text}
                required
                rows={7}
                value={text}
                onChange={(event) => setText(event.target.value)}
              />
            </Stack>
          </Tabs.Panel>
        </Tabs>
        <Autocomplete
          mt="md"
          label={t.collection}
          description={tab !== 'text' && t.collectionHint}
          maxLength={200}
          limit={20}
          data={names}
          value={typed}
          onChange={setTyped}
        />
        {tab !== 'files' && (
          <Group justify="end" mt="md">
            <Button type="submit" loading={addText.isPending}>
              {t.import}
            </Button>
          </Group>
        )}
      </form>
    </Modal>
  );
}
