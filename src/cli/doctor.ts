import { examine } from '../care/doctor.js';
import { type Options, print } from './output.js';
import { withServices } from './session.js';

export const doctor = (flags: Options & { repair?: boolean }) =>
  withServices(async (services) => {
    const { ok, problems, repaired } = await examine(services, flags);
    const advice = flags.repair
      ? 'These need a backup, or a part started.'
      : '"lembra doctor --repair" mends what it can.';
    const lines = [...repaired.map((text) => `Repaired: ${text}`), ...problems];
    print(
      flags,
      { ok, problems, ...(flags.repair && { repaired }) },
      [...lines, ok ? 'All is in order.' : advice].join('\n'),
    );
    if (!ok) process.exitCode = 1;
  });
