/** The cards that cite a page, in the reader's side panel. */
export default function PageCards(_: { memoryId: string; page: number }) {
  return null;
}
