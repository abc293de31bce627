export const CARD_FORMATS = ['apkg', 'csv', 'tsv'] as const;
export const LOSS_CODES = [
  'empty_front',
  'too_long',
  'broken_card',
  'image_occlusion',
  'missing_media',
  'unsupported_media',
  'script',
  'speech',
  'unknown_filter',
  'colour',
  'flag',
  'tags',
  'history',
  'extra_column',
  'bad_value',
] as const;
