import { Text } from '@mantine/core';
import { memo } from 'react';
import { urlOf } from '../api/client';
import { Failure } from '../ui/Loaded';
import { t } from './messages';
import { PageScroller, type ViewProps } from './PageScroller';
import { PageText } from './PageText';
import css from './reader.module.css';
import { useBatch, useReading } from './reading';

const SECTION_HEIGHT = 420;
/** An article of ordinary length is then whole in the page, for the browser's own search and for screen readers. */
const OVERSCAN = 20;

const Section = memo(function Section({ number }: { number: number }) {
  const { memory, edition } = useReading();
  const { data, error, refetch } = useBatch(edition, number);
  const page = data?.pages.find((each) => each.number === number);
  if (!data || !page) {
    return <div style={{ height: SECTION_HEIGHT }}>{error && <Failure error={error} retry={refetch} />}</div>;
  }
  const label = { pdf: `${t.page} ${page.printedPage ?? number}`, slides: `${t.slide} ${number}` }[
    memory.source as string
  ];
  return (
    <div className={css.section} data-ready>
      {label && <div className={css.label}>{label}</div>}
      {data.mediaType.startsWith('image/') && (
        <img className={css.photo} src={urlOf('GET /memories/:id/original', edition)} alt={memory.title} />
      )}
      {page.text ? <PageText page={page} /> : <Text c="dimmed">{t.noText}</Text>}
    </div>
  );
});

/** Articles, documents, slides, transcripts and photos, and a PDF as text. */
export function TextView(props: ViewProps) {
  return (
    <PageScroller {...props} pageHeight={SECTION_HEIGHT} overscan={OVERSCAN}>
      {(number) => <Section number={number} />}
    </PageScroller>
  );
}
