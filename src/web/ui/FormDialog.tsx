import { Button, type ButtonProps, Group, Modal, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { words } from '../language/words';

/** For a dialog in which something has been `written`: a stray click or Escape must not throw it away. */
export const keepOpen = (written: boolean) => ({ closeOnClickOutside: !written, closeOnEscape: !written });

interface ButtonsProps extends ButtonProps {
  /** The verb on the button that submits. */
  action?: string;
  /** Buttons to put before it. */
  children?: ReactNode;
}

export function FormButtons({ action = words.save, children, ...submit }: ButtonsProps) {
  return (
    <Group justify="end" gap="xs">
      {children}
      <Button type="submit" {...submit}>
        {action}
      </Button>
    </Group>
  );
}

export const CancelButton = (props: ButtonProps & { onClick(): void }) => (
  <Button variant="default" {...props}>
    {words.cancel}
  </Button>
);

interface Props {
  title: string;
  written?: boolean;
  onSubmit(form: FormData): void;
  onClose(): void;
  children: ReactNode;
}

/** It does not use the form's `action`, after which React would reset the fields even if the server refused them. */
export function FormDialog({ title, written = false, onSubmit, onClose, children }: Props) {
  return (
    <Modal opened title={title} onClose={onClose} {...keepOpen(written)}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit(new FormData(event.currentTarget));
        }}
      >
        <Stack>{children}</Stack>
      </form>
    </Modal>
  );
}
