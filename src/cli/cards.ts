import { extname } from 'node:path';
import type { Caller } from '../access/caller.js';
import { exportCardFile } from '../cards/files/export.js';
import { importCardFile } from '../cards/files/import.js';
import { CARD_FORMATS } from '../cards/files/parcel.js';
import { openWorkspace } from '../cards/workspaces.js';
import { saveWhole } from '../care/bundle.js';
import type { Services } from '../connectors/services.js';
import { LembraError } from '../platform/errors.js';
import { checkTarget, withLocalFile } from './files.js';
import { type Options, print } from './output.js';
import { asUser } from './session.js';

type Flags = Options & { workspace?: string };

const workspaceOf = ({ db }: Services, owner: Caller, { workspace }: Flags) =>
  openWorkspace(db, owner, workspace?.toLowerCase());

export async function importCards(flags: Flags, path: string) {
  await asUser(flags, async (services, owner) => {
    const workspace = await workspaceOf(services, owner, flags);
    const report = await withLocalFile(services.settings, path, (file) => importCardFile(services, workspace, file));
    const { imported, reviews, skipped, duplicates, losses } = report;
    const lines = [
      `Cards imported: ${imported}, with ${reviews} past reviews. Skipped: ${skipped}, of which ${duplicates} were already here.`,
      ...losses.flatMap(({ message, count, examples }) => [
        `${message}: ${count}`,
        ...examples.map((example) => `  ${example}`),
      ]),
    ];
    print(flags, report, lines.join('\n'));
  });
}

export async function exportCards(flags: Flags, path: string) {
  const format = CARD_FORMATS.find((each) => extname(path).toLowerCase() === `.${each}`);
  if (!format) throw new LembraError('invalid_argument', 'The name of the file must end in .apkg, .csv or .tsv.');
  await checkTarget(path);
  await asUser(flags, async (services, owner) => {
    const workspace = await workspaceOf(services, owner, flags);
    const { exported, file } = await exportCardFile(services, workspace, { format });
    await saveWhole(await file.open(), path);
    print(flags, { exported }, `Cards exported to ${path}: ${exported}.`);
  });
}
