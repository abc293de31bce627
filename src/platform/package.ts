import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const require = createRequire(import.meta.url);

export const VERSION: string = require('lembra/package.json').version;
export const PACKAGE_ROOT = dirname(require.resolve('lembra/package.json'));

/** A file of the build. Threads load built JavaScript, whether or not their parent runs from source. */
export const builtFile = (path: string) => join(PACKAGE_ROOT, 'dist', path);

/** The `lembra` command. */
export const COMMAND_FILE = builtFile('bin/lembra.js');
