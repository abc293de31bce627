import { ActionIcon, Group, Progress, Text } from '@mantine/core';
import { Undo2 } from 'lucide-react';
import { navigate } from 'wouter/use-browser-location';
import { useFilters } from '../../ui/filters';
import { Loaded } from '../../ui/Loaded';
import { Page } from '../../ui/Page';
import { CardMenu } from '../CardMenu';
import { editCard } from '../edit/EditCard';
import { cardWords } from '../messages';
import type { Workspace } from '../shapes';
import { WorkspaceMenu } from '../WorkspaceMenu';
import { inWorkspace } from '../workspace';
import { AskedCard } from './AskedCard';
import { Ending } from './Ending';
import { useKeys } from './keys';
import { t } from './messages';
import css from './review.module.css';
import { ScopeChoice } from './ScopeChoice';
import { useSitting } from './sitting';

function ReviewPage({ workspace: { workspaceId } }: { workspace: Workspace }) {
  const [{ deck: deckId, tag }] = useFilters<{ deck: string; tag: string }>();
  const scope = { workspaceId, deckId, tags: tag && !deckId ? [tag] : undefined };
  const sitting = useSitting(scope);
  const { queue, asking, done, revealed, undo } = sitting;
  const card = queue.data?.card;
  useKeys({
    z: undo,
    e: () => card && editCard(workspaceId, card),
    o: () => revealed && card?.passage && navigate(`/r/${card.source?.ref}`),
  });
  return (
    <Page
      title={cardWords.review}
      subtitle={<WorkspaceMenu />}
      actions={<ScopeChoice workspaceId={workspaceId} />}
      width={800}
    >
      <Loaded query={queue}>
        {({ counts, ...rest }) => (
          <div className={css.sitting}>
            {(card || done.length > 0) && (
              <Group gap="xs" wrap="nowrap">
                <Text c="dimmed" size="sm" flex="none">
                  {cardWords.due(counts.due)} · {cardWords.new(counts.new)}
                </Text>
                <Progress
                  flex={1}
                  mx="xs"
                  size="xs"
                  aria-label={t.progress}
                  value={(100 * done.length) / (done.length + counts.due + counts.new || 1)}
                />
                <ActionIcon
                  title={t.undo}
                  aria-label={t.undo}
                  aria-keyshortcuts="Z"
                  disabled={!done.length}
                  bg="none"
                  onClick={undo}
                >
                  <Undo2 size={18} />
                </ActionIcon>
                {card && <CardMenu workspaceId={workspaceId} card={card} label={t.actions} />}
              </Group>
            )}
            {card && <AskedCard key={asking} card={card} sitting={sitting} />}
            <div role="status">{!card && <Ending queue={{ counts, ...rest }} done={done} scope={scope} />}</div>
          </div>
        )}
      </Loaded>
    </Page>
  );
}

export default inWorkspace(ReviewPage);
