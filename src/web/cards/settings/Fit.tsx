import { Button, Group, Stack, Text } from '@mantine/core';
import type { Output } from '../../api/client';
import { useAction, useApi } from '../../api/queries';
import { formatDateTime, formatNumber } from '../../language/format';
import { Loaded } from '../../ui/Loaded';
import { Figure } from '../Figure';
import { formatShare } from '../format';
import { t } from './messages';

const FIT = 'GET /workspaces/:workspaceId/fit';
type Report = NonNullable<Output<typeof FIT>['report']>;

function verdict({ outcome, comparison, reviews, reviewsNeeded }: Report) {
  if (outcome === 'kept' && comparison) return t.kept(formatShare(comparison.improvement, 1), comparison.heldBack);
  if (outcome === 'too_little_history') return t.tooLittle(reviews, reviewsNeeded);
  return outcome === 'not_better' ? t.notBetter : t.failed;
}

function LastFit({ report }: { report: Report }) {
  const { at, comparison } = report;
  return (
    <>
      <Text size="sm">
        {t.lastFit(formatDateTime(at))} {verdict(report)}
      </Text>
      {comparison && (
        <Group gap="xl" align="start">
          <Figure label={t.before} value={formatNumber(comparison.lossBefore)} />
          <Figure label={t.after} value={formatNumber(comparison.lossAfter)} note={t.logLoss} />
        </Group>
      )}
    </>
  );
}

export function Fit({ workspaceId }: { workspaceId: string }) {
  const query = useApi(FIT, { workspaceId }, { refetchInterval: ({ state }) => state.data?.running && 700 });
  const start = useAction('POST /workspaces/:workspaceId/fit', { refreshes: [FIT] });
  const reset = useAction('DELETE /workspaces/:workspaceId/fit', { refreshes: [FIT] });
  return (
    <Loaded query={query}>
      {({ running, fitted, report }) => (
        <>
          <Stack gap="xs" role="status">
            <Text size="sm" fw={500}>
              {running ? t.fitting : fitted ? t.fitted : t.standard}
            </Text>
            {report && !running && <LastFit report={report} />}
          </Stack>
          <Group gap="xs">
            <Button variant="light" loading={running || start.isPending} onClick={() => start.mutate({ workspaceId })}>
              {t.fit}
            </Button>
            {fitted && (
              <Button variant="default" loading={reset.isPending} onClick={() => reset.mutate({ workspaceId })}>
                {t.reset}
              </Button>
            )}
          </Group>
        </>
      )}
    </Loaded>
  );
}
