import { useVirtualizer } from '@tanstack/react-virtual';
import { type MouseEvent, type ReactNode, useCallback, useEffect, useEffectEvent, useRef } from 'react';
import { openItem } from '../items/ItemDialog';
import { holdScroll } from './hold';
import { t } from './messages';
import css from './reader.module.css';
import { useReading } from './reading';

export interface ViewProps {
  total: number;
  onPage(page: number): void;
}

interface Props extends ViewProps {
  /** A guess, until a page has been measured. */
  pageHeight: number;
  minWidth?: number;
  overscan: number;
  /** A page's element gets `data-ready` once its text and marks are in place. */
  children(page: number): ReactNode;
}

/** Browsers cap an element's height, so of a longer work only this many pages around the target are in reach. */
const MOST_PAGES = 6000;
/** The share of the height at which a cited passage is put, and at which the current page is read off. */
const EYE_LEVEL = 0.3;

/** The pages of any view, of which only those near the screen exist. It goes to each new target. */
export function PageScroller({ total, onPage, pageHeight, minWidth, overscan, children }: Props) {
  const { target, items } = useReading();
  const ref = useRef<HTMLElement>(null);
  const hold = useRef<AbortController>(null);
  /** The page at the top of the screen, and how far down it, once the person has scrolled. */
  const scrolledTo = useRef<{ index: number; share: number }>(null);
  const count = Math.min(total, MOST_PAGES);
  const first = Math.max(1, Math.min(target.page - MOST_PAGES / 2, total - count + 1));
  const virtualizer = useVirtualizer({
    count,
    overscan,
    getScrollElement: () => ref.current,
    getItemKey: useCallback((index: number) => index + first, [first]),
    estimateSize: () => pageHeight,
    initialOffset: () => (target.page - first) * pageHeight,
    paddingStart: 16,
    paddingEnd: 96,
  });

  const wanted = useEffectEvent((scroller: HTMLElement) => {
    const { index, share } = scrolledTo.current ?? { index: Math.min(target.page, total) - first, share: 0 };
    const { start = 0, size = 0 } = virtualizer.measurementsCache[index] ?? {};
    const page = scroller.querySelector(`[data-index="${index}"] [data-ready]`);
    const cited = !scrolledTo.current && page?.querySelector('[data-cited]');
    if (!cited) return { offset: index || share ? start + share * size : 0, final: Boolean(page) };
    const below = cited.getBoundingClientRect().top - scroller.getBoundingClientRect().top;
    return { offset: scroller.scrollTop + below - EYE_LEVEL * scroller.clientHeight, final: true };
  });
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new target takes the place of where the person had scrolled
  useEffect(() => {
    scrolledTo.current = null;
  }, [target]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: both a new target and a zoom move the place to hold
  useEffect(() => {
    const scroller = ref.current as HTMLElement;
    virtualizer.measure();
    scroller.scrollLeft = (scroller.scrollWidth - scroller.clientWidth) / 2;
    hold.current = holdScroll(scroller, () => wanted(scroller));
    return () => hold.current?.abort();
  }, [target, pageHeight]);
  useEffect(() => ref.current?.focus({ preventScroll: true }), []);

  function follow({ scrollTop, clientHeight }: HTMLElement) {
    const top = virtualizer.getVirtualItemForOffset(scrollTop);
    if (!top || !hold.current?.signal.aborted) return;
    scrolledTo.current = { index: top.index, share: (scrollTop - top.start) / top.size };
    onPage(first + (virtualizer.getVirtualItemForOffset(scrollTop + EYE_LEVEL * clientHeight) ?? top).index);
  }
  function openMarked({ clientX, clientY }: MouseEvent) {
    // On a PDF page, the marks lie beneath the text layer.
    const mark = document.elementsFromPoint(clientX, clientY).find((element) => element.matches('[data-item]'));
    const item = items.find(({ id }) => id === mark?.getAttribute('data-item'));
    if (item && getSelection()?.isCollapsed) openItem(item);
  }
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the side panel reaches the same items by keyboard
    <section
      ref={ref}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
      tabIndex={0}
      aria-label={t.pages}
      className={css.scroller}
      onScroll={(event) => follow(event.currentTarget)}
      onClick={openMarked}
    >
      <div className={css.pages} style={{ height: virtualizer.getTotalSize(), minWidth }}>
        {virtualizer.getVirtualItems().map(({ key, index, start }) => (
          <div key={key} ref={virtualizer.measureElement} data-index={index} data-page={key} style={{ top: start }}>
            {children(index + first)}
          </div>
        ))}
      </div>
    </section>
  );
}
