import { Button, PasswordInput, type PasswordInputProps, Stack, TextInput, type TextInputProps } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { type ApiError, explain } from '../api/errors';
import { ErrorText } from '../ui/ErrorText';
import { t } from './messages';

interface Props {
  /** The verb on the button. */
  action: string;
  submit(field: (name: string) => string, form: HTMLFormElement): Promise<unknown>;
  /** What an error code means in this form. */
  faults?: Partial<Record<ApiError['code'], string>>;
  /** For a wide page: narrow fields, and a button only as wide as its words. */
  compact?: boolean;
  children: ReactNode;
}

/** A form that keeps what was typed when it is refused, and says why beside its button. */
export function Form({ action, submit, faults, compact, children }: Props) {
  const sending = useMutation<unknown, ApiError, HTMLFormElement>({
    mutationFn: (form) => submit((name) => String(new FormData(form).get(name) ?? ''), form),
  });
  const { error } = sending;
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        sending.mutate(event.currentTarget);
      }}
    >
      <Stack maw={compact ? 360 : undefined}>
        {children}
        {error && <ErrorText>{faults?.[error.code] ?? explain(error)}</ErrorText>}
        <Button type="submit" loading={sending.isPending} w={compact ? 'fit-content' : undefined}>
          {action}
        </Button>
      </Stack>
    </form>
  );
}

export const EmailField = (props: TextInputProps) => (
  <TextInput name="email" type="email" label={t.email} autoComplete="username" required {...props} />
);

export const PasswordField = (props: PasswordInputProps) => (
  <PasswordInput
    name="password"
    label={t.password}
    autoComplete="current-password"
    required
    maxLength={128}
    visibilityToggleButtonProps={{ 'aria-label': t.reveal }}
    {...props}
  />
);

export const NewPasswordField = (props: PasswordInputProps) => (
  <PasswordField autoComplete="new-password" minLength={8} description={t.passwordRule} {...props} />
);
