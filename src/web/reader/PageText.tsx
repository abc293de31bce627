import { useMemo } from 'react';
import { t } from './messages';
import { paragraphsOf, timestamp } from './paragraphs';
import css from './reader.module.css';
import { markAttributes, type StoredPage, useMarks, useReading } from './reading';
import { selectable } from './selection';
import { pieces, type Span } from './spans';

function Time({ seconds }: { seconds: number }) {
  const { play } = useReading();
  const time = timestamp(seconds);
  if (!play) return <span className={css.time}>{time}</span>;
  return (
    <button type="button" className={css.time} aria-label={t.play(time)} onClick={() => play(seconds)}>
      {time}
    </button>
  );
}

/** A page's stored text with its marks. It is only ever React text, so nothing that was imported becomes markup. */
export function PageText({ page }: { page: StoredPage }) {
  const { number, text, heading } = page;
  const marks = useMarks(number);
  const ref = useMemo(() => selectable({ page: number, text }), [number, text]);
  const paragraphs = paragraphsOf(page);
  // Headings in a row share a section, which the last of them names.
  const lastHeading = paragraphs.slice(0, 4).findIndex(({ start, end }) => text.slice(start, end) === heading);
  const marked = (span: Span) =>
    pieces(span, marks).map(({ start, end, marks: covering }) => {
      const Piece = covering.length ? 'mark' : 'span';
      return (
        <Piece key={start} data-start={start} {...markAttributes(covering)}>
          {text.slice(start, end)}
        </Piece>
      );
    });
  return (
    <div ref={ref} className={css.text}>
      {paragraphs.map(({ seconds, cells, ...span }, index) => {
        const Tag = index <= lastHeading ? 'h2' : 'p';
        return (
          <Tag key={span.start} dir="auto" className={cells && css.cells}>
            {seconds !== undefined && <Time seconds={seconds} />}
            {cells?.map((cell) => <span key={cell.start}>{marked(cell)}</span>) ?? marked(span)}
          </Tag>
        );
      })}
    </div>
  );
}
