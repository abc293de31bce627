import { ActionIcon, Box, Group, Stack, Text } from '@mantine/core';
import { Pencil, TextQuote } from 'lucide-react';
import { Link } from 'wouter';
import { useApi } from '../api/queries';
import { words } from '../language/words';
import { Loaded } from '../ui/Loaded';
import css from './cards.module.css';
import { editCard } from './edit/EditCard';
import { t } from './reader-messages';
import type { Card } from './shapes';
import { CardText } from './text/CardText';

function PageCard({ card }: { card: Card & { workspaceId: string } }) {
  return (
    <Group component="article" className={css.panel} p="sm" gap={4} align="start" wrap="nowrap">
      <Stack gap={4} flex={1} miw={0} fz="sm">
        <Box fw={600}>
          <CardText text={card.frontText} />
        </Box>
        <CardText text={card.backText} />
      </Stack>
      <Stack gap={0}>
        <ActionIcon
          size="md"
          title={words.edit}
          aria-label={words.edit}
          onClick={() => editCard(card.workspaceId, card)}
        >
          <Pencil size={15} />
        </ActionIcon>
        <ActionIcon
          component={Link}
          href={`/r/${card.source?.ref}`}
          size="md"
          title={t.showPassage}
          aria-label={t.showPassage}
        >
          <TextQuote size={15} />
        </ActionIcon>
      </Stack>
    </Group>
  );
}

/** The cards that cite a page, in the reader's side panel. */
export default function PageCards({ memoryId, page }: { memoryId: string; page: number }) {
  return (
    <Loaded query={useApi('GET /memories/:id/cards/:page', { id: memoryId, page })}>
      {({ cards }) => (
        <Stack gap="xs">
          {cards.map((card) => (
            <PageCard key={card.id} card={card} />
          ))}
          {!cards.length && (
            <Text c="dimmed" size="sm">
              {t.noCards}
            </Text>
          )}
        </Stack>
      )}
    </Loaded>
  );
}
