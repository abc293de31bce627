import { Button, Text } from '@mantine/core';
import { Plus } from 'lucide-react';
import { openDialog } from '../ui/dialogs';
import { Loaded } from '../ui/Loaded';
import { Page } from '../ui/Page';
import { Section } from '../ui/Section';
import { Activity } from './Activity';
import { Assistants } from './Assistants';
import { GrantDialog } from './GrantDialog';
import { GrantList } from './GrantList';
import { type Grant, hasEnded, useGrants } from './grants';
import { t } from './messages';

function Access({ grants }: { grants: Grant[] }) {
  const [live, ended] = [grants.filter((grant) => !hasEnded(grant)), grants.filter(hasEnded)];
  return (
    <Section title={t.access} lead={live.length ? undefined : t.noAccess}>
      {live.length > 0 && <GrantList grants={live} />}
      {ended.length > 0 && (
        <details>
          <Text component="summary" size="sm" c="dimmed" w="fit-content" style={{ cursor: 'pointer' }}>
            {t.ended(ended.length)}
          </Text>
          <GrantList grants={ended} />
        </details>
      )}
    </Section>
  );
}

export default function IntegrationsPage() {
  const create = (
    <Button leftSection={<Plus size={16} />} onClick={() => openDialog((close) => <GrantDialog onClose={close} />)}>
      {t.newCredential}
    </Button>
  );
  return (
    <Page title={t.title} actions={create} width={820}>
      <Section title={t.connect} lead={t.connectLead}>
        <Assistants />
      </Section>
      <Loaded query={useGrants()}>{({ grants }) => <Access grants={grants} />}</Loaded>
      <Activity />
    </Page>
  );
}
