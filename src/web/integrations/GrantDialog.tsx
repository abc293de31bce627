import { Button, Group, Loader, Modal, Radio, Stack, Text, TextInput } from '@mantine/core';
import { CircleCheck } from 'lucide-react';
import { type SyntheticEvent, useState } from 'react';
import type { Rights } from '../../access/grants.js';
import type { Output } from '../api/client';
import { useAction } from '../api/queries';
import { words } from '../language/words';
import { CancelButton, FormButtons } from '../ui/FormDialog';
import { usePhone } from '../ui/phone';
import { Assistants } from './Assistants';
import { type Grant, useGrants } from './grants';
import { t } from './messages';
import { RightsFields } from './RightsFields';
import { EVERYTHING, lackOf } from './rights';
import { Snippet } from './Snippet';

const LIBRARY_LEVELS: Record<Grant['kind'], Rights['library'][]> = {
  token: ['read'],
  key: ['none', 'read', 'write'],
  oauth: ['none', 'read'],
};
const STARTING_RIGHTS: Record<'token' | 'key', Rights> = {
  token: { library: 'read', cards: 'none', scope: EVERYTHING },
  key: { library: 'read', cards: 'write', scope: EVERYTHING },
};

function Secret({ id, secret, onClose }: Output<'POST /grants'> & { onClose(): void }) {
  const used = useGrants().data?.grants.find((grant) => grant.id === id)?.lastUsedAt;
  return (
    <Stack>
      <Snippet label={t.shownOnce} text={secret} autoFocus />
      <Assistants secret={secret} />
      <Group justify="space-between" wrap="nowrap">
        <Group gap="xs" wrap="nowrap" role="status">
          {used ? <CircleCheck size={18} color="var(--mantine-color-anchor)" /> : <Loader size="xs" type="dots" />}
          <Text size="sm">{used ? t.firstCallArrived : t.awaitingFirstCall}</Text>
        </Group>
        <Button flex="none" onClick={onClose}>
          {t.done}
        </Button>
      </Group>
    </Stack>
  );
}

/** Changes a grant, or without one creates a token or key and shows its secret. */
export function GrantDialog({ grant, onClose }: { grant?: Grant; onClose(): void }) {
  const [kind, setKind] = useState(grant?.kind ?? 'key');
  const [name, setName] = useState(grant?.name ?? '');
  const [rights, setRights] = useState<Rights>(
    grant ? { library: grant.library, cards: grant.cards, scope: grant.scope } : STARTING_RIGHTS.key,
  );
  const create = useAction('POST /grants', { refreshes: ['GET /grants'] });
  const change = useAction('PATCH /grants/:id', { refreshes: ['GET /grants'], onSuccess: onClose });

  function chooseKind(chosen: string) {
    const next = chosen === 'token' ? 'token' : 'key';
    setKind(next);
    setRights({ ...STARTING_RIGHTS[next], scope: rights.scope });
  }
  function save(event: SyntheticEvent) {
    event.preventDefault();
    if (grant) change.mutate({ id: grant.id, name, ...rights });
    else create.mutate({ kind: kind === 'token' ? kind : 'key', name, ...rights });
  }
  const made = create.data;
  const phone = usePhone();
  return (
    <Modal
      opened
      size="lg"
      fullScreen={phone}
      title={made?.name ?? (grant ? t.changeAccess : t.newCredential)}
      onClose={onClose}
      closeOnClickOutside={false}
      // The secret is shown only once.
      closeOnEscape={!made}
    >
      {made ? (
        <Secret {...made} onClose={onClose} />
      ) : (
        <form onSubmit={save}>
          <Stack>
            <TextInput
              label={t.name}
              placeholder={t.nameExample}
              value={name}
              onChange={({ target }) => setName(target.value)}
              maxLength={120}
              pattern=".*\S.*"
              required
              data-autofocus
            />
            {!grant && (
              <Radio.Group label={t.kind} value={kind} onChange={chooseKind}>
                <Stack gap="xs" mt={6}>
                  <Radio value="key" label={t.kinds.key} description={t.keyIs} />
                  <Radio value="token" label={t.kinds.token} description={t.tokenIs} />
                </Stack>
              </Radio.Group>
            )}
            <RightsFields value={rights} onChange={setRights} library={LIBRARY_LEVELS[kind]} cards={kind !== 'token'} />
            <FormButtons
              action={grant ? words.save : t.create}
              disabled={Boolean(lackOf(rights))}
              loading={create.isPending || change.isPending}
            >
              <CancelButton onClick={onClose} />
            </FormButtons>
          </Stack>
        </form>
      )}
    </Modal>
  );
}
