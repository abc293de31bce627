import { z } from 'zod';
import { exportCardFile } from '../../cards/files/export.js';
import { importCardFile } from '../../cards/files/import.js';
import { LOSS_CODES } from '../../cards/files/losses.js';
import { openMedia } from '../../cards/files/media.js';
import { CARD_FORMATS } from '../../cards/files/parcel.js';
import { OutgoingFile, ReceivedFile } from '../../platform/files/transfer.js';
import { inWorkspace, uuid } from '../cards/arguments.js';
import { within } from '../cards/owner/shapes.js';
import { operation } from '../operation.js';

const importCards = operation({
  name: 'import_cards',
  route: 'POST /workspaces/:workspaceId/import',
  description: 'Adds the cards of an Anki package, or of a CSV or TSV file. Those already here are skipped.',
  permission: 'cards:write',
  input: within({ file: z.instanceof(ReceivedFile) }),
  output: z.object({
    imported: z.int(),
    skipped: z.int().describe('Duplicates, and cards that could not be made'),
    duplicates: z.int(),
    reviews: z.int().describe('Past reviews that came with the new cards'),
    losses: z
      .array(
        z.object({
          code: z.enum(LOSS_CODES),
          count: z.int(),
          message: z.string(),
          examples: z.array(z.string()).describe('A few of the cards, files, columns or lines concerned'),
        }),
      )
      .describe('What could not be carried over'),
  }),
  run: inWorkspace((opened, { file }) => importCardFile(opened, opened.workspace, file)),
});

/** Importing and exporting cards, and their images and sound. */
export const cardFileOperations = [
  importCards,
  operation({
    name: 'export_cards',
    route: 'GET /workspaces/:workspaceId/export',
    description: 'Downloads the cards of a workspace, or of one deck, with their tags and schedules.',
    permission: 'cards:read',
    input: within({ format: z.enum(CARD_FORMATS).default('apkg'), deckId: uuid.optional() }),
    output: z.instanceof(OutgoingFile),
    run: inWorkspace(async (opened, wanted) => (await exportCardFile(opened, opened.workspace, wanted)).file),
  }),
  operation({
    name: 'get_card_media',
    route: 'GET /media/:hash',
    description: 'Downloads an image or a sound that a card links to.',
    permission: 'cards:read',
    input: z.strictObject({ hash: z.string().regex(/^[0-9a-f]{64}$/) }),
    output: z.instanceof(OutgoingFile),
    run: (services, caller, { hash }) => openMedia(services, caller, hash),
  }),
] as const;
