import { Group, Stack, Text, Title } from '@mantine/core';
import { type ReactNode, useId } from 'react';

interface Props {
  title: string;
  lead?: string;
  action?: ReactNode;
  children?: ReactNode;
}

/** One part of a page of settings. */
export function Section({ title, lead, action, children }: Props) {
  const id = useId();
  return (
    <Stack component="section" aria-labelledby={id} gap="sm" py="lg" style={{ borderTop: '1px solid var(--line)' }}>
      <div>
        <Group justify="space-between" gap="xs">
          <Title id={id} order={2} size="h3">
            {title}
          </Title>
          {action}
        </Group>
        {lead && (
          <Text c="dimmed" size="sm" mt={2}>
            {lead}
          </Text>
        )}
      </div>
      {children}
    </Stack>
  );
}
