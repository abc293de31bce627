import { Text } from '@mantine/core';
import { Activity, type ReactNode, useEffect, useRef } from 'react';
import { formatInterval } from '../format';
import { Passage } from '../Passage';
import type { AskedCard as Card } from '../shapes';
import { CardText } from '../text/CardText';
import { useKeys } from './keys';
import { t } from './messages';
import css from './review.module.css';
import type { Rating, Sitting } from './sitting';

const RATINGS: Rating[] = ['Again', 'Hard', 'Good', 'Easy'];
const PLAYERS = 'audio, video';

/** A word or a phrase, which looks lost in the corner of a large card. */
const isShort = (text: string) => text.length <= 80 && !text.includes('\n');

/** A browser may refuse to play before the first click or key, and the player's own button then remains. */
function playSound(side?: Element | null) {
  const player = side?.querySelector<HTMLMediaElement>(PLAYERS);
  if (!player) return;
  for (const other of document.querySelectorAll<HTMLMediaElement>(PLAYERS)) other.pause();
  player.currentTime = 0;
  player.play().catch(() => {});
}

/** Takes the focus as it appears, so that a screen reader reads it and Space goes on. */
function Side({ label, className, children }: { label: string; className?: string; children: ReactNode }) {
  const side = useRef<HTMLElement>(null);
  useEffect(() => {
    side.current?.focus({ preventScroll: true });
    side.current?.scrollIntoView({ block: 'nearest' });
    playSound(side.current);
  }, []);
  return (
    <section ref={side} tabIndex={-1} aria-label={label} className={className}>
      {children}
    </section>
  );
}

export function AskedCard({ card, sitting: { revealed, reveal, rate, busy } }: { card: Card; sitting: Sitting }) {
  const sides = useRef<HTMLElement>(null);
  const goOn = () => (revealed ? rate('Good') : reveal());
  function replay() {
    const [question, answer] = sides.current?.children ?? [];
    playSound(revealed && answer?.querySelector(PLAYERS) ? answer : question);
  }
  useKeys({
    ' ': goOn,
    enter: goOn,
    r: replay,
    ...Object.fromEntries(RATINGS.map((rating, at) => [at + 1, () => rate(rating)])),
  });
  return (
    <>
      <article
        ref={sides}
        className={css.card}
        data-short={(isShort(card.frontText) && isShort(card.backText) && !card.passage) || undefined}
      >
        <Side label={t.question} className={css.front}>
          <CardText text={card.frontText} />
        </Side>
        {/* Made ready while hidden, so that its images and formulas are there when it shows. */}
        <Activity mode={revealed ? 'visible' : 'hidden'}>
          <Side label={t.answer} className={css.back}>
            <CardText text={card.backText} />
            {card.source && card.passage && (
              <Passage text={card.passage.text} place={{ id: card.source.ref, label: card.passage.citation.label }} />
            )}
          </Side>
        </Activity>
      </article>
      <div className={css.controls} aria-busy={busy}>
        {revealed ? (
          RATINGS.map((rating, at) => (
            <button
              key={rating}
              type="button"
              data-rating={rating}
              aria-keyshortcuts={`${at + 1}`}
              onClick={() => rate(rating)}
            >
              <b>{t.ratings[rating]}</b> <small>{formatInterval(card.intervals[rating])}</small>
              <kbd aria-hidden>{at + 1}</kbd>
            </button>
          ))
        ) : (
          <button type="button" className={css.reveal} aria-keyshortcuts="Space" onClick={reveal}>
            <b>{t.showAnswer}</b>
          </button>
        )}
        <Text c="dimmed" size="xs" className={css.keys}>
          {t.keys}
        </Text>
      </div>
    </>
  );
}
