import { Text, TextInput, type TextInputProps } from '@mantine/core';
import { CancelButton, FormButtons, FormDialog } from './FormDialog';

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
  const cancel = () => onAnswer();
  return (
    <FormDialog title={title} onSubmit={(form) => onAnswer(String(form.get('answer') ?? ''))} onClose={cancel}>
      {message && <Text size="sm">{message}</Text>}
      {field && <TextInput name="answer" required autoComplete="off" data-autofocus {...field} />}
      <FormButtons action={action} color={danger ? 'red' : undefined}>
        <CancelButton data-autofocus={!field || undefined} onClick={cancel} />
      </FormButtons>
    </FormDialog>
  );
}
