import { Button, Group, Text, TextInput } from '@mantine/core';
import { useAction } from '../api/queries';
import { FormButtons, FormDialog } from '../ui/FormDialog';
import type { Memory } from './memory';
import { t } from './messages';

interface Props {
  memory: Memory;
  page?: number;
  onClose(): void;
}

export default function PageNumbersDialog({ memory: { id, pages, firstPrintedPage }, page, onClose }: Props) {
  const edit = useAction('PATCH /memories/:id', { onSuccess: onClose });
  const shown = page ?? Math.max(1, firstPrintedPage ?? 1);
  const save = (form: FormData) =>
    edit.mutate({ id, firstPrintedPage: Number(form.get('page')) - Number(form.get('printed')) + 1 });
  const number = { type: 'number', min: 1, required: true };
  return (
    <FormDialog title={t.pageNumbers} onSubmit={save} onClose={onClose}>
      <Text size="sm">{t.pageNumbersHint}</Text>
      <Group grow align="end">
        <TextInput {...number} name="page" label={t.pageOfFile} max={pages} defaultValue={shown} />
        <TextInput
          {...number}
          data-autofocus
          name="printed"
          label={t.printedAs}
          max={100_000}
          defaultValue={Math.max(1, shown - (firstPrintedPage ?? 1) + 1)}
        />
      </Group>
      <FormButtons loading={edit.isPending}>
        {firstPrintedPage !== null && (
          <Button variant="default" onClick={() => edit.mutate({ id, firstPrintedPage: null })}>
            {t.ownNumbers}
          </Button>
        )}
      </FormButtons>
    </FormDialog>
  );
}
