// Node spends most of a start finding and linking modules. So the command is bundled, with the libraries that every
// command loads; the rest stay in node_modules and load when needed. Threads run the compiler's own output.
import { chmodSync } from 'node:fs';
import { dirname, isAbsolute } from 'node:path';
import { build } from 'rolldown';
import { builtFile, COMMAND_FILE } from '../src/platform/package.js';

const BUNDLED = /^(\.|(kysely|zod|commander|env-paths|lru-cache|p-limit|yocto-queue)(\/|$))/;

await build({
  input: { lembra: builtFile('src/cli/main.js') },
  platform: 'node',
  external: (id) => !isAbsolute(id) && !BUNDLED.test(id),
  output: { dir: dirname(COMMAND_FILE), cleanDir: true, comments: { legal: true, jsdoc: false } },
});
chmodSync(COMMAND_FILE, 0o755);
