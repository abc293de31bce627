import { Button, SimpleGrid, Stack, Text } from '@mantine/core';
import { ChartColumn } from 'lucide-react';
import { Link } from 'wouter';
import { useApi } from '../../api/queries';
import { formatNumber } from '../../language/format';
import { Empty } from '../../ui/Empty';
import { Loaded } from '../../ui/Loaded';
import { Page } from '../../ui/Page';
import { Block } from '../Block';
import css from '../cards.module.css';
import { Figure } from '../Figure';
import { formatShare, timeZone } from '../format';
import { cardWords } from '../messages';
import type { Progress, Workspace } from '../shapes';
import { WorkspaceMenu } from '../WorkspaceMenu';
import { inWorkspace } from '../workspace';
import { Calendar, DayBars, RetentionByMonth } from './charts';
import { t } from './messages';

const sum = (counts: number[]) => counts.reduce((total, count) => total + count, 0);
const formatRate = (rate?: number | null) => (typeof rate === 'number' ? formatShare(rate) : '–');

function Charts({ progress }: { progress: Progress }) {
  const { today, streak, days, load, retention, desiredRetention } = progress;
  const due = sum(load.map(({ due }) => due));
  if (!days.length && !due) {
    return (
      <Empty icon={ChartColumn} title={t.nothing} text={t.nothingHint}>
        <Button component={Link} href="/review">
          {cardWords.review}
        </Button>
      </Empty>
    );
  }
  const studied = t.studied(sum(days.map(({ reviews }) => reviews)), days.length);
  return (
    <Stack>
      <SimpleGrid cols={{ base: 2, sm: 4 }} className={css.panel} bg="var(--surface)">
        <Figure label={t.today} value={formatNumber(days.find(({ date }) => date === today)?.reviews ?? 0)} />
        <Figure label={t.dueToday} value={formatNumber(load[0]?.due ?? 0)} />
        <Figure label={t.streak} value={formatNumber(streak)} />
        <Figure label={t.retained} value={formatRate(retention.find((span) => span.days === 30)?.rate)} />
      </SimpleGrid>
      <Block title={t.calendar} about={studied}>
        <Calendar progress={progress} label={studied} />
      </Block>
      <Block title={t.load} about={t.ahead(due, load.length)}>
        <DayBars days={load} series={[{ name: 'due', label: cardWords.cards }]} label={t.load} />
      </Block>
      <Block title={t.retention} about={t.aboutRetention(formatShare(desiredRetention))}>
        {retention.some(({ tested }) => tested) ? (
          <SimpleGrid cols={3} spacing="xs">
            {retention.map(({ days, rate, recalled, tested }) => (
              <Figure key={days} label={t.span(days)} value={formatRate(rate)} note={t.of(recalled, tested)} />
            ))}
          </SimpleGrid>
        ) : (
          <Text size="sm">{t.untested}</Text>
        )}
        <RetentionByMonth progress={progress} />
      </Block>
    </Stack>
  );
}

function ProgressPage({ workspace: { workspaceId } }: { workspace: Workspace }) {
  const query = useApi('GET /workspaces/:workspaceId/progress', { workspaceId, timeZone });
  return (
    <Page title={t.title} subtitle={<WorkspaceMenu />}>
      <Loaded query={query}>{(progress) => <Charts progress={progress} />}</Loaded>
    </Page>
  );
}

export default inWorkspace(ProgressPage);
