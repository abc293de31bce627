import { Button, Text } from '@mantine/core';
import { Play } from 'lucide-react';
import { t } from './messages';
import { timestamp } from './paragraphs';
import css from './reader.module.css';
import { useReading } from './reading';

/** The server keeps every YouTube video under this one form of link. */
export const youtubeId = (url: string | null) => url?.match(/^https:\/\/www\.youtube\.com\/watch\?v=([\w-]{11})$/)?.[1];

export interface Playing {
  seconds: number;
  /** Tells a second request for the same moment from the first. */
  askedAt: number;
}

/** Nothing is asked of YouTube, not even a thumbnail, until the person presses play. */
export function Player({ videoId, playing }: { videoId: string; playing?: Playing }) {
  const { target, play } = useReading();
  const { seconds = 0 } = target;
  return (
    <div className={css.stage}>
      {playing ? (
        <iframe
          key={playing.askedAt}
          title={t.player}
          className={css.screen}
          src={`https://www.youtube-nocookie.com/embed/${videoId}?autoplay=1&rel=0&start=${Math.floor(playing.seconds)}`}
          allow="autoplay; encrypted-media; fullscreen; picture-in-picture"
          // YouTube refuses to play for a page that does not give its origin.
          referrerPolicy="strict-origin"
        />
      ) : (
        <div className={css.screen}>
          <Button size="md" radius="xl" leftSection={<Play size={18} />} onClick={() => play?.(seconds)}>
            {t.play(timestamp(seconds))}
          </Button>
          <Text size="xs" c="dark.1">
            {t.playHint}
          </Text>
        </div>
      )}
    </div>
  );
}
