import { Anchor, Group, Text } from '@mantine/core';
import { BookOpen } from 'lucide-react';
import { Link } from 'wouter';
import css from './cards.module.css';

interface Props {
  text: string;
  /** Where the reader shows it. */
  place?: { id: string; label: string; onOpen?(): void };
  lines?: number;
}

/** The passage that a card cites. */
export function Passage({ text, place, lines = 8 }: Props) {
  return (
    <figure className={css.passage}>
      <Text component="blockquote" inherit lineClamp={lines}>
        {text}
      </Text>
      {place && (
        <Group component="figcaption" gap={6} mt="xs" wrap="nowrap" c="var(--mantine-color-anchor)">
          <BookOpen size={15} style={{ flex: 'none' }} />
          <Anchor component={Link} href={`/r/${place.id}`} size="sm" miw={0} onClick={place.onOpen}>
            {place.label}
          </Anchor>
        </Group>
      )}
    </figure>
  );
}
