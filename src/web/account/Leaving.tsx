import { Button, FileButton, Group } from '@mantine/core';
import { Download, Upload } from 'lucide-react';
import { useRef } from 'react';
import { urlOf } from '../api/client';
import { useAction } from '../api/queries';
import { ask } from '../ui/dialogs';
import { notify } from '../ui/notify';
import { t } from './messages';
import { Section } from './Section';

export function Archive() {
  const reset = useRef<() => void>(null);
  const upload = useAction('POST /account/archive', { onSuccess: (added) => notify(t.imported(added)) });
  function chosen(file: File | null) {
    if (file) upload.mutate({ file });
    // So that choosing the same file again is noticed.
    reset.current?.();
  }
  return (
    <Section title={t.archive} lead={t.archiveLead}>
      <Group gap="xs">
        <Button
          component="a"
          href={urlOf('GET /account/archive', {})}
          download
          variant="default"
          leftSection={<Download size={16} />}
        >
          {t.download}
        </Button>
        <FileButton resetRef={reset} onChange={chosen}>
          {(props) => (
            <Button {...props} variant="default" loading={upload.isPending} leftSection={<Upload size={16} />}>
              {t.importArchive}
            </Button>
          )}
        </FileButton>
      </Group>
    </Section>
  );
}

export function Deletion({ email }: { email: string }) {
  const remove = useAction('POST /account/delete', { refreshes: [], onSuccess: () => location.assign('/sign-in') });
  async function confirmAndDelete() {
    const typed = await ask({
      title: t.deleteAccount,
      message: t.deletionLead,
      action: t.deleteForGood,
      danger: true,
      field: {
        label: t.typeToConfirm(email),
        type: 'email',
        onChange: ({ target }) =>
          target.setCustomValidity(target.value.toLowerCase() === email ? '' : t.typeToConfirm(email)),
      },
    });
    if (typed !== undefined) remove.mutate({ email: typed });
  }
  return (
    <Section title={t.deleteAccount} lead={t.deletionLead}>
      <Button variant="light" color="red" w="fit-content" loading={remove.isPending} onClick={confirmAndDelete}>
        {t.deleteAccount}
      </Button>
    </Section>
  );
}
