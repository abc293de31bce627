import { Button, Group } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { explain } from '../api/errors';
import { words } from '../language/words';

const closeButtonProps = { 'aria-label': words.close };

/** A passing confirmation, with an Undo button if there is a way back. */
export function notify(text: string, undo?: () => Promise<unknown>) {
  const takeBack = () => {
    notifications.hide(id);
    undo?.().catch(notifyError);
  };
  const id = notifications.show({
    role: 'status',
    closeButtonProps,
    autoClose: undo ? 10_000 : 4000,
    message: (
      <Group justify="space-between" wrap="nowrap" c="var(--mantine-color-text)">
        {text}
        {undo && (
          <Button variant="light" size="compact-sm" flex="none" onClick={takeBack}>
            {words.undo}
          </Button>
        )}
      </Group>
    ),
  });
}

export function notifyError(error: unknown) {
  notifications.show({ color: 'red', message: explain(error), autoClose: 10_000, closeButtonProps });
}
