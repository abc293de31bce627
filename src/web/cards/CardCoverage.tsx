/** Which of a memory's pages have no cards yet, in the reader's side panel. `pages` is how many it has. */
export default function CardCoverage(_: { memoryId: string; pages: number; onOpenPage(page: number): void }) {
  return null;
}
