import { Anchor, Button, Progress, Stack, Text } from '@mantine/core';
import { Link } from 'wouter';
import { useApi } from '../api/queries';
import css from './cards.module.css';
import { t } from './reader-messages';

/** 1, 2, 3, 7 as 1–3 and 7, so that a long book takes a few buttons. */
function runsOf(pages: number[]) {
  const starts = pages.filter((page, at) => pages[at - 1] !== page - 1);
  const ends = pages.filter((page, at) => pages[at + 1] !== page + 1);
  return starts.map((first, at) => ({ first, label: first === ends[at] ? `${first}` : `${first}–${ends[at]}` }));
}

interface Props {
  memoryId: string;
  /** How many the memory has. */
  pages: number;
  onOpenPage(page: number): void;
}

/** Which of a memory's pages have no cards yet, in the reader's side panel. */
export default function CardCoverage({ memoryId, pages, onOpenPage }: Props) {
  const { data } = useApi('GET /memories/:id/cards', { id: memoryId });
  if (!data?.total) return null;
  const covered = pages - data.pagesWithoutCards.length;
  return (
    <Stack gap="xs">
      <Text size="sm" fw={500}>
        {t.covered(covered, pages)}
      </Text>
      <Progress value={(100 * covered) / pages} size="sm" aria-label={t.covered(covered, pages)} />
      {covered < pages && (
        <>
          <Text c="dimmed" size="sm">
            {t.without}
          </Text>
          <ul className={css.pages} aria-label={t.without}>
            {runsOf(data.pagesWithoutCards).map(({ first, label }) => (
              <li key={first}>
                <Button
                  variant="default"
                  size="compact-sm"
                  fw={400}
                  aria-label={t.openPages(label)}
                  onClick={() => onOpenPage(first)}
                >
                  {label}
                </Button>
              </li>
            ))}
          </ul>
        </>
      )}
      <Anchor component={Link} href={`/cards?${new URLSearchParams({ memory: memoryId })}`} size="sm">
        {t.seeAll(data.total)}
      </Anchor>
    </Stack>
  );
}
