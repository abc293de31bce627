/** `index`, or the one before it if it would part the two halves of a character. */
export function wholeCharacter(text: string, index: number) {
  const unit = text.charCodeAt(index);
  return unit >= 0xdc00 && unit <= 0xdfff ? index - 1 : index;
}

/** The start of a text, in at most `most` UTF-16 units. */
export const clip = (text: string, most: number) => text.slice(0, wholeCharacter(text, most));
