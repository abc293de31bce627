import { Button, CloseButton, Group, Paper, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { LucideIcon } from 'lucide-react';
import { words } from '../language/words';
import { notifyError } from './notify';
import row from './row.module.css';
import type { Selection } from './selection';

interface Action {
  label: string;
  icon: LucideIcon;
  /** The selection is cleared when its promise is kept. An action that gives none clears it itself. */
  run(ids: string[]): Promise<unknown> | undefined;
}

interface Props {
  /** The feature's own, since in Portuguese they agree with what is selected. */
  texts: { selected(count: number): string; selectAll: string };
  selection: Pick<Selection, 'ids' | 'replace'>;
  everyId(): Promise<string[]>;
  actions: Action[];
}

export function SelectionBar({ texts, selection: { ids, replace }, everyId, actions }: Props) {
  const selectAll = useMutation({ mutationFn: everyId, onError: notifyError });
  const act = useMutation({
    mutationFn: async ({ run }: Action) => run([...ids])?.then(() => replace()),
    onError: notifyError,
  });
  if (!ids.size) return null;
  return (
    <Paper withBorder shadow="lg" radius="lg" p="xs" className={row.bulk}>
      <Group gap="xs" justify="center">
        <CloseButton aria-label={words.clearSelection} onClick={() => replace()} />
        <Text size="sm" fw={600} role="status">
          {texts.selected(ids.size)}
        </Text>
        <Button
          variant="subtle"
          size="xs"
          loading={selectAll.isPending}
          onClick={() => selectAll.mutate(undefined, { onSuccess: replace })}
        >
          {texts.selectAll}
        </Button>
        <Group gap="xs" justify="center">
          {actions.map((action) => (
            <Button
              key={action.label}
              variant="default"
              size="xs"
              leftSection={<action.icon size={15} />}
              loading={act.isPending && act.variables.label === action.label}
              disabled={act.isPending || selectAll.isPending}
              onClick={() => act.mutate(action)}
            >
              {action.label}
            </Button>
          ))}
        </Group>
      </Group>
    </Paper>
  );
}
