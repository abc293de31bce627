import { Box, Button, Text } from '@mantine/core';
import { keepPreviousData } from '@tanstack/react-query';
import { useState } from 'react';
import { useApi } from '../api/queries';
import { formatDateTime } from '../language/format';
import { Loaded } from '../ui/Loaded';
import { Section } from '../ui/Section';
import { useGrants, WATCHING } from './grants';
import css from './integrations.module.css';
import { t } from './messages';

const [FEW, MANY] = [10, 200];

export function Activity() {
  const [limit, setLimit] = useState(FEW);
  const audit = useApi('GET /audit', { limit }, { ...WATCHING, placeholderData: keepPreviousData });
  const names = new Map(useGrants().data?.grants.map(({ id, name }) => [id, name]));
  return (
    <Section title={t.activity} lead={audit.data?.calls.length === 0 ? t.noActivity : t.activityLead}>
      <Loaded query={audit}>
        {({ calls }) => (
          <ul className={css.rows}>
            {calls.map(({ at, token, route, tool, reason, results }, i) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: a call has no id, and its row holds no state
              <li key={i}>
                <Box flex={1} miw={0}>
                  <Text size="sm" ff="monospace">
                    {tool ?? route}
                  </Text>
                  <Text size="sm" c="dimmed">
                    {names.get(token ?? '')} · <time dateTime={at}>{formatDateTime(at)}</time>
                  </Text>
                </Box>
                <Text size="sm" ta="end" maw="45%" c={reason ? 'var(--mantine-color-error)' : 'dimmed'}>
                  {reason ? (t.reasons[reason] ?? `${t.failed} (${reason})`) : t.results(results)}
                </Text>
              </li>
            ))}
          </ul>
        )}
      </Loaded>
      {audit.data?.calls.length === FEW && limit === FEW && (
        <Button variant="default" w="fit-content" onClick={() => setLimit(MANY)}>
          {t.more}
        </Button>
      )}
    </Section>
  );
}
