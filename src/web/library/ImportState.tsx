import { Button, Group, Progress, Text } from '@mantine/core';
import { explain } from '../api/errors';
import { words } from '../language/words';
import { importAgain, replaceFile, unlock } from './actions';
import { isImporting, type Memory } from './memory';
import { t } from './messages';

type Remedy = [label: string, apply: (memory: Memory) => unknown];

const RETRY: Remedy = [words.retry, importAgain];
const REMEDIES: Partial<Record<NonNullable<Memory['error']>['code'], Remedy[]>> = {
  password_required: [[t.enterPassword, unlock]],
  password_wrong: [[t.enterPassword, unlock]],
  no_captions: [[t.sendCaptions, replaceFile], RETRY],
  video_blocked: [[t.sendCaptions, replaceFile], RETRY],
  blocked_by_site: [[t.sendPage, replaceFile], RETRY],
  damaged_file: [[t.sendAnother, replaceFile], RETRY],
  unknown_format: [[t.sendAnother, replaceFile], RETRY],
};

/** How far a memory's import has come, or why it failed and what mends it. Nothing once it is ready. */
export function ImportState({ memory }: { memory: Memory }) {
  const { status, stage, progress, error } = memory;
  if (isImporting(memory)) {
    const doing = status === 'working' && stage ? t.stages[stage] : t.queued;
    return (
      <Group gap="xs" wrap="nowrap">
        <Progress size="sm" w={120} flex="none" value={Math.max(4, progress * 100)} aria-label={doing} />
        <Text size="xs" c="dimmed" truncate>
          {doing}
        </Text>
      </Group>
    );
  }
  if (status !== 'failed' || !error) return null;
  return (
    <Group gap="4px 8px">
      <Text size="sm" c="var(--mantine-color-error)">
        {explain(error)}
      </Text>
      {(REMEDIES[error.code] ?? [RETRY]).map(([label, apply]) => (
        <Button key={label} variant="default" size="compact-xs" h={26} onClick={() => apply(memory)}>
          {label}
        </Button>
      ))}
    </Group>
  );
}
