import { expect, test } from 'vitest';
import { cite } from '../../src/library/citation.js';

const memory = (source, url: string | null = null) => ({ title: 'Obra', source, url, first_printed_page: null });
const page = (more = {}) => ({ number: 72, label: null, heading: null, anchor: null, cues: null, text: '', ...more });
const at = (from, on, span?, quotes = true) => cite('https://lembra.test', from, { id: 'x', page: on, span, quotes });

test('a PDF is cited by its printed page, and linked by its physical one', () => {
  expect(at(memory('pdf', 'https://site.test/a.pdf'), page({ label: '44' }))).toEqual({
    label: 'Obra, p. 44',
    page: 72,
    printedPage: '44',
    url: 'https://site.test/a.pdf#page=72',
    link: 'https://lembra.test/r/x',
  });
  expect(at(memory('pdf'), page({ label: '72' })).printedPage).toBeUndefined();
});

test('slides are cited by number, documents by heading, videos by the cue where the text begins', () => {
  expect(at(memory('slides'), page()).label).toBe('Obra, slide 72');
  expect(at(memory('document'), page({ heading: 'Métodos' })).label).toBe('Obra, Métodos');
  const timed = page({ cues: '[[0,2467.5],[10,3725]]' });
  expect(at(memory('video'), timed, { start: 9, end: 20 })).toMatchObject({ label: 'Obra, 41:07', seconds: 2467.5 });
  expect(at(memory('video'), timed, { start: 10, end: 20 }).label).toBe('Obra, 1:02:05');
});

test('a web page is linked at the passage, unless its words are out of scope', () => {
  const text = 'Guarda-chuva, capa & bota são úteis.\nLeve tudo quando o céu escurecer';
  const args = [
    memory('web', 'https://site.test/a'),
    page({ text, heading: 'Chuva', anchor: 'chuva' }),
    { start: 0, end: text.length },
  ] as const;
  expect(at(...args).url).toBe(
    'https://site.test/a#chuva:~:text=Guarda%2Dchuva%2C%20capa%20%26%20bota,quando%20o%20c%C3%A9u%20escurecer',
  );
  expect(at(...args, false)).toMatchObject({ label: 'Obra', url: 'https://site.test/a' });
});
