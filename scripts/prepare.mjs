// npm runs this after an install. A global install from a git URL runs it without the development dependencies.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

const run = (command) => execSync(command, { stdio: ['ignore', process.stderr, process.stderr] });

if (!existsSync('node_modules/typescript')) {
  run('npm ci --include=dev --ignore-scripts --global=false --prefix .');
}
run('npm run build');
