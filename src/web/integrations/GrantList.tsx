import { Badge, Box, Group, Menu, Text } from '@mantine/core';
import { Ban, SlidersHorizontal } from 'lucide-react';
import { useAction } from '../api/queries';
import { factLine, formatDate, formatDateTime } from '../language/format';
import { ActionsMenu } from '../ui/ActionsMenu';
import { confirm, openDialog } from '../ui/dialogs';
import { notify } from '../ui/notify';
import { GrantDialog } from './GrantDialog';
import { type Grant, hasEnded } from './grants';
import css from './integrations.module.css';
import { t } from './messages';
import { EVERYTHING } from './rights';

function accessOf({ library, cards, scope }: Grant) {
  const types = scope.types.map((type) => t.types[type].toLowerCase());
  const narrowed = types.length < EVERYTHING.types.length ? ` (${types.join(', ')})` : '';
  const reading = `${t.reads} ${scope.only ? t.chosen(scope.only) : t.wholeLibrary}${narrowed}`;
  return [{ none: '', read: reading, write: t.editsLibrary }[library], t.cardAccess[cards]];
}

function datesOf(grant: Grant) {
  const { lastUsedAt, revokedAt, expiresAt } = grant;
  const ended = hasEnded(grant);
  const use = lastUsedAt ? t.lastUsed(formatDateTime(lastUsedAt)) : !ended && t.awaitingFirstCall;
  if (revokedAt) return [use, t.revokedOn(formatDate(revokedAt))];
  if (!expiresAt) return [use, t.noExpiry];
  const expiry = ended ? t.expiredOn : grant.kind === 'oauth' ? t.expiresIfIdle : t.expiresOn;
  return [use, expiry(formatDate(expiresAt))];
}

function Actions({ grant }: { grant: Grant }) {
  const { id, name } = grant;
  const revoke = useAction('DELETE /grants/:id', {
    refreshes: ['GET /grants'],
    onSuccess: () => notify(t.revoked(name)),
  });
  async function askAndRevoke() {
    if (await confirm({ title: t.revokeTitle(name), message: t.revokeLead, action: t.revoke, danger: true }))
      revoke.mutate({ id });
  }
  return (
    <ActionsMenu label={t.manage(name)}>
      <Menu.Item
        leftSection={<SlidersHorizontal size={16} />}
        onClick={() => openDialog((close) => <GrantDialog grant={grant} onClose={close} />)}
      >
        {t.changeAccess}
      </Menu.Item>
      <Menu.Item leftSection={<Ban size={16} />} c="var(--mantine-color-error)" onClick={askAndRevoke}>
        {t.revoke}
      </Menu.Item>
    </ActionsMenu>
  );
}

export function GrantList({ grants }: { grants: Grant[] }) {
  return (
    <ul className={css.rows}>
      {grants.map((grant) => (
        <li key={grant.id}>
          <Box flex={1} miw={0}>
            <Group gap="xs">
              <Text fw={600} miw={0}>
                {grant.name}
              </Text>
              <Badge color="gray">{t.kinds[grant.kind]}</Badge>
            </Group>
            <Text size="sm">{factLine(accessOf(grant))}</Text>
            <Text size="sm" c="dimmed">
              {factLine(datesOf(grant))}
            </Text>
          </Box>
          {!hasEnded(grant) && <Actions grant={grant} />}
        </li>
      ))}
    </ul>
  );
}
