import type { InfiniteData } from '@tanstack/react-query';
import type { Output } from '../api/client';
import { queryClient } from '../api/queries';
import type { Memory } from './memory';

type Listed = Output<'GET /memories'>;

/** Puts changed memories into the lists at once: reading a list again takes a call for each page scrolled through. */
export function showInLists(changed: Memory[]) {
  const byId = new Map(changed.map((memory) => [memory.id, memory]));
  const update = (page: Listed) => ({
    ...page,
    memories: page.memories.flatMap((listed) => {
      const memory = byId.get(listed.id) ?? listed;
      return memory.deletedAt === listed.deletedAt ? [memory] : [];
    }),
  });
  queryClient.setQueriesData<InfiniteData<Listed>>(
    { predicate: ({ queryKey: [route, , paged] }) => route === 'GET /memories' && paged === 'pages' },
    (lists) => lists && { ...lists, pages: lists.pages.map(update) },
  );
}
