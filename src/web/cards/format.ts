import { locale } from '../language/language';

export const { timeZone } = Intl.DateTimeFormat().resolvedOptions();

const DAY = 86_400;
const UNITS = [
  ['year', 365 * DAY],
  ['month', 30.4 * DAY],
  ['day', DAY],
  ['hour', 3600],
] as const;

/** In the largest unit that it fills. Months and years keep a decimal, or two ratings would often read the same. */
function measure(seconds: number) {
  const [unit, size] = UNITS.find(([, size]) => seconds >= size * 0.99) ?? (['minute', 60] as const);
  return {
    unit,
    amount: size > DAY ? Math.round((seconds / size) * 10) / 10 : Math.max(1, Math.round(seconds / size)),
  };
}

/** "10 min", "3 days", "1.5 months". */
export function formatInterval(seconds: number) {
  const { unit, amount } = measure(seconds);
  return amount.toLocaleString(locale, { style: 'unit', unit, unitDisplay: unit === 'minute' ? 'short' : 'long' });
}

export const secondsUntil = (when: string) => (Date.parse(when) - Date.now()) / 1000;

const relative = new Intl.RelativeTimeFormat(locale);

/** "in 3 days". */
export function formatWait(until: string) {
  const { unit, amount } = measure(secondsUntil(until));
  return relative.format(Math.round(amount), unit);
}

export const formatShare = (share: number, maximumFractionDigits = 0) =>
  share.toLocaleString(locale, { style: 'percent', maximumFractionDigits });

/** A date such as 2030-01-31, which is the same day in every time zone. */
export const formatDay = (date: string, options: Intl.DateTimeFormatOptions = { dateStyle: 'medium' }) =>
  new Date(date).toLocaleDateString(locale, { ...options, timeZone: 'UTC' });
