import { readType } from '../connectors/library/wire.js';
import { perform } from '../connectors/operation.js';
import { createItem } from '../connectors/owner/items.js';
import { LembraError } from '../platform/errors.js';
import { type Options, print } from './output.js';
import { asUser } from './session.js';

export async function addNote(flags: Options & { type: string; page?: number }, memoryId: string, text: string) {
  const type = readType(flags.type);
  if (type === 'content') throw new LembraError('invalid_argument', '--type takes nota, ideia, duvida or acao.');
  await asUser(flags, async (services, owner) => {
    const { id, citation } = await perform(services, owner, createItem, { memoryId, text, type, page: flags.page });
    print(flags, { item_id: id }, `Added ${id} to ${citation.label}`);
  });
}
