/** Where a cue starts: its offset in the page's text, and its second in the video. */
export type Cue = [offset: number, seconds: number];

/** A page as an extractor gives it. The text is NFC with no NUL; a line break parts its paragraphs. */
export interface Page {
  text: string;
  /** The number printed on it, where that differs from its place. */
  label?: string;
  /** The heading or chapter that it lies under. */
  heading?: string;
  /** The `id` of that heading in a web page. */
  anchor?: string;
  cues?: Cue[];
  /** The page is a picture of text. Its `text` is empty until OCR has read it. */
  needsOcr?: boolean;
}
