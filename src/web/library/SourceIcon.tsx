import { BookOpen, FileText, Globe, Presentation, SquarePlay, Type } from 'lucide-react';
import css from './library.module.css';
import type { Source } from './memory';
import { t } from './messages';

const ICONS = { pdf: FileText, video: SquarePlay, web: Globe, slides: Presentation, document: BookOpen, text: Type };

export function SourceIcon({ source }: { source: Source }) {
  const Icon = ICONS[source];
  return (
    <span className={css.source} data-source={source} role="img" aria-label={t.sources[source]}>
      <Icon size={19} />
    </span>
  );
}
