import { Alert, Button, CloseButton, Group, Paper, Progress, Stack, Text } from '@mantine/core';
import { explain } from '../api/errors';
import { words } from '../language/words';
import { t } from './messages';
import { cancelUploads, type Refusal, refusals, sending, upload } from './uploads';

const MOST_SHOWN = 5;

const dismiss = (gone: Refusal[]) => refusals.set(refusals.get().filter((each) => !gone.includes(each)));

function retry(again: Refusal[]) {
  dismiss(again);
  upload(again);
}

function Sending() {
  const now = sending.useValue();
  if (!now) return null;
  return (
    <Paper withBorder p="sm" mb="md" className="late">
      <Group wrap="nowrap" gap="xs" mb={6}>
        <Text size="sm" truncate flex={1}>
          {t.sending(now.name)}
        </Text>
        <Text size="sm" c="dimmed">
          {now.waiting > 0 && t.waiting(now.waiting)}
        </Text>
        <Button variant="subtle" size="compact-sm" onClick={cancelUploads}>
          {words.cancel}
        </Button>
      </Group>
      <Progress size="sm" value={now.share * 100} aria-label={t.sending(now.name)} />
    </Paper>
  );
}

function Refusals() {
  const all = refusals.useValue();
  if (!all.length) return null;
  return (
    <Alert color="red" mb="md" p="sm">
      <Stack gap="xs">
        {all.slice(0, MOST_SHOWN).map((refusal) => (
          <Group key={refusal.key} wrap="nowrap" align="start">
            <Text size="sm" flex={1} miw={0}>
              <b>{refusal.name}</b>: {explain(refusal.error)}
            </Text>
            <CloseButton size="sm" aria-label={t.dismiss} onClick={() => dismiss([refusal])} />
          </Group>
        ))}
        <Group gap="xs">
          <Button variant="default" size="compact-sm" onClick={() => retry(all)}>
            {words.retry}
          </Button>
          {all.length > 1 && (
            <Button variant="default" size="compact-sm" onClick={() => dismiss(all)}>
              {t.dismissAll} ({all.length})
            </Button>
          )}
        </Group>
      </Stack>
    </Alert>
  );
}

/** What is being sent, and what the server would not take. */
export function UploadList() {
  return (
    <>
      <Sending />
      <Refusals />
    </>
  );
}
