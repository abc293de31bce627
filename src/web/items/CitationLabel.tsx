import { type Item, placeIn } from './item';
import css from './items.module.css';

/** On one line. Where that is too short, the title gives way before the page or the minute does. */
export function CitationLabel({ of }: { of: Pick<Item, 'title' | 'citation'> }) {
  const place = placeIn(of);
  return (
    <span className={css.citation}>
      <span>{of.title}</span>
      {place && <span>, {place}</span>}
    </span>
  );
}
