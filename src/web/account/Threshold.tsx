import { Box, Stack, Text, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { Logo } from '../ui/Logo';
import { Preferences } from '../ui/Preferences';
import css from './Threshold.module.css';

interface Props {
  title: string;
  lead?: ReactNode;
  width?: number;
  children?: ReactNode;
}

/** A page outside the frame: one card in the middle. */
export function Threshold({ title, lead, width = 420, children }: Props) {
  useDocumentTitle(`${title} · Lembra`);
  return (
    <main className={css.page}>
      <Stack w="100%" maw={width} gap="lg">
        <Box mx="auto">
          <Logo />
        </Box>
        <Stack className={css.card}>
          <div aria-live="polite">
            <Title order={1} fz="1.5rem">
              {title}
            </Title>
            {lead && (
              <Text c="dimmed" size="sm" mt={6}>
                {lead}
              </Text>
            )}
          </div>
          {children}
        </Stack>
        <Preferences />
      </Stack>
    </main>
  );
}
