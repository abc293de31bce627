import { Text, type TextProps } from '@mantine/core';
import type { ReactNode } from 'react';

export const ErrorText = (props: TextProps & { children: ReactNode }) => (
  <Text role="alert" size="sm" c="var(--mantine-color-error)" {...props} />
);
