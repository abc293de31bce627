import { Stack, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import css from './cards.module.css';

/** A titled part of a page. */
export function Block({ title, about, children }: { title: string; about?: string; children: ReactNode }) {
  return (
    <Stack component="section" aria-label={title} className={css.panel}>
      <div>
        <Title order={2} size="h3">
          {title}
        </Title>
        {about && (
          <Text c="dimmed" size="sm">
            {about}
          </Text>
        )}
      </div>
      {children}
    </Stack>
  );
}
