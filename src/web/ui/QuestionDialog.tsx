import { Button, Group, Modal, Stack, Text, TextInput, type TextInputProps } from '@mantine/core';
import { words } from '../language/words';

export interface Question {
  title: string;
  message?: string;
  /** The verb on the button. */
  action: string;
  danger?: boolean;
  field?: TextInputProps;
}

type Props = Question & { onAnswer(answer?: string): void };

export default function QuestionDialog({ title, message, action, danger, field, onAnswer }: Props) {
  return (
    <Modal opened title={title} onClose={() => onAnswer()}>
      <form action={(form) => onAnswer(String(form.get('answer') ?? ''))}>
        <Stack>
          {message && <Text size="sm">{message}</Text>}
          {field && (
            <TextInput name="answer" required withAsterisk={false} autoComplete="off" data-autofocus {...field} />
          )}
          <Group justify="end" gap="xs">
            <Button variant="default" data-autofocus={!field || undefined} onClick={() => onAnswer()}>
              {words.cancel}
            </Button>
            <Button type="submit" color={danger ? 'red' : undefined}>
              {action}
            </Button>
          </Group>
        </Stack>
      </form>
    </Modal>
  );
}
