import { Box, Group, Text, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import type { ReactNode } from 'react';

interface Props {
  title: string;
  subtitle?: ReactNode;
  /** Buttons beside the title. */
  actions?: ReactNode;
  width?: number;
  children?: ReactNode;
}

/** A page inside the frame: its heading, the tab's title and a column of a readable width. */
export function Page({ title, subtitle, actions, width = 920, children }: Props) {
  useDocumentTitle(`${title} · Lembra`);
  return (
    <Box maw={width} mx="auto" className="page">
      <Group justify="space-between" align="start" gap="sm" mb="lg">
        <Box flex="1 1 8rem" miw={0}>
          <Title order={1}>{title}</Title>
          {subtitle && (
            <Text component="div" c="dimmed" size="sm" mt={2}>
              {subtitle}
            </Text>
          )}
        </Box>
        {actions && <Group gap="xs">{actions}</Group>}
      </Group>
      {children}
    </Box>
  );
}
