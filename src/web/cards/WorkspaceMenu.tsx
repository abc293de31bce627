import { Button, Menu, Text } from '@mantine/core';
import { Check, ChevronDown, Plus } from 'lucide-react';
import { useSearchParams } from 'wouter';
import { useAction } from '../api/queries';
import { formatNumber } from '../language/format';
import { ask } from '../ui/dialogs';
import { cardWords as t } from './messages';
import { chooseWorkspace, useWorkspace } from './workspace';

export function WorkspaceMenu() {
  const { data: current, all } = useWorkspace();
  const [, setFilters] = useSearchParams();
  function choose({ workspaceId }: { workspaceId: string }) {
    // The decks and tags in the address are the last workspace's.
    setFilters({}, { replace: true });
    chooseWorkspace(workspaceId);
  }
  const add = useAction('POST /workspaces', { onSuccess: choose });
  async function create() {
    const field = { label: t.name };
    const name = await ask({ title: t.newWorkspace, message: t.aboutWorkspaces, action: t.create, field });
    if (name) add.mutate({ name });
  }
  return (
    <Menu position="bottom-start" width={280}>
      <Menu.Target>
        <Button
          variant="subtle"
          color="gray"
          size="compact-sm"
          fw={400}
          ml={-8}
          maw="100%"
          aria-label={`${t.workspace}: ${current?.name}`}
          rightSection={<ChevronDown size={14} />}
        >
          {current?.name}
        </Button>
      </Menu.Target>
      <Menu.Dropdown mah="60vh" style={{ overflowY: 'auto' }}>
        {all.map((each) => (
          <Menu.Item
            key={each.workspaceId}
            aria-current={each === current}
            leftSection={<Check size={16} opacity={each === current ? 1 : 0} />}
            rightSection={
              <Text span c="dimmed" size="xs">
                {formatNumber(each.cardCount)}
              </Text>
            }
            onClick={() => choose(each)}
          >
            {each.name}
          </Menu.Item>
        ))}
        <Menu.Divider />
        <Menu.Item leftSection={<Plus size={16} />} onClick={create}>
          {t.newWorkspace}
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}
