import { Button, Group, Stack } from '@mantine/core';
import { useAction } from '../../api/queries';
import { words } from '../../language/words';
import { ask, confirm } from '../../ui/dialogs';
import { Block } from '../Block';
import { cardWords } from '../messages';
import type { Workspace } from '../shapes';
import { TabbedPage } from '../TabbedPage';
import { inWorkspace } from '../workspace';
import { Fit } from './Fit';
import { t } from './messages';
import { SchedulerForm } from './SchedulerForm';

function SettingsPage({ workspace }: { workspace: Workspace }) {
  const { workspaceId, name, cardCount } = workspace;
  const change = useAction('PATCH /workspaces/:workspaceId');
  const remove = useAction('DELETE /workspaces/:workspaceId', { refreshes: ['GET /workspaces'] });
  async function rename() {
    const typed = await ask({
      title: t.rename,
      action: words.save,
      field: { label: cardWords.name, defaultValue: name },
    });
    if (typed) change.mutate({ workspaceId, name: typed });
  }
  async function askToDelete() {
    const message = t.deleteWarning(cardWords.count(cardCount));
    if (await confirm({ title: t.deleteQuestion(name), message, action: words.delete, danger: true })) {
      remove.mutate({ workspaceId });
    }
  }
  return (
    <TabbedPage title={cardWords.settings}>
      <Stack>
        <Block title={t.scheduler} about={t.aboutScheduler}>
          <SchedulerForm workspace={workspace} />
        </Block>
        <Block title={t.fitTitle} about={t.aboutFit}>
          <Fit workspaceId={workspaceId} />
        </Block>
        <Block title={cardWords.workspace} about={cardWords.aboutWorkspaces}>
          <Group gap="xs">
            <Button variant="default" onClick={rename}>
              {t.rename}
            </Button>
            <Button variant="light" color="red" loading={remove.isPending} onClick={askToDelete}>
              {t.deleteWorkspace}
            </Button>
          </Group>
        </Block>
      </Stack>
    </TabbedPage>
  );
}

export default inWorkspace(SettingsPage);
