import { iso } from '../../platform/clock.js';
import { firstWhere } from '../day.js';
import type { Scalar, Value } from './ast.js';
import { Fault } from './fault.js';

/** Between these, instants have four-digit years, and so sort as their text does. */
const FIRST_INSTANT = Date.parse('0000-01-01T00:00:00.000Z');
const LAST_INSTANT = Date.parse('9999-12-31T23:59:59.999Z');

const ELEMENT = /\s*(?:"((?:[^"\\]|\\.)*)"\s*|([^,"\s][^,"]*))(?:,|$)/gsy;

function braceElements(text: string) {
  const inside = /^\{(.*)\}$/s.exec(text.trim())?.[1]?.trim();
  if (inside === undefined || inside.endsWith(',')) return undefined;
  const elements = [...inside.matchAll(ELEMENT)];
  if (elements.reduce((length, [whole]) => length + whole.length, 0) < inside.length) return undefined;
  return elements.map(([, inQuotes, bare = '']) => inQuotes?.replace(/\\(["\\])/g, '$1') ?? bare.trim());
}

export function arrayOf(value: Value, column: string): string[] {
  if (value.kind === 'array') return value.items;
  const text = value.kind === 'braces' ? value.braces : value.kind === 'scalar' && value.value;
  const elements = typeof text === 'string' && braceElements(text);
  if (elements) return elements;
  throw new Fault(value, `${column} takes an array of strings, such as ('a', 'b'), ('a') or ().`);
}

/** `NOW()` stands for its instant's text. */
export function scalarOf(value: Value, column: string, now: number): Scalar {
  if (value.kind === 'scalar') return value.value;
  if (value.kind === 'now') return iso(Math.min(LAST_INSTANT, Math.max(FIRST_INSTANT, now + value.shift)));
  throw new Fault(
    value,
    `${column} takes one value, not an array. To test for several, write ${column} IN ('a', 'b').`,
  );
}

/** The instant whose text this is, exactly. */
export function exactInstant(text: string) {
  const time = Date.parse(text);
  return time >= FIRST_INSTANT && time <= LAST_INSTANT && iso(time) === text ? time : undefined;
}

/** Spellings whose order as text is not their order in time: a space for the T, or a zone other than Z. */
const OTHER_SPELLING = /^(\d{4}-\d\d-\d\d)(?: |T(?=.*[+-]))(\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:\d\d)?$/;

/**
 * Instants compare with text as text, so that `created_at > '2030-01'` works. This gives the first instant that sorts
 * after the text, or with `orEqual` not before it, so that the comparison can use an index of numbers.
 */
export function firstInstantAfter(text: string, orEqual: boolean) {
  const [, date, time, zone = 'Z'] = OTHER_SPELLING.exec(text) ?? [];
  const exact = date ? Date.parse(`${date}T${time}${zone}`) : exactInstant(text);
  if (exact !== undefined && !Number.isNaN(exact)) return orEqual ? exact : exact + 1;
  const key = text.toUpperCase();
  return firstWhere(FIRST_INSTANT, LAST_INSTANT + 1, (instant) => iso(instant) > key);
}
