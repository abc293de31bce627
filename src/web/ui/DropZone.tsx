import { Group, Text } from '@mantine/core';
import { Upload } from 'lucide-react';
import type { ReactNode } from 'react';
import css from './drop.module.css';

/** Invites a drop, which the dialog around it takes. `children` are the buttons that open a file picker instead. */
export function DropZone({ title, formats, children }: { title: string; formats: string; children: ReactNode }) {
  return (
    <div className={css.zone}>
      <Upload size={26} color="var(--mantine-color-anchor)" />
      <Text fw={600} visibleFrom="sm">
        {title}
      </Text>
      <Text size="sm" c="dimmed" maw={420}>
        {formats}
      </Text>
      <Group gap="xs" justify="center" mt={4}>
        {children}
      </Group>
    </div>
  );
}
