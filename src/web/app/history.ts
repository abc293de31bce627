import { useLayoutEffect } from 'react';
import { navigate } from 'wouter/use-browser-location';

let framed = false;

/** For the frame: a link to another page starts at its top, while the browser restores the place on the way back. */
export function usePageHistory() {
  useLayoutEffect(() => {
    framed = true;
    let path = location.pathname;
    const arrive = ({ type }: Event) => {
      if (type === 'pushState' && path !== location.pathname) scrollTo(0, 0);
      path = location.pathname;
    };
    // The router announces `pushState`.
    const events = ['pushState', 'popstate'];
    for (const name of events) addEventListener(name, arrive);
    return () => {
      for (const name of events) removeEventListener(name, arrive);
    };
  }, []);
}

/** Leaves the reader for the page that opened it. After a link from outside, that is the library. */
export const goBack = () => (framed ? history.back() : navigate('/'));
