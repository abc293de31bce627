import { Button, Group } from '@mantine/core';
import { Download, Upload } from 'lucide-react';
import { urlOf } from '../api/client';
import { useAction } from '../api/queries';
import { ask } from '../ui/dialogs';
import { pickFiles } from '../ui/files';
import { notify } from '../ui/notify';
import { Section } from '../ui/Section';
import { t } from './messages';

export function Archive() {
  const upload = useAction('POST /account/archive', { onSuccess: (added) => notify(t.imported(added)) });
  const importOne = () => pickFiles().then(([file]) => file && upload.mutate({ file }));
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
        <Button variant="default" loading={upload.isPending} leftSection={<Upload size={16} />} onClick={importOne}>
          {t.importArchive}
        </Button>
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
