import { clip } from '../../platform/text.js';

const MESSAGES = {
  empty_front: 'Cards left out because their front is blank',
  too_long: 'Cards left out because they are too long or too deeply nested',
  broken_card: 'Cards left out because their note or template is missing',
  image_occlusion: 'Image occlusion cards left out, since their masks cannot be drawn',
  missing_media: 'Images and sounds that cards name but the file does not hold',
  unsupported_media: 'Files that cards name but that are no image, sound or video',
  script: 'Cards imported without their scripts',
  speech: 'Cards imported without their text-to-speech',
  unknown_filter: "Cards imported without an add-on's filter",
  colour: 'Cards imported without the colours of their text',
  flag: 'Cards imported without their flag',
  tags: 'Cards imported without some tags, which were too many or too long',
  history: 'Cards with no full review log: the due date is kept, and memory is estimated',
  extra_column: 'Columns that were not used',
  bad_value: 'Rows imported as new cards, since their schedule could not be read',
  stray_line: 'Lines that are no card, such as a title',
};

export type LossCode = keyof typeof MESSAGES;
export const LOSS_CODES = Object.keys(MESSAGES) as [LossCode, ...LossCode[]];

const MOST_EXAMPLES = 5;
const EXAMPLE_LENGTH = 80;

/** What an import could not carry over: counted, with a few of each kind named. */
export class Losses {
  readonly #found = new Map<LossCode, { count: number; examples: Set<string> }>();

  add(code: LossCode, example: string) {
    const loss = this.#found.get(code) ?? { count: 0, examples: new Set() };
    this.#found.set(code, loss);
    loss.count++;
    if (loss.examples.size === MOST_EXAMPLES) return;
    loss.examples.add(clip(example.trim(), EXAMPLE_LENGTH).replace(/[\s\p{Cc}]+/gu, ' '));
  }

  list() {
    return [...this.#found].map(([code, { count, examples }]) => ({
      code,
      count,
      message: MESSAGES[code],
      examples: [...examples],
    }));
  }
}
