import { useDebouncedCallback, useWindowEvent } from '@mantine/hooks';
import { useEffect, useRef, useState } from 'react';
import { type Span, wholeWords } from './spans';

interface Selectable {
  page: number;
  text: string;
  /** For an element that shows other characters than the stored `text`. */
  toStored?(shown: Span): Span | undefined;
}

export interface Selected {
  /** An item or a card stands on one page: the first that the selection touches. */
  page: number;
  /** Absent for words that the stored text leaves out, such as a running header. */
  span?: Span;
  quote: string;
  /** Of all the pages touched. */
  wholeQuote: string;
  range: Range;
}

const selectables = new Map<Element, Selectable>();

/** A ref for an element whose `[data-start]` descendants each hold one text node, which begins at that offset. */
export const selectable = (about: Selectable) => (element: HTMLDivElement) => {
  selectables.set(element, about);
  return () => void selectables.delete(element);
};

function shownSpan(element: Element, range: Range): Span | undefined {
  const spans = [...element.querySelectorAll<HTMLElement>('[data-start]')].flatMap(({ firstChild: text, dataset }) => {
    if (!(text instanceof Text) || !range.intersectsNode(text)) return [];
    const start = Number(dataset.start) + (text === range.startContainer ? range.startOffset : 0);
    const end = Number(dataset.start) + (text === range.endContainer ? range.endOffset : text.length);
    return start < end ? [{ start, end }] : [];
  });
  return spans[0] && { start: spans[0].start, end: (spans.at(-1) as Span).end };
}

/** The browser's selection, as a place in the stored text. */
function readSelection(): Selected | undefined {
  const selection = getSelection();
  if (!selection?.rangeCount || selection.isCollapsed) return undefined;
  const range = selection.getRangeAt(0).cloneRange();
  const touched = [...selectables].filter(([element]) => range.intersectsNode(element));
  const parts = touched
    .flatMap(([element, { page, text, toStored }]) => {
      const shown = shownSpan(element, range);
      const stored = shown && toStored ? toStored(shown) : shown;
      const span = stored && wholeWords(text, stored);
      return span ? [{ page, span, quote: text.slice(span.start, span.end) }] : [];
    })
    .sort((a, b) => a.page - b.page);
  if (parts[0]) return { ...parts[0], wholeQuote: parts.map(({ quote }) => quote).join('\n'), range };
  const quote = selection.toString().trim();
  return touched[0] && quote ? { page: touched[0][1].page, quote, wholeQuote: quote, range } : undefined;
}

/** The selection once it has settled: not while the mouse still drags, and anew after a scroll. */
export function useSelected() {
  const [selected, setSelected] = useState<Selected>();
  const dragging = useRef(false);
  const settle = useDebouncedCallback(() => setSelected(dragging.current ? undefined : readSelection()), 80);
  useWindowEvent('pointerdown', ({ pointerType, target }) => {
    dragging.current = pointerType === 'mouse' && !(target as Element).closest('[role=toolbar]');
  });
  useWindowEvent('pointerup', () => {
    dragging.current = false;
    settle();
  });
  useEffect(() => {
    const events = ['selectionchange', 'scroll'];
    for (const name of events) document.addEventListener(name, settle, true);
    return () => {
      for (const name of events) document.removeEventListener(name, settle, true);
    };
  }, [settle]);
  return [selected, setSelected] as const;
}
