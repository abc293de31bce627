import { locale } from './language';

const numbers = new Intl.NumberFormat(locale);
const dates = new Intl.DateTimeFormat(locale, { dateStyle: 'medium' });
const moments = new Intl.DateTimeFormat(locale, { dateStyle: 'medium', timeStyle: 'short' });

export const formatNumber = (value: number) => numbers.format(value);
export const formatDate = (when: string | number | Date) => dates.format(new Date(when));
export const formatDateTime = (when: string | number | Date) => moments.format(new Date(when));

/** "1 page", "1,200 pages". */
export const counted = (count: number, one: string, many: string) =>
  `${formatNumber(count)} ${count === 1 ? one : many}`;

/** "PDF · 12 pages": those of the facts that apply. */
export const factLine = (facts: (string | number | boolean | null | undefined)[]) => facts.filter(Boolean).join(' · ');
