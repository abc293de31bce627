import { memo, type ReactNode } from 'react';
import { Link } from 'wouter';
import { formatDate } from '../language/format';
import { ImportState } from './ImportState';
import css from './library.module.css';
import { MemoryMenu } from './MemoryMenu';
import { isImporting, type Memory } from './memory';
import { t } from './messages';
import { SourceIcon } from './SourceIcon';

export const ROW_HEIGHT = 68;

function facts(memory: Memory) {
  const { url, source, pages, unreadPages, createdAt, deletedAt } = memory;
  return [
    url ? new URL(url).hostname.replace(/^www\./, '') : source !== 'slides' && t.sources[source],
    pages > 0 && source === 'pdf' && t.pages(pages),
    pages > 0 && source === 'slides' && t.slides(pages),
    unreadPages.length > 0 && !isImporting(memory) && t.unread(unreadPages.length),
    formatDate(deletedAt ?? createdAt),
  ]
    .filter(Boolean)
    .join(' · ');
}

/** The row of a memory in the bin, which has only the `children` as its controls. */
export function BinnedRow({ memory, children }: { memory: Memory; children: ReactNode }) {
  return (
    <div className={css.row}>
      <SourceIcon source={memory.source} />
      <div className={css.about}>
        <span className={css.title}>{memory.title}</span>
        <div className={css.facts}>{facts(memory)}</div>
      </div>
      {children}
    </div>
  );
}

interface Props {
  memory: Memory;
  selected: boolean;
  onToggle(id: string): void;
}

export const MemoryRow = memo(function MemoryRow({ memory, selected, onToggle }: Props) {
  const { id, title, source, status, revision, collections } = memory;
  return (
    <div className={css.row}>
      <label className={css.choice}>
        <SourceIcon source={source} />
        <input type="checkbox" aria-label={t.select(title)} checked={selected} onChange={() => onToggle(id)} />
      </label>
      <div className={css.about}>
        {revision > 0 ? (
          <Link href={`/m/${id}`} className={css.title}>
            {title}
          </Link>
        ) : (
          <span className={css.title}>{title}</span>
        )}
        {status === 'ready' ? <div className={css.facts}>{facts(memory)}</div> : <ImportState memory={memory} />}
      </div>
      <div className={css.collections}>
        {collections.slice(0, 2).map((collection) => (
          <Link key={collection.id} href={`/?collection=${collection.id}`}>
            {collection.name}
          </Link>
        ))}
      </div>
      <MemoryMenu memory={memory} />
    </div>
  );
});
