export const LANGUAGES = { pt: 'Português', en: 'English' } as const;
export type Language = keyof typeof LANGUAGES;

const STORED = 'lembra-language';
const wanted = [localStorage.getItem(STORED) ?? '', ...navigator.languages];

/** The person's choice, else the first of the browser's languages that Lembra speaks. It holds until the page reloads. */
export const language = (wanted.map((tag) => tag.slice(0, 2)).find((tag) => tag in LANGUAGES) ?? 'en') as Language;

/** The browser's regional variety of that language, for dates and numbers. */
export const locale = navigator.languages.find((tag) => tag.startsWith(language)) ?? language;

export function chooseLanguage(chosen: Language) {
  localStorage.setItem(STORED, chosen);
  location.reload();
}

/** A feature's texts in the language in use. The compiler refuses a Portuguese set that lacks one of the English set. */
export const messages = <Texts>(all: { en: Texts; pt: NoInfer<Texts> }): Texts => all[language];
