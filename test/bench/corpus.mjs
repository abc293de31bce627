import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const SMALL_WORDS = 'the of and in to a is was for that what on as with by de o que e do da em um para com'.split(' ');
const SYLLABLES = [...'bcdfglmnprstvz'].flatMap((consonant) => [...'aeiou'].map((vowel) => consonant + vowel));
const VOCABULARY = 200_000;
const PAGES_A_BOOK = 400;

export function seeded(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return state / 2 ** 32;
  };
}

const spell = (rank) => SYLLABLES[rank % 70] + (rank < 70 ? 'k' : spell(Math.floor(rank / 70)));

/** Text with the statistics of prose: two words in five are small ones, and the rest follow Zipf's law around a page's topic. */
function madeUpPage(random) {
  const pick = (list) => list[Math.floor(random() * list.length)];
  const content = () => spell(Math.floor(30 * (VOCABULARY / 30) ** random()) - 30);
  const topic = Array.from({ length: 12 }, content);
  const word = () => (random() < 0.4 ? pick(SMALL_WORDS) : random() < 0.2 ? pick(topic) : content());
  const sentence = () => Array.from({ length: 10 + Math.floor(random() * 20) }, word).join(' ');
  return Array.from({ length: 15 }, () => `${sentence().replace(/./, (first) => first.toUpperCase())}.`).join(' ');
}

/** Books of pages that come to about `chunks` chunks of 600 characters: made up, or cut from the `.txt` files of a folder, over and over. */
export function* books(chunks, { folder, seed = 1 } = {}) {
  const random = seeded(seed);
  const texts = folder ? readdirSync(folder).filter((name) => name.endsWith('.txt')) : [];
  const real = texts.flatMap(
    (name) =>
      readFileSync(join(folder, name), 'utf8')
        .replaceAll('\f', ' ')
        .match(/.{1,1700}(?=\s|$)/gs) ?? [],
  );
  let made = 0;
  const page = () =>
    real.length ? `${real[made++ % real.length]} Copy ${seed}-${Math.floor(made / real.length)}.` : madeUpPage(random);
  for (let characters = 0; characters < chunks * 540; ) {
    const pages = Array.from({ length: PAGES_A_BOOK }, page);
    characters += pages.join('').length;
    yield pages;
  }
}

/** A question about a page: about half of the words of one of its sentences, and one word from elsewhere. */
export function question(pages, random) {
  const pick = (list) => list[Math.floor(random() * list.length)];
  const words = () => pick(pick(pages).split('. ')).match(/[\p{L}\p{N}]+/gu) ?? ['it'];
  return `What is the ${[
    ...words()
      .filter(() => random() < 0.5)
      .slice(0, 10),
    pick(words()),
  ].join(' ')}?`;
}
