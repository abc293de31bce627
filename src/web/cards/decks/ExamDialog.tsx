import { Button, Group, Modal, SimpleGrid, Stack, Text, TextInput } from '@mantine/core';
import { keepPreviousData } from '@tanstack/react-query';
import { useState } from 'react';
import type { Output } from '../../api/client';
import { useAction, useApi } from '../../api/queries';
import { formatNumber } from '../../language/format';
import { words } from '../../language/words';
import { Loaded } from '../../ui/Loaded';
import css from '../cards.module.css';
import { Figure } from '../Figure';
import { formatShare, timeZone } from '../format';
import { DayBars } from '../progress/charts';
import type { Deck } from '../shapes';
import { t } from './messages';

const FORECAST = 'GET /workspaces/:workspaceId/decks/:deckId/exam';
const [HOUR, DAY] = [3_600_000, 86_400_000];

/** On this device's calendar, as a date field spells it. */
const dateOf = (time: number) => new Date(time).toLocaleDateString('sv');

function Forecast({ exam }: { exam: NonNullable<Output<typeof FORECAST>['exam']> }) {
  const { cards, newCards, daysLeft, recall, belowTarget, extraReviews, extraReviewsPerDay, days } = exam;
  const below = (count: number) => t.below(count, formatShare(exam.desiredRetention));
  const series = [
    { name: 'withoutPlan', label: t.withoutPlan, color: 'var(--mantine-color-default-border)' },
    { name: 'withPlan', label: t.withPlan },
  ];
  return (
    <>
      {cards > 0 && (
        <>
          <Stack gap="xs" className={css.panel} bg="var(--surface)">
            <Text size="sm" fw={600}>
              {t.expected(daysLeft)}
            </Text>
            <SimpleGrid cols={3} spacing="xs">
              <Figure label={t.withoutReviews} value={formatShare(recall.withoutReviews, 1)} />
              <Figure
                label={t.withoutPlan}
                value={formatShare(recall.withoutPlan, 1)}
                note={below(belowTarget.withoutPlan)}
              />
              <Figure label={t.withPlan} value={formatShare(recall.withPlan, 1)} note={below(belowTarget.withPlan)} />
            </SimpleGrid>
          </Stack>
          <Text size="sm">{t.cost(extraReviews, formatNumber(Number(extraReviewsPerDay.toPrecision(2))))}</Text>
          <DayBars days={days} series={series} label={t.byDay} />
        </>
      )}
      {newCards > 0 && (
        <Text c="dimmed" size="sm">
          {t.unstudied(newCards)}
        </Text>
      )}
    </>
  );
}

/** Shows what a date would gain and cost before it is set. */
export default function ExamDialog({
  workspaceId,
  deck,
  onClose,
}: {
  workspaceId: string;
  deck: Deck;
  onClose(): void;
}) {
  const [date, setDate] = useState(deck.examAt ? dateOf(Date.parse(deck.examAt)) : '');
  // The learner's day turns at 04:00.
  const today = Date.now() - 4 * HOUR;
  const [min, max] = [dateOf(today + DAY), dateOf(today + 730 * DAY)];
  const valid = date >= min && date <= max && date.length === min.length;
  const which = { workspaceId, deckId: deck.id, timeZone };
  const forecast = useApi(FORECAST, { ...which, date }, { enabled: valid, placeholderData: keepPreviousData });
  const set = useAction('PUT /workspaces/:workspaceId/decks/:deckId/exam', { onSuccess: onClose });
  return (
    <Modal opened size="lg" title={t.examOf(deck.name)} onClose={onClose}>
      <Stack>
        <TextInput
          type="date"
          label={t.exam}
          description={t.aboutExam}
          error={date && !valid && t.outOfRange}
          data-autofocus
          {...{ min, max }}
          value={date}
          onChange={({ target }) => setDate(target.value)}
        />
        {valid && <Loaded query={forecast}>{({ exam }) => exam && <Forecast exam={exam} />}</Loaded>}
        <Group justify="end" gap="xs">
          <Button
            variant="default"
            disabled={set.isPending}
            onClick={deck.examAt ? () => set.mutate({ ...which, date: null }) : onClose}
          >
            {deck.examAt ? t.clearExam : words.cancel}
          </Button>
          <Button disabled={!valid} loading={set.isPending} onClick={() => set.mutate({ ...which, date })}>
            {t.setExam}
          </Button>
        </Group>
      </Stack>
    </Modal>
  );
}
