const SETTLED_MS = 400;
const LONGEST_MS = 20_000;

/**
 * Keeps a scroller at the offset that `wanted` gives while the pages around it load and change size. It lets go
 * once the place is `final` and has stayed put for a moment, or as soon as the person takes over.
 */
export function holdScroll(scroller: HTMLElement, wanted: () => { offset: number; final: boolean }) {
  const hold = new AbortController();
  const began = performance.now();
  let movedAt = began;
  function align() {
    if (hold.signal.aborted) return;
    const [before, now] = [scroller.scrollTop, performance.now()];
    const { offset, final } = wanted();
    if (Math.abs(offset - before) > 1) scroller.scrollTop = offset;
    if (!final || scroller.scrollTop !== before) movedAt = now;
    if (now - movedAt > SETTLED_MS || now - began > LONGEST_MS) hold.abort();
    requestAnimationFrame(align);
  }
  for (const name of ['wheel', 'pointerdown', 'keydown']) {
    scroller.addEventListener(name, () => hold.abort(), { passive: true, signal: hold.signal });
  }
  requestAnimationFrame(align);
  return hold;
}
