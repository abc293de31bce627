import { Alert, Stack, Tabs } from '@mantine/core';
import { Info } from 'lucide-react';
import { useApi } from '../api/queries';
import { Loaded } from '../ui/Loaded';
import { t } from './messages';
import { recipes } from './recipes';
import { Snippet } from './Snippet';

export function Assistants({ secret }: { secret?: string }) {
  return (
    <Loaded query={useApi('GET /setup', {})}>
      {(setup) => {
        const all = recipes(setup, secret);
        return (
          <Tabs defaultValue="0" variant="pills" radius="xl">
            <Tabs.List aria-label={t.assistants} style={{ gap: 2 }}>
              {all.map(({ name }, i) => (
                <Tabs.Tab key={name} value={String(i)} px="sm" py={8}>
                  {name}
                </Tabs.Tab>
              ))}
            </Tabs.List>
            {all.map(({ name, caveat, steps }, i) => (
              <Tabs.Panel key={name} value={String(i)} pt="md">
                <Stack>
                  {caveat && (
                    <Alert role="note" color="gray" icon={<Info size={18} />}>
                      {caveat}
                    </Alert>
                  )}
                  {steps.map((step) => (
                    <Snippet key={step.label} {...step} />
                  ))}
                </Stack>
              </Tabs.Panel>
            ))}
          </Tabs>
        );
      }}
    </Loaded>
  );
}
