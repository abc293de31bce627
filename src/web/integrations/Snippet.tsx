import { ActionIcon, Text, VisuallyHidden } from '@mantine/core';
import { useClipboard } from '@mantine/hooks';
import { Check, Copy } from 'lucide-react';
import { words } from '../language/words';
import css from './integrations.module.css';
import { t } from './messages';

/** Text to copy. Over plain http a browser has no clipboard to offer, so one click also selects it all. */
export function Snippet({ label, text, autoFocus }: { label: string; text: string; autoFocus?: boolean }) {
  const { copy, copied } = useClipboard();
  return (
    <figure className={css.snippet}>
      <Text component="figcaption" size="sm" mb={6}>
        {label}
      </Text>
      <div>
        <pre>{text}</pre>
        {navigator.clipboard && (
          <ActionIcon autoFocus={autoFocus} aria-label={t.copy} title={t.copy} onClick={() => copy(text)}>
            {copied ? <Check size={16} /> : <Copy size={16} />}
          </ActionIcon>
        )}
        <VisuallyHidden role="status">{copied && words.copied}</VisuallyHidden>
      </div>
    </figure>
  );
}
