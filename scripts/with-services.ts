// Runs a command with the settings of a scratch server profile: `node dist/scripts/with-services.js COMMAND...`.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { exitOnSignals, startScratchStack } from './services/scratch.js';

const [program = '', ...args] = process.argv.slice(2);
exitOnSignals();
const stack = await startScratchStack();
try {
  const [code] = await once(spawn(program, args, { env: { ...process.env, ...stack.env }, stdio: 'inherit' }), 'exit');
  process.exitCode = code ?? 1;
} finally {
  await stack.stop();
}
