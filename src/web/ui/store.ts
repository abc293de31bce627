import { useSyncExternalStore } from 'react';

/** A value that outlives the components which show it. */
export function createStore<Value>(value: Value) {
  const listeners = new Set<() => void>();
  const get = () => value;
  function subscribe(listener: () => void) {
    listeners.add(listener);
    return () => void listeners.delete(listener);
  }
  function set(next: Value) {
    value = next;
    for (const listener of listeners) listener();
  }
  return { get, set, useValue: () => useSyncExternalStore(subscribe, get) };
}
