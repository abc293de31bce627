import { Badge, Box, Button, Group, Modal, Progress, Stack, Text, Title } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { type DragEvent, useState } from 'react';
import { api, type Output } from '../../api/client';
import { explain } from '../../api/errors';
import { refresh } from '../../api/queries';
import { formatNumber } from '../../language/format';
import { DropZone } from '../../ui/DropZone';
import { ErrorText } from '../../ui/ErrorText';
import { pickFiles } from '../../ui/files';
import { t } from './messages';

const IMPORT = 'POST /workspaces/:workspaceId/import';

/** Only the server's own message, in English, names the line or the column at fault. */
function refusal(error: Error) {
  const said = explain(error);
  return said.includes(error.message) ? said : `${said} (${error.message})`;
}

function Report({ imported, reviews, duplicates, losses }: Output<typeof IMPORT>) {
  const facts = [reviews && t.reviews(reviews), duplicates && t.duplicates(duplicates), !losses.length && t.whole];
  return (
    <Stack gap="xs">
      <Text fw={600} size="lg">
        {t.imported(imported)}
      </Text>
      {facts.some(Boolean) && <Text size="sm">{facts.filter(Boolean).join(' ')}</Text>}
      {losses.length > 0 && (
        <Title order={3} size="h4" mt="xs">
          {t.losses}
        </Title>
      )}
      {losses.map(({ code, count, examples }) => (
        <Group key={code} gap="sm" align="baseline" wrap="nowrap">
          <Badge color="gray" flex="none" miw={40}>
            {formatNumber(count)}
          </Badge>
          <Box miw={0}>
            <Text size="sm">{t.loss[code]}</Text>
            {[...new Set(examples)].map((example) => (
              <Text key={example} c="dimmed" size="xs" truncate title={example}>
                {example}
              </Text>
            ))}
          </Box>
        </Group>
      ))}
    </Stack>
  );
}

export function ImportDialog({ workspaceId, onClose }: { workspaceId: string; onClose(): void }) {
  const [sent, setSent] = useState(0);
  const { mutate, reset, data, error, isPending, variables } = useMutation({
    mutationFn: (file: File) => api(IMPORT, { workspaceId, file }, { onProgress: setSent }),
    onMutate: () => setSent(0),
    // An import that broke off has kept the cards that it got to.
    onSettled: () => refresh(),
  });
  const send = ([file]: Iterable<File>) => file && !isPending && mutate(file);
  function drop(event: DragEvent) {
    event.preventDefault();
    if (event.type === 'drop') send(event.dataTransfer.files);
  }
  const doing = isPending && (sent < 1 ? t.sending : t.reading)(variables.name);
  return (
    <Modal
      opened
      size="lg"
      title={t.import}
      onClose={() => isPending || onClose()}
      withCloseButton={!isPending}
      onDragOver={drop}
      onDrop={drop}
    >
      <div role="status">
        {doing && (
          <Stack gap="xs" py="xl">
            <Text size="sm">{doing}</Text>
            <Progress value={sent * 100} animated={sent === 1} aria-label={doing} />
          </Stack>
        )}
        {data && <Report {...data} />}
      </div>
      {data && (
        <Group justify="end" gap="xs" mt="lg">
          <Button variant="default" onClick={reset}>
            {t.another}
          </Button>
          <Button autoFocus onClick={onClose}>
            {t.done}
          </Button>
        </Group>
      )}
      {!doing && !data && (
        <DropZone title={t.dropHere} formats={t.accepted}>
          <Button data-autofocus onClick={() => pickFiles().then(send)}>
            {t.choose}
          </Button>
        </DropZone>
      )}
      {error && (
        <ErrorText mt="sm">
          {variables?.name}: {refusal(error)}
        </ErrorText>
      )}
    </Modal>
  );
}
