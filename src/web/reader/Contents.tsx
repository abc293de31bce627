import { NavLink, Text } from '@mantine/core';
import { useApi } from '../api/queries';
import { Loaded } from '../ui/Loaded';
import { notifyError } from '../ui/notify';
import { t } from './messages';
import { useReading } from './reading';

export interface Heading {
  title: string;
  depth: number;
  /** A PDF's bookmark learns its page only on demand, since that fetches a part of the file. */
  findPage(): Promise<number>;
}

/** The bookmarks of a PDF, or else the headings of the stored text. */
export function Contents({ bookmarks, onPage }: { bookmarks: Heading[]; onPage(page: number): void }) {
  const stored = useApi('GET /memories/:id/headings', useReading().edition);
  const list = (headings: Heading[]) =>
    headings.length ? (
      headings.map(({ title, depth, findPage }, index) => (
        <NavLink
          // biome-ignore lint/suspicious/noArrayIndexKey: titles repeat, and the list never changes order
          key={index}
          component="button"
          label={title}
          py={5}
          pl={8 + 14 * depth}
          c={depth ? 'dimmed' : undefined}
          onClick={() => findPage().then(onPage, notifyError)}
        />
      ))
    ) : (
      <Text size="sm" c="dimmed" ta="center" p="lg">
        {t.noContents}
      </Text>
    );
  if (bookmarks.length) return list(bookmarks);
  return (
    <Loaded query={stored}>
      {({ headings }) => list(headings.map(({ title, page }) => ({ title, depth: 0, findPage: async () => page })))}
    </Loaded>
  );
}
