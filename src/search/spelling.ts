const LETTERS = [...'abcdefghijklmnopqrstuvwxyz'];

/** In a shorter word, or one with digits, a single edit more often makes another word than a typo. */
export const repairable = (form: string) => /^[a-z]{4,24}$/.test(form);

/** Every spelling that is one deletion, swap, replacement or insertion away. */
export function neighbours(form: string): string[] {
  const found = new Set<string>();
  for (let at = 0; at <= form.length; at++) {
    const [before, rest] = [form.slice(0, at), form.slice(at)];
    found.add(before + rest.slice(1));
    found.add(before + rest.slice(1, 2) + rest.slice(0, 1) + rest.slice(2));
    for (const letter of LETTERS) found.add(before + letter + rest).add(before + letter + rest.slice(1));
  }
  found.delete(form);
  return [...found];
}
