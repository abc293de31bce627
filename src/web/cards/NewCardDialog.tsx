import { Modal } from '@mantine/core';

/** Makes a card that cites a passage of the reader. */
export default function NewCardDialog({ quote, onClose }: { passageId: string; quote: string; onClose(): void }) {
  return (
    <Modal opened onClose={onClose}>
      {quote}
    </Modal>
  );
}
