import { Box, Button, Group, Text } from '@mantine/core';
import { useState } from 'react';
import { api, type Output } from '../api/client';
import { refresh, useAction, useApi } from '../api/queries';
import { Snippet } from '../integrations/Snippet';
import { formatDate } from '../language/format';
import { words } from '../language/words';
import { Section } from '../ui/Section';
import { EmailField, Form } from './Form';
import { t } from './messages';

export function Invitations() {
  const { data } = useApi('GET /invitations', {});
  const cancel = useAction('DELETE /invitations/:id', { refreshes: ['GET /invitations'] });
  // A link is known only to the page that made it.
  const [made, setMade] = useState<Output<'POST /invitations'>>();
  async function invite(field: (name: string) => string, form: HTMLFormElement) {
    setMade(await api('POST /invitations', { email: field('email') }));
    form.reset();
    await refresh('GET /invitations');
  }
  return (
    <Section title={t.invitations} lead={t.invitationsLead}>
      <Form compact action={t.invite} faults={{ conflict: t.takenEmail, invalid_argument: t.badEmail }} submit={invite}>
        <EmailField label={t.theirEmail} autoComplete="off" />
      </Form>
      {data?.invitations.map(({ id, email, expiresAt }) => (
        <div key={id}>
          <Group justify="space-between" wrap="nowrap" mb={4}>
            <Box miw={0}>
              <Text size="sm" fw={500}>
                {email}
              </Text>
              <Text size="sm" c="dimmed">
                {t.until(formatDate(expiresAt))}
              </Text>
            </Box>
            <Button
              variant="subtle"
              color="gray"
              size="compact-sm"
              flex="none"
              aria-label={`${words.cancel}: ${email}`}
              onClick={() => cancel.mutate({ id })}
            >
              {words.cancel}
            </Button>
          </Group>
          {made?.id === id && <Snippet label={t.passLinkOn} text={made.link} />}
        </div>
      ))}
    </Section>
  );
}
