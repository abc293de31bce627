import { Button, Menu, Text } from '@mantine/core';
import { CalendarCheck, Pencil, Plus, Trash2 } from 'lucide-react';
import { lazy } from 'react';
import { Link } from 'wouter';
import { useAction, useApi } from '../../api/queries';
import { factLine, formatDate } from '../../language/format';
import { words } from '../../language/words';
import { ActionsMenu } from '../../ui/ActionsMenu';
import { confirm, openDialog } from '../../ui/dialogs';
import { Loaded } from '../../ui/Loaded';
import row from '../../ui/row.module.css';
import { ExportItems, FilesMenu } from '../files/FilesMenu';
import { secondsUntil } from '../format';
import { cardWords } from '../messages';
import type { Deck, Queue, Workspace } from '../shapes';
import { TabbedPage } from '../TabbedPage';
import { inWorkspace } from '../workspace';
import { DeckDialog } from './DeckDialog';
import { t } from './messages';

const ExamDialog = lazy(() => import('./ExamDialog'));

interface Props {
  workspaceId: string;
  deck?: Deck;
}

const writeDeck = (props: Props) => openDialog((close) => <DeckDialog {...props} onClose={close} />);

function DeckItems({ workspaceId, deck }: Required<Props>) {
  const remove = useAction('DELETE /workspaces/:workspaceId/decks/:deckId');
  const plan = () => openDialog((close) => <ExamDialog workspaceId={workspaceId} deck={deck} onClose={close} />);
  async function askToDelete() {
    const question = { title: t.deleteDeck(deck.name), message: t.cardsStay, action: words.delete, danger: true };
    if (await confirm(question)) remove.mutate({ workspaceId, deckId: deck.id });
  }
  return (
    <>
      <Menu.Item leftSection={<Pencil size={16} />} onClick={() => writeDeck({ workspaceId, deck })}>
        {words.edit}
      </Menu.Item>
      <Menu.Item leftSection={<CalendarCheck size={16} />} onClick={plan}>
        {t.exam}
      </Menu.Item>
      <Menu.Item leftSection={<Trash2 size={16} />} onClick={askToDelete}>
        {words.delete}
      </Menu.Item>
      <Menu.Divider />
    </>
  );
}

/** Without a deck, the row of the whole workspace. */
function DeckRow({ workspaceId, deck, counts }: Props & { counts: Queue['counts'] }) {
  const name = deck?.name ?? cardWords.allCards;
  const query = deck ? `?deck=${deck.id}` : '';
  const exam = deck?.examAt && secondsUntil(deck.examAt) > 0 && t.examOn(formatDate(deck.examAt));
  const facts = [
    cardWords.count(counts.total),
    counts.due && cardWords.due(counts.due),
    counts.new && cardWords.new(counts.new),
  ];
  return (
    <div className={row.row}>
      <div className={row.about}>
        <Link href={`/cards${query}`} className={row.title}>
          {name}
        </Link>
        <div className={row.facts}>{factLine(facts)}</div>
        {exam && (
          <Text size="xs" c="var(--mantine-color-anchor)">
            {exam}
          </Text>
        )}
      </div>
      {counts.due + counts.new > 0 ? (
        <Button component={Link} href={`/review${query}`} variant="light" size="xs" aria-label={t.reviewDeck(name)}>
          {cardWords.review}
        </Button>
      ) : (
        <span className={row.facts}>{counts.total > 0 && t.upToDate}</span>
      )}
      <ActionsMenu label={t.actions(name)}>
        {deck && <DeckItems workspaceId={workspaceId} deck={deck} />}
        <ExportItems workspaceId={workspaceId} deck={deck} />
      </ActionsMenu>
    </div>
  );
}

function DecksPage({ workspace: { workspaceId } }: { workspace: Workspace }) {
  const query = useApi('GET /workspaces/:workspaceId/decks', { workspaceId });
  const actions = (
    <>
      <Button leftSection={<Plus size={18} />} onClick={() => writeDeck({ workspaceId })}>
        {t.newDeck}
      </Button>
      <FilesMenu workspaceId={workspaceId} />
    </>
  );
  return (
    <TabbedPage title={cardWords.decks} actions={actions}>
      <Loaded query={query}>
        {({ decks, all }) => (
          <>
            <Text c="dimmed" size="sm" mb={4}>
              {t.about}
            </Text>
            <DeckRow workspaceId={workspaceId} counts={all} />
            {decks.map((deck) => (
              <DeckRow key={deck.id} workspaceId={workspaceId} deck={deck} counts={deck} />
            ))}
          </>
        )}
      </Loaded>
    </TabbedPage>
  );
}

export default inWorkspace(DecksPage);
