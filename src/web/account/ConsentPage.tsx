import { Anchor, Button, Divider, Group, Paper, Text } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { Redirect } from 'wouter';
import type { Rights } from '../../access/grants.js';
import { ApiError, explain } from '../api/errors';
import { RightsFields } from '../integrations/RightsFields';
import { lackOf } from '../integrations/rights';
import { Loaded } from '../ui/Loaded';
import { notifyError } from '../ui/notify';
import { type AuthOutput, auth } from './calls';
import { t } from './messages';
import { signOut, useAccount } from './session';
import { Threshold } from './Threshold';

const LOOPBACK = ['localhost', '127.0.0.1', '[::1]'];
const signInFirst = () => `/sign-in?${new URLSearchParams({ next: location.pathname + location.search })}`;

/** A name can be made up. Where the answer goes cannot, so that is what the person is asked to check. */
function Destination({ redirect, publisher }: AuthOutput<'POST /read-request'>) {
  const { protocol, host, hostname } = new URL(redirect);
  const onTheWeb = protocol === 'https:' && !LOOPBACK.includes(hostname);
  return (
    <Paper bg="var(--surface)" p="sm">
      <Text size="sm">
        {onTheWeb ? t.returnsToSite : t.returnsToApp}{' '}
        <strong>{protocol.startsWith('http') ? host : `${protocol}//${host}`}</strong>
      </Text>
      <Text size="sm" c="dimmed" mt={4}>
        {publisher ? t.publishedBy(publisher) : t.selfNamed} {t.onlyIfYours}
      </Text>
    </Paper>
  );
}

function Choice({ request, email }: { request: AuthOutput<'POST /read-request'>; email: string }) {
  const { name, offersCards, connected } = request;
  const [rights, setRights] = useState<Rights>(request.rights);
  const answer = useMutation({
    mutationFn(allowed: boolean) {
      const library = rights.library === 'none' ? 'none' : 'read';
      return auth('POST /answer-request', {
        query: location.search,
        allow: allowed ? { ...rights, library } : undefined,
      });
    },
    onSuccess: ({ redirect }) => location.assign(redirect),
    onError: notifyError,
  });
  // An app's own scheme opens beside this page, which stays.
  if (answer.isSuccess) return <Threshold title={answer.variables ? t.allowed : t.denied} lead={t.goBack(name)} />;
  return (
    <Threshold title={t.connect(name)} lead={connected ? t.alreadyConnected : t.consentLead} width={580}>
      <Destination {...request} />
      <RightsFields
        value={rights}
        onChange={setRights}
        library={offersCards ? ['none', 'read'] : ['read']}
        cards={offersCards}
      />
      <Group grow gap="xs" mt="xs">
        <Button variant="default" disabled={answer.isPending} onClick={() => answer.mutate(false)}>
          {t.deny}
        </Button>
        <Button
          disabled={Boolean(lackOf(rights))}
          loading={answer.isPending && answer.variables}
          onClick={() => answer.mutate(true)}
        >
          {t.allow}
        </Button>
      </Group>
      <Divider />
      <Text size="sm" c="dimmed" ta="center">
        {t.signedInAs(email)}{' '}
        <Anchor component="button" type="button" inherit onClick={() => signOut(signInFirst()).catch(notifyError)}>
          {t.switchAccount}
        </Anchor>
      </Text>
    </Threshold>
  );
}

export default function ConsentPage() {
  const account = useAccount();
  const query = location.search;
  const request = useQuery({ queryKey: ['request', query], queryFn: () => auth('POST /read-request', { query }) });
  const status = request.error instanceof ApiError && request.error.status;
  if (status === 401) return <Redirect to={signInFirst()} replace />;
  if (status === 400) return <Threshold title={t.badRequest} lead={explain(request.error)} />;
  return <Loaded query={request}>{(loaded) => <Choice request={loaded} email={account.data?.email ?? ''} />}</Loaded>;
}
