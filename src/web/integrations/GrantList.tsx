import { ActionIcon, Badge, Box, Group, Menu, Text } from '@mantine/core';
import { Ban, Ellipsis, SlidersHorizontal } from 'lucide-react';
import { useAction } from '../api/queries';
import { formatDate, formatDateTime } from '../language/format';
import { confirm, openDialog } from '../ui/dialogs';
import { notify } from '../ui/notify';
import { GrantDialog } from './GrantDialog';
import { type Grant, hasEnded } from './grants';
import css from './integrations.module.css';
import { t } from './messages';
import { EVERYTHING } from './RightsFields';

function accessOf({ library, cards, scope }: Grant) {
  const narrowed =
    scope.types.length < EVERYTHING.types.length &&
    ` (${scope.types
      .map((type) => t.types[type])
      .join(', ')
      .toLowerCase()})`;
  const reading = `${t.reads} ${scope.only ? t.chosen(scope.only) : t.wholeLibrary}${narrowed || ''}`;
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

const line = (parts: (string | false)[]) => parts.filter(Boolean).join(' · ');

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
    <Menu>
      <Menu.Target>
        <ActionIcon aria-label={t.manage(name)}>
          <Ellipsis size={18} />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Item
          leftSection={<SlidersHorizontal size={16} />}
          onClick={() => openDialog((close) => <GrantDialog grant={grant} onClose={close} />)}
        >
          {t.changeAccess}
        </Menu.Item>
        <Menu.Item leftSection={<Ban size={16} />} c="var(--mantine-color-error)" onClick={askAndRevoke}>
          {t.revoke}
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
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
            <Text size="sm">{line(accessOf(grant))}</Text>
            <Text size="sm" c="dimmed">
              {line(datesOf(grant))}
            </Text>
          </Box>
          {!hasEnded(grant) && <Actions grant={grant} />}
        </li>
      ))}
    </ul>
  );
}
